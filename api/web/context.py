"""What a request can reach: the process's services, and who is asking in which language."""

from zoneinfo import ZoneInfo

from flask import current_app, g, request
from werkzeug.http import parse_accept_header

from api.i18n.languages import LANGUAGES, language
from api.i18n.voice import Voice
from api.presentation.moments import Moments
from api.schemas.fields import known_zones
from api.services.site import Caller, Services
from domain.play.timeline import Timeline

DEVICE_COOKIE = "boardbank"
HOST_COOKIE = "boardbank_host"
LANGUAGE_COOKIE = "boardbank_language"
ZONE_COOKIE = "boardbank_zone"
READING_METHODS = ("GET", "HEAD")


def services() -> Services:
    found: Services = current_app.extensions["boardbank"]
    return found


def bearer_token(header: str | None) -> str | None:
    scheme, _, token = (header or "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" and token.strip() else None


def is_reading() -> bool:
    return request.method in READING_METHODS


def sent_token() -> str | None:
    """A browser's cookie is good for reading, so that pages can link to downloads."""
    cookie = request.cookies.get(DEVICE_COOKIE) if is_reading() else None
    return bearer_token(request.headers.get("Authorization")) or cookie


def is_from_host() -> bool:
    """The host's cookie too is good for reading, unless a token is sent."""
    by_cookie = is_reading() and "Authorization" not in request.headers
    keys = sent_token(), request.cookies.get(HOST_COOKIE) if by_cookie else None
    return any(map(services().is_host_key, keys))


def address() -> str:
    return request.remote_addr or "unknown"


def caller() -> Caller:
    return Caller(sent_token(), address())


def choose_language(chosen: str | None, accept_language: str | None) -> str:
    # Not `best_match`, which prefers a later exact tag to an earlier regional one.
    accepted = parse_accept_header(accept_language)
    wanted = (tag.partition("-")[0].lower() for tag, quality in accepted if quality)
    return next((code for code in (chosen, *wanted) if code and code in LANGUAGES), "en")


def language_code() -> str:
    if "language" not in g:
        chosen = request.cookies.get(LANGUAGE_COOKIE)
        g.language = choose_language(chosen, request.headers.get("Accept-Language"))
    return str(g.language)


def time_zone() -> ZoneInfo | None:
    """The device's, once its script has named it. None stands for the server's own."""
    name = request.cookies.get(ZONE_COOKIE)
    return ZoneInfo(name) if name and name in known_zones() else None


def voice() -> Voice:
    """Speaks of the edition of the game that this request has opened, if any."""
    spoken = language(language_code())
    if "moments" in g:
        return Voice(spoken, g.get("edition"), g.moments.of)
    return Voice(spoken, g.get("edition"))


def tell_moments_of(timeline: Timeline) -> None:
    """For the rest of this request, which a person reads, actions go by their round and time."""
    g.moments = Moments(timeline, language_code(), time_zone())
