"""What a browser keeps in cookies: its token, and its owner's choices."""

import re

from flask import Response, after_this_request, g, request

from api.services.groups import group_for
from api.services.site import Caller
from api.web.context import DEVICE_COOKIE, HOST_COOKIE, address, services
from ledger.access.groups import Group
from ledger.access.seats import new_token

ADDRESS_COOKIE = "boardbank_address"
THEME_COOKIE = "boardbank_theme"
A_LONG_TIME = 400 * 24 * 3600
MAX_COOKIE = 3500


def remember(name: str, value: str, seconds: int = A_LONG_TIME, path: str = "/") -> None:
    @after_this_request
    def set_cookie(response: Response) -> Response:
        response.set_cookie(
            name, value, seconds, path=path, secure=request.is_secure, httponly=True, samesite="Lax"
        )
        return response


def known_token() -> str | None:
    token = request.cookies.get(DEVICE_COOKIE, "")
    return token if re.fullmatch(r"[\w-]{43}", token, re.ASCII) else None


def own_token() -> str:
    """Give it out with the form, so that a retry of the form comes from the same device."""
    if "token" not in g:
        g.token = known_token() or new_token()
        remember(DEVICE_COOKIE, g.token)
    return str(g.token)


def is_host() -> bool:
    return services().is_host_key(request.cookies.get(HOST_COOKIE))


def this_device() -> Caller:
    return Caller(request.cookies.get(HOST_COOKIE), address())


def organised_group(group_id: str) -> Group:
    return group_for(services(), group_id, known_token(), organiser=True)
