"""Addresses that another device can open, and their QR codes."""

from functools import lru_cache
from typing import Literal
from urllib.parse import urlsplit

import segno
from flask import g, request, url_for
from markupsafe import Markup

from api.pages.device import ADDRESS_COOKIE, is_host
from api.pages.intentions import intended_secret
from api.services.hosting.addresses import EVERY_INTERFACE, Address, own_urls, ways_in
from api.web.context import services

THIS_MACHINE_ONLY = ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def site_root() -> str:
    """The host's choice counts only while the computer still has that address."""
    settings, chosen = services().settings, request.cookies.get(ADDRESS_COOKIE)
    if chosen and chosen in addresses_to_choose():
        return chosen
    if settings.public_url or local_root():
        return own_urls(settings)[0]
    return request.host_url.rstrip("/")


def local_root() -> str | None:
    """The address that this request came by, if that works on this computer alone."""
    is_local = urlsplit(request.host_url).hostname in THIS_MACHINE_ONLY
    return request.host_url.rstrip("/") if is_local else None


def is_at_the_server() -> bool:
    """The host, or whoever sits at the computer. Nobody else learns its other addresses."""
    name_used = urlsplit(request.host_url).hostname
    return is_host() or name_used in (*THIS_MACHINE_ONLY, request.remote_addr)


def addresses_to_choose() -> dict[str, Address]:
    return ways_in(services().settings) if is_at_the_server() else {}


def out_of_reach() -> Literal["shut", "offline"] | None:
    """Why no phone at all can get through: the server's settings, or its computer's network."""
    settings = services().settings
    if urlsplit(site_root()).hostname not in THIS_MACHINE_ONLY or settings.public_url:
        return None
    return "offline" if settings.host in EVERY_INTERFACE else "shut"


def is_on_home_network() -> bool:
    settings = services().settings
    return not (settings.public_url or settings.trusted_proxies)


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
