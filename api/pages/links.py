"""Addresses that another device can open, and their QR codes."""

from functools import lru_cache
from urllib.parse import urlsplit

import segno
from flask import g, request, url_for
from markupsafe import Markup

from api.pages.intentions import intended_secret
from api.services.hosting.addresses import own_urls
from api.web.context import services

THIS_MACHINE_ONLY = ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def site_root() -> str:
    settings = services().settings
    if settings.public_url or urlsplit(request.host_url).hostname in THIS_MACHINE_ONLY:
        return own_urls(settings)[0]
    return request.host_url.rstrip("/")


def join_link(code: str) -> str:
    return site_root() + url_for("joining.choose_seat", code=code)


def secret_again(purpose: str) -> str:
    """What a form made, by the intention in the address, which is no use to another device."""
    g.intention = request.args.get("intention", "")
    return intended_secret(purpose)


@lru_cache(maxsize=256)
def qr_code(link: str) -> Markup:
    code = segno.make(link, micro=False)
    return Markup(code.svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr"))
