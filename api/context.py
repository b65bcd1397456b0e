"""What a request can reach: the process's services, and who is asking in which language."""

import hmac
from dataclasses import dataclass

from flask import current_app, g, request

from api.languages import LANGUAGES, language
from api.serving.settings import Settings
from api.serving.throttle import Throttle
from ledger.ledger import Ledger
from projections.wording.voice import Voice

DEVICE_COOKIE = "boardbank"
LANGUAGE_COOKIE = "boardbank_language"


@dataclass(frozen=True)
class Services:
    settings: Settings
    ledger: Ledger
    throttle: Throttle

    def is_host_key(self, token: str | None) -> bool:
        given = (token or "").encode(errors="replace")
        return hmac.compare_digest(given, self.settings.host_key.encode(errors="replace"))


def services() -> Services:
    found: Services = current_app.extensions["boardbank"]
    return found


def bearer_token(header: str | None) -> str | None:
    scheme, _, token = (header or "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" and token.strip() else None


def address() -> str:
    return request.remote_addr or "unknown"


def language_code() -> str:
    chosen = request.cookies.get(LANGUAGE_COOKIE)
    if chosen in LANGUAGES:
        return str(chosen)
    # Not `best_match`, which prefers a later exact tag to an earlier regional one.
    wanted = (tag.partition("-")[0].lower() for tag, quality in request.accept_languages if quality)
    return next((code for code in wanted if code in LANGUAGES), "en")


def voice() -> Voice:
    """Speaks of the edition of the game that this request has opened, if any."""
    return Voice(language(language_code()), g.get("edition"))
