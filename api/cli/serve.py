"""`boardbank serve`."""

import io
import os
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import urlsplit

import click
import segno
from click.core import ParameterSource as Source

from api.cli.browser import (
    has_somebody_at_the_screen,
    is_hosted,
    link_with_pass,
    once_served,
    open_page,
)
from api.cli.common import db_option, one_line_errors, play_outs_option
from api.cli.holders import Holder
from api.services.hosting.addresses import local_url, own_urls
from api.services.hosting.passes import PASS_MINUTES
from api.services.hosting.settings import Settings, host_key_if_stored, stored_host_key
from ledger.storage.address import open_store

option = partial(click.option, show_envvar=True, show_default=True)

host_option = option(
    "--host",
    envvar="BOARDBANK_HOST",
    default=Settings.host,
    help="The address to listen on. 127.0.0.1 keeps other devices out.",
)
port_option = option(
    "--port", envvar="BOARDBANK_PORT", default=Settings.port, type=click.IntRange(0, 65535)
)
open_option = option(
    "--open",
    "opening",
    envvar="BOARDBANK_OPEN",
    is_flag=True,
    help="Open the browser as the host. If the default port is taken, open the Boardbank "
    "that has it, or else take the next port.",
)


def _site_root(context: click.Context, parameter: click.Parameter, url: str | None) -> str | None:
    if url is None:
        return None
    try:
        parts = urlsplit(url)
    except ValueError as error:
        raise click.BadParameter(str(error)) from error
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/"):
        raise click.BadParameter("give a scheme and a host, such as https://bank.example.org")
    return f"{parts.scheme}://{parts.netloc.lower()}"


def _origins(
    context: click.Context, parameter: click.Parameter, urls: tuple[str, ...]
) -> tuple[str, ...]:
    """As a browser writes them: in ASCII, and without the scheme's usual port."""
    from werkzeug.urls import iri_to_uri

    try:
        roots = [iri_to_uri(_site_root(context, parameter, url) or "") for url in urls]
    except ValueError as error:
        raise click.BadParameter(str(error)) from error
    if any(sign in root for root in roots for sign in "*@,"):
        raise click.BadParameter("name one site each time, such as https://club.example.org")
    return tuple(root.removesuffix(":443" if root.startswith("https") else ":80") for root in roots)


@click.command()
@host_option
@port_option
@db_option
@option("--workers", envvar="BOARDBANK_WORKERS", default=1, type=click.IntRange(1, 64))
@option(
    "--allow-host",
    "allowed_hosts",
    envvar="BOARDBANK_ALLOW_HOST",
    multiple=True,
    metavar="NAME",
    help="Another name that this server answers to.",
)
@option(
    "--allow-origin",
    "allowed_origins",
    envvar="BOARDBANK_ALLOW_ORIGIN",
    multiple=True,
    callback=_origins,
    metavar="URL",
    help="Another site whose pages may use the API, with a token.",
)
@option(
    "--public-url",
    envvar="BOARDBANK_PUBLIC_URL",
    callback=_site_root,
    metavar="URL",
    help="The address for links and QR codes, behind a proxy.",
)
@option(
    "--trusted-proxy",
    "trusted_proxies",
    envvar="BOARDBANK_TRUSTED_PROXY",
    multiple=True,
    metavar="IP",
    help="A proxy whose X-Forwarded-For is believed.",
)
@option(
    "--require-host-key",
    envvar="BOARDBANK_REQUIRE_HOST_KEY",
    is_flag=True,
    help="Only the host may create or import games, groups, tournaments and editions.",
)
@option(
    "--log-level",
    envvar="BOARDBANK_LOG_LEVEL",
    default=Settings.log_level,
    type=click.Choice(["info", "warning", "error"]),
    help="info adds a line for each request.",
)
@play_outs_option
@option(
    "--browser/--no-browser",
    envvar="BOARDBANK_BROWSER",
    default=True,
    help="Open the host's page, if this is a computer with somebody at its screen.",
)
@open_option
def serve(*, browser: bool, opening: bool, **options: Any) -> None:
    """Serve the pages and the API."""
    settings = Settings(host_key=os.environ.get("BOARDBANK_HOST_KEY", "").strip(), **options)
    if not opening:
        is_laptop = not is_hosted(settings) and has_somebody_at_the_screen()
        start_serving(settings, with_browser=browser and is_laptop)
        return
    # A flag wins over a variable.
    is_overruled = _source("browser") is Source.ENVIRONMENT and (
        _source("opening") is Source.COMMANDLINE
    )
    has_own_store = _source("db") is not Source.DEFAULT
    open_or_serve(settings, has_own_store=has_own_store, with_browser=browser or is_overruled)


def _source(name: str) -> Source | None:
    return click.get_current_context().get_parameter_source(name)


def open_or_serve(settings: Settings, *, has_own_store: bool, with_browser: bool = True) -> None:
    from api.cli.ports import find_port, wait_for_turn

    may_move = _source("port") is Source.DEFAULT
    with one_line_errors():
        turn = wait_for_turn()
        ours = replace(settings, host_key=settings.host_key or host_key_if_stored(settings.db))
        port, holder = find_port(
            ours, may_move=may_move, any_boardbank=may_move and not has_own_store
        )
    if holder is Holder.NOBODY:
        if settings.port not in (0, port):
            click.echo(f"Port {settings.port} is in use, so Boardbank takes {port}.")
        start_serving(replace(settings, port=port), with_browser=with_browser, then=turn.release)
        return
    turn.release()
    running, is_ours = replace(ours, port=port), holder is Holder.OUR_BOARDBANK
    click.echo(f"Boardbank is already running at {local_url(running)}")
    if not is_ours:
        click.echo("It has another host key, so it opens as it would for a visitor.")
    if with_browser:
        open_page(link_with_pass(running) if is_ours else f"{local_url(running)}/")


def start_serving(
    settings: Settings, *, with_browser: bool = False, then: Callable[[], None] | None = None
) -> None:
    """`then` is called once the server answers, or has had its time."""
    # The commands that only read a file need not wait for the web stack to load.
    from api.serving import server
    from api.serving.application import Application

    key_was_given = bool(settings.host_key)
    with one_line_errors():
        settings = server.with_free_port(settings)
        if not key_was_given:
            # No key file is left beside something that turns out to be no store.
            open_store(settings.db).close()
            settings = replace(settings, host_key=stored_host_key(settings.db))
        application = Application(settings)
    # A program that Windows starts without a console has none.
    if sys.stdout:
        _greet(settings, show_key=not key_was_given)
    link = None
    if with_browser:
        # With no game to carry on, the first page is the place to begin.
        has_games = application.site.ledger.newest_games(1)
        link = link_with_pass(settings) + ("" if has_games else "&back=/")
    if link or then:
        once_served(settings, link, then)
    server.run(application)


def _greet(settings: Settings, *, show_key: bool) -> None:
    url, *others = own_urls(settings)
    click.echo(f"\nBoardbank is at {url}")
    for other in others:
        click.echo(f"         and at {other}")
    click.echo(_qr_code(url))
    click.echo(f"The host's link: {url}/host" + (f"?key={settings.host_key}" if show_key else ""))
    if show_key and local_url(settings) != url and not settings.public_url:
        click.echo(f"  on this computer: {local_url(settings)}/host?key={settings.host_key}")
    elif not show_key and sys.stdout.isatty():
        click.echo(f"  on this computer, for {PASS_MINUTES} minutes: {link_with_pass(settings)}")
    click.echo(f"API reference:   {url}/api/v1/docs/")
    click.echo("Press Ctrl+C to stop.")


def _qr_code(url: str) -> str:
    drawing = io.StringIO()
    segno.make(url, micro=False).terminal(drawing, border=2, compact=True)
    try:
        drawing.getvalue().encode(sys.stdout.encoding)
    except UnicodeError:
        return ""
    return drawing.getvalue()
