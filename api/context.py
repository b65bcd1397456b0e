"""What a request can reach: the process's services, and who is asking in which language."""

import hmac
from dataclasses import dataclass

from flask import current_app, g, has_request_context, request

from api.languages import choose_language, language
from api.problems import Unknown
from api.serving.metrics import Metrics
from api.serving.settings import Settings
from api.serving.throttle import Throttle
from api.summaries import Summaries
from ledger.ledger import Ledger
from ledger.storage.address import open_store
from projections.wording.voice import Voice

DEVICE_COOKIE = "boardbank"
LANGUAGE_COOKIE = "boardbank_language"


@dataclass(frozen=True)
class Services:
    settings: Settings
    ledger: Ledger
    summaries: Summaries
    throttle: Throttle
    metrics: Metrics

    @classmethod
    def opened(cls, settings: Settings) -> "Services":
        ledger = Ledger(open_store(settings.db))
        return cls(settings, ledger, Summaries(ledger), Throttle(), Metrics())

    def admit_new_game(self, token: str | None, address: str) -> None:
        """For a group or an edition too: anything that a stranger could fill the store with."""
        if self.is_host_key(token):
            return
        if self.settings.require_host_key:
            raise Unknown.HOST_KEY_NEEDED()
        self.throttle.count_new_game(address)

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
    if "language" not in g:
        chosen = request.cookies.get(LANGUAGE_COOKIE)
        g.language = choose_language(chosen, request.headers.get("Accept-Language"))
    return str(g.language)


def voice() -> Voice:
    """Speaks of the edition of the game that this request has opened, if any."""
    if not has_request_context():
        return Voice(language("en"))
    return Voice(language(language_code()), g.get("edition"))
