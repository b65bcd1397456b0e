"""One serving process: Flask on threads, and the live streams beside it on the event loop."""

import asyncio
import signal
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from marshmallow import ValidationError

from api.limits import MIB
from api.services.hosting.settings import Settings
from api.services.site import Services
from api.serving.asgi import CutOff, Message, Receive, Send, drop, send_body
from api.serving.bridge import Answer, call_flask
from api.serving.exports import Exports
from api.serving.flask_app import create_app
from api.serving.garbage_collection import tune_garbage_collection
from api.serving.hub import Hub
from api.serving.logs import log, log_request
from api.serving.long_jobs import LongJobs
from api.serving.other_sites import for_other_sites
from api.serving.refusing import answer_to
from api.serving.stream import STREAM_PATH, Stream
from api.serving.uploads import receive_body
from api.web.context import READING_METHODS
from domain.refusals import Refusal

THREADS = 32
GAVE_UP = Answer(408, [(b"connection", b"close")], b"", "none")


class Application:
    def __init__(self, settings: Settings) -> None:
        self.site = Services.opened(settings)
        self.flask = create_app(self.site)
        self._threads = ThreadPoolExecutor(THREADS, "boardbank-request")
        self._hub = Hub(self.site.ledger)
        self._long_jobs = LongJobs(settings, self.site.ledger)
        self._exports = Exports(settings.db)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
            return
        try:
            asked, answering = for_other_sites(self.site.settings, scope, send)
            await self._serve(asked, receive, answering)
        except CutOff:
            await drop(send)

    async def _serve(self, scope: Message, receive: Receive, send: Send) -> None:
        started, method, path = time.perf_counter(), scope["method"], scope["path"]
        stream = STREAM_PATH.fullmatch(path) if method in READING_METHODS else None
        try:
            if stream:
                await Stream(self.site, self._hub, stream[1], scope, send).run(receive)
                return
            with SpooledTemporaryFile(MIB) as body:
                size = await receive_body(scope, receive, body)
                answer = GAVE_UP if size is None else await self._answer(scope, body, size)
            if answer.export:
                await self._exports.send(answer, method, receive, send)
        except (Refusal, ValidationError) as error:
            answer = answer_to(error, scope, "stream" if stream else "long job")
        if not answer.export:
            await send(
                {"type": "http.response.start", "status": answer.status, "headers": answer.headers}
            )
            await send_body(send, answer.body)
        seconds = time.perf_counter() - started
        self.site.metrics.count_request(method, answer.route, answer.status, seconds)
        self.site.metrics.open_games.set(self.site.ledger.games_open)
        log_request(method, path, answer.route, answer.status, seconds)

    async def _answer(self, scope: Message, body: IO[bytes], size: int) -> Answer:
        if await self._long_jobs.takes(scope["path"], size):
            return await self._long_jobs.answer(scope, body)
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._threads, call_flask, self.flask, scope, body)

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        tune_garbage_collection()
        self._hub.start()
        _before_stopping(self._hub.close)
        _before_stopping(self._exports.close)
        log.info("started")
        await send({"type": "lifespan.startup.complete"})
        await receive()
        self._hub.close()
        self._long_jobs.close()
        self.site.analyst.close()
        self.site.ledger.store.close()
        log.info("stopped")
        await send({"type": "lifespan.shutdown.complete"})


def _before_stopping(callback: Callable[[], None]) -> None:
    """Uvicorn waits for open replies before it tells us to stop, and a stream never ends."""
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):

        def stop(*arguments: Any, uvicorns: Any = signal.getsignal(number)) -> None:  # noqa: B008
            loop.call_soon_threadsafe(callback)
            uvicorns(*arguments)

        signal.signal(number, stop)
