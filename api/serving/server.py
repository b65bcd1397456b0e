"""One serving process: Flask on threads, and the live streams beside it on the event loop."""

import asyncio
import errno
import os
import signal
import socket
from collections.abc import Callable, Iterable
from dataclasses import replace
from tempfile import SpooledTemporaryFile
from typing import Any

import msgspec
import uvicorn
from a2wsgi import WSGIMiddleware

from api.app import create_app
from api.bodies import MIB
from api.context import Services
from api.serving.collector import tune_collector
from api.serving.hub import Hub
from api.serving.settings import Settings
from api.serving.stream import STREAM_PATH, Message, Receive, Send, Stream
from api.serving.throttle import Throttle
from api.serving.uploads import receive_body
from api.summaries import Summaries
from ledger.errors import CannotOpen
from ledger.ledger import Ledger
from ledger.storage.address import open_store

THREADS = 32
CLOSE = [(b"connection", b"close")]
SHUTDOWN_SECONDS = 5
SETTINGS_VARIABLE = "_BOARDBANK_WORKER_SETTINGS"


class Application:
    def __init__(self, settings: Settings) -> None:
        ledger = Ledger(open_store(settings.db))
        self.site = Services(settings, ledger, Summaries(ledger), Throttle())
        self.flask = create_app(self.site)
        self._wsgi: Any = WSGIMiddleware(self._call_flask, workers=THREADS)
        self._hub = Hub(self.site.ledger)

    def _call_flask(self, environ: Any, start_response: Any) -> Iterable[bytes]:
        # Without this, Werkzeug takes a chunked body for an empty one.
        environ["wsgi.input_terminated"] = True
        environ["wsgi.input"] = environ["asgi.scope"]["body"]
        return self.flask(environ, start_response)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
        elif scope["method"] == "GET" and (match := STREAM_PATH.fullmatch(scope["path"])):
            await Stream(self.site, self._hub, match[1], scope, send).run(receive)
        else:
            with SpooledTemporaryFile(MIB) as body:
                if await receive_body(scope, receive, body):
                    await self._wsgi({**scope, "body": body}, receive, send)
                else:
                    await send({"type": "http.response.start", "status": 408, "headers": CLOSE})
                    await send({"type": "http.response.body"})

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        tune_collector()
        self._hub.start()
        _before_stopping(self._hub.close)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        self._hub.close()
        self.site.ledger.store.close()
        await send({"type": "lifespan.shutdown.complete"})


def _before_stopping(callback: Callable[[], None]) -> None:
    """Uvicorn waits for open replies before it tells us to stop, and a stream never ends."""
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):

        def stop(*arguments: Any, uvicorns: Any = signal.getsignal(number)) -> None:  # noqa: B008
            loop.call_soon_threadsafe(callback)
            uvicorns(*arguments)

        signal.signal(number, stop)


def worker() -> Application:
    return Application(msgspec.json.decode(os.environ[SETTINGS_VARIABLE], type=Settings))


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
            message = f"Port {settings.port} is already in use. Choose another with --port."
        else:
            message = f"Cannot listen on {settings.host}, port {settings.port}: {error}."
        raise CannotOpen(message) from error


def run(application: Application) -> None:
    settings = application.site.settings
    target: Any = application
    if settings.workers > 1:
        application.site.ledger.store.close()
        os.environ[SETTINGS_VARIABLE] = msgspec.json.encode(settings).decode()
        target = f"{__name__}:{worker.__name__}"
    # Uvicorn raises the signal again once it has stopped, and a stop on request is no failure.
    signal.signal(signal.SIGTERM, lambda *_: None)
    uvicorn.run(
        target,
        factory=settings.workers > 1,
        workers=settings.workers,
        host=settings.host,
        port=settings.port,
        http="httptools",
        ws="none",
        lifespan="on",
        log_level="warning",
        access_log=False,
        server_header=False,
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=list(settings.trusted_proxies),
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        timeout_keep_alive=30,
    )
