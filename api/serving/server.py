"""Running the application under uvicorn, in one process or in several."""

import errno
import os
import signal
import socket
import sys
import tempfile
from contextlib import suppress
from dataclasses import replace
from typing import Any

import msgspec
import uvicorn

from api.services.hosting.metrics import FOLDER_VARIABLE
from api.services.hosting.settings import Settings
from api.serving.application import Application
from api.serving.logs import log, set_up_logs
from api.serving.parents import when_orphaned
from api.serving.protocol import PlainHttp
from ledger.errors import CannotOpen

SHUTDOWN_SECONDS = 5
SETTINGS_VARIABLE = "_BOARDBANK_WORKER_SETTINGS"
OPEN_FILES = 16_384


class PortTaken(CannotOpen):
    """Another port might do."""


def worker() -> Application:
    settings = msgspec.json.decode(os.environ[SETTINGS_VARIABLE], type=Settings)
    set_up_logs(settings)
    when_orphaned(lambda: os.kill(os.getpid(), signal.SIGTERM))
    try:
        return Application(settings)
    except CannotOpen as error:
        # The supervisor starts another, until the database is back.
        log.error(str(error))
        sys.exit(1)


def with_free_port(settings: Settings) -> Settings:
    """Try the address first, to name the cause in one line. Port 0 becomes a real one."""
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        with socket.socket(family) as probe:
            if os.name == "posix":
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((settings.host, settings.port))
            return replace(settings, port=probe.getsockname()[1])
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise in_use(settings.port) from error
        # Windows denies access to a port that is reserved, or that a program holds exclusively.
        kind = PortTaken if isinstance(error, PermissionError) else CannotOpen
        raise kind(f"Cannot listen on {settings.host}, port {settings.port}: {error}.") from error


def in_use(port: int) -> PortTaken:
    return PortTaken(f"Port {port} is already in use. Choose another with --port.")


def allow_many_streams() -> None:
    """Each takes a file, and many systems allow only 256 or 1,024 unless asked."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))


def run(application: Application) -> None:
    settings = application.site.settings
    set_up_logs(settings)
    allow_many_streams()
    # Uvicorn raises the signal again once it has stopped, and a stop on request is no failure.
    signal.signal(signal.SIGTERM, lambda *_: None)
    if settings.workers == 1:
        _run_uvicorn(application, settings)
        return
    application.site.ledger.store.close()
    with tempfile.TemporaryDirectory(prefix="boardbank-metrics-") as folder:
        os.environ[FOLDER_VARIABLE] = folder
        os.environ[SETTINGS_VARIABLE] = msgspec.json.encode(settings).decode()
        _run_uvicorn(f"{__name__}:{worker.__name__}", settings)


def _run_uvicorn(target: Any, settings: Settings) -> None:
    # Workers share a socket, which on Windows only the loop that uvicorn chooses can do.
    is_alone_on_windows = sys.platform == "win32" and settings.workers == 1
    uvicorn.run(
        target,
        factory=settings.workers > 1,
        workers=settings.workers,
        host=settings.host,
        port=settings.port,
        loop="api.serving.windows_loop:new_loop" if is_alone_on_windows else "auto",
        http=PlainHttp,
        ws="none",
        lifespan="on",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=list(settings.trusted_proxies),
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        timeout_keep_alive=30,
    )
