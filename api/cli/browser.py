"""Opening the host's page on the computer that runs the server."""

import os
import sys
import threading
import time
import webbrowser
from collections.abc import Callable
from contextlib import suppress

from api.cli.holders import Holder, holder_of
from api.services.hosting.addresses import local_url
from api.services.hosting.passes import new_pass
from api.services.hosting.settings import Settings
from ledger.storage.address import is_postgres

PATIENCE_SECONDS = 30
PAUSE_SECONDS = 0.1


def is_hosted(settings: Settings) -> bool:
    """No family's laptop has any of these."""
    is_proxied = bool(settings.public_url or settings.trusted_proxies)
    is_large = settings.workers > 1 or is_postgres(settings.db)
    return is_proxied or is_large or settings.require_host_key


def has_somebody_at_the_screen() -> bool:
    is_remote = "SSH_CONNECTION" in os.environ
    has_display = sys.platform in ("darwin", "win32") or any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY")
    )
    return bool(sys.stdout) and sys.stdout.isatty() and has_display and not is_remote


def link_with_pass(settings: Settings) -> str:
    return f"{local_url(settings)}/host?pass={new_pass(settings.host_key)}"


def open_page(link: str) -> None:
    with suppress(webbrowser.Error):
        webbrowser.open(link)


def once_served(settings: Settings, link: str | None, then: Callable[[], None] | None) -> None:
    def wait_and_open() -> None:
        is_served = _is_served_in_time(settings)
        # First, since opening some browsers lasts until they are closed.
        if then:
            then()
        if link and is_served:
            open_page(link)

    threading.Thread(target=wait_and_open, name="boardbank-browser", daemon=True).start()


def _is_served_in_time(settings: Settings) -> bool:
    """By us: a link with a pass must not lead to a program that got to the port first."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        time.sleep(PAUSE_SECONDS)
        if holder_of(settings) is Holder.OUR_BOARDBANK:
            return True
    return False
