"""A form carries an intention: however often it is sent, it does its work once."""

import base64
import hmac
import secrets

from flask import g, request

from api.pages.device import own_token


def new_intention() -> str:
    return secrets.token_hex(8)


def _derived(purpose: str) -> bytes:
    """A form that was sent with no intention is taken for a new one."""
    if "intention" not in g:
        g.intention = request.form.get("intention") or new_intention()
    message = f"{purpose}\n{g.intention}".encode(errors="replace")
    return hmac.digest(own_token().encode(), message, "sha256")


def intended_id(purpose: str) -> str:
    """An id for what this form makes. The same form from the same device gives the same one."""
    return _derived(purpose).hex()[:16]


def intended_secret(purpose: str) -> str:
    """The same for a link's token, which nobody can work out without the device's own."""
    return base64.urlsafe_b64encode(_derived(purpose)).rstrip(b"=").decode()
