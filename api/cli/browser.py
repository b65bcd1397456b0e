"""Opening the host's page on the computer that runs the server."""

import os
import socket
import sys
import threading
import time
import webbrowser
from contextlib import suppress
from urllib.parse import urlsplit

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
    return sys.stdout.isatty() and has_display and not is_remote


def open_once_served(link: str) -> None:
    def wait_and_open() -> None:
        address, deadline = urlsplit(link), time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            time.sleep(PAUSE_SECONDS)
            with suppress(OSError):
                socket.create_connection((address.hostname, address.port or 80), 1).close()
                break
        else:
            return
        with suppress(webbrowser.Error):
            webbrowser.open(link)

    threading.Thread(target=wait_and_open, name="boardbank-browser", daemon=True).start()
