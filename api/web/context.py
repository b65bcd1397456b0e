"""What a request can reach: the process's services, and who is asking in which language."""

from flask import current_app, g, request

from api.i18n.languages import choose_language, language
from api.i18n.voice import Voice
from api.services.site import Caller, Services

DEVICE_COOKIE = "boardbank"
LANGUAGE_COOKIE = "boardbank_language"


def services() -> Services:
    found: Services = current_app.extensions["boardbank"]
    return found


def bearer_token(header: str | None) -> str | None:
    scheme, _, token = (header or "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" and token.strip() else None


def sent_token() -> str | None:
    """A browser's cookie is good for reading, so that pages can link to downloads."""
    cookie = request.cookies.get(DEVICE_COOKIE) if request.method == "GET" else None
    return bearer_token(request.headers.get("Authorization")) or cookie


def address() -> str:
    return request.remote_addr or "unknown"


def caller() -> Caller:
    return Caller(sent_token(), address())


def language_code() -> str:
    if "language" not in g:
        chosen = request.cookies.get(LANGUAGE_COOKIE)
        g.language = choose_language(chosen, request.headers.get("Accept-Language"))
    return str(g.language)


def voice() -> Voice:
    """Speaks of the edition of the game that this request has opened, if any."""
    return Voice(language(language_code()), g.get("edition"))
