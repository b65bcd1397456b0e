"""Keeping other sites' pages away from a server on the home network."""

import ipaddress
import socket
from functools import lru_cache
from urllib.parse import urlsplit

from api.refusals import Barred, Malformed
from api.services.hosting.settings import Settings

SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    # With `no-referrer`, our own forms would send `Origin: null`.
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}

# Endings that home routers give to machines, and that nobody can register.
HOME_ENDINGS = ("", ".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain")


def need_own_host(settings: Settings, header: str) -> None:
    """A page elsewhere can point its own name at this machine, but cannot hide that name."""
    if not _is_own_host(settings, header):
        raise Malformed.UNKNOWN_HOST(name=_name_in(f"//{header}")[:100])


@lru_cache(maxsize=64)
def _is_own_host(settings: Settings, header: str) -> bool:
    name = _name_in(f"//{header}")
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return name in _own_names(settings)
    return True


def _own_names(settings: Settings) -> set[str]:
    machine = socket.gethostname().lower()
    names = {"localhost", machine, settings.host.lower()}
    names |= {machine.partition(".")[0] + ending for ending in HOME_ENDINGS}
    names |= {_name_in(f"//{name}") for name in settings.allowed_hosts}
    names |= {_name_in(settings.public_url or "")}
    return names - {""}


def _name_in(url: str) -> str:
    try:
        return (urlsplit(url).hostname or "").rstrip(".")
    except ValueError:
        return ""


def need_own_origin(settings: Settings, host: str, origin: str | None) -> None:
    if origin not in (None, f"http://{host}", f"https://{host}", settings.public_url):
        raise Barred.FOREIGN_ORIGIN()
