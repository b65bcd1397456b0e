"""Long reports and imports, in a process of their own.

On a thread they would share Python's one lock with every table's actions.
"""

import asyncio
import gc
import multiprocessing
import os
import re
import shutil
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from flask import Flask

from api.services.hosting.background import stand_back
from api.services.hosting.settings import Settings
from api.services.site import Services
from api.serving.asgi import Message
from api.serving.bridge import Answer, call_flask
from api.serving.flask_app import create_app
from api.serving.garbage_collection import tune_garbage_collection
from api.serving.logs import set_up_logs
from api.serving.parents import when_orphaned
from api.web.bodies import IMPORT_PATHS
from domain.refusals import Refusal
from ledger.errors import CannotOpen, Unavailable
from ledger.ledger import Ledger
from projections.stats.draws import chained_draws

READS_A_WHOLE_GAME = re.compile(
    r"/(?:api/v1/games|g)/([0-9a-f]{16})(?:/actions/[0-9]+)?"
    r"/(?:stats|report|audit|export|what-if|correct|statement)"
)
WORKS_OUT_LUCK = ("/stats", "/report", "/export")
LONG_GAME_EVENTS = 4000
MANY_CHAINED_DRAWS = 20
LONG_UPLOAD_BYTES = 256 * 1024
MAX_WAITING = 16
IDLE_SECONDS = 60


class LongJobs:
    """Lives on the event loop. Its process is started when needed, and let go when idle."""

    def __init__(self, settings: Settings, ledger: Ledger) -> None:
        self._settings = settings
        self._ledger = ledger
        self._pool: ProcessPoolExecutor | None = None
        self._idle_timer: asyncio.TimerHandle | None = None
        self._waiting = 0

    async def takes(self, path: str, body_size: int) -> bool:
        if path in IMPORT_PATHS:
            return body_size > LONG_UPLOAD_BYTES
        if not (found := READS_A_WHOLE_GAME.fullmatch(path)):
            return False
        return await asyncio.to_thread(self._is_long, found[1], path.endswith(WORKS_OUT_LUCK))

    def _is_long(self, game_id: str, with_luck: bool) -> bool:
        marks = self._ledger.store.marks([game_id])
        if any((length or 0) > LONG_GAME_EVENTS for length, _ in marks.values()):
            return True
        if with_luck:
            # The route itself says why a game cannot be opened.
            with suppress(Refusal):
                edition = self._ledger.open(game_id).timeline.game.edition
                return chained_draws(edition) > MANY_CHAINED_DRAWS
        return False

    async def answer(self, scope: Message, body: IO[bytes]) -> Answer:
        if self._waiting >= MAX_WAITING:
            raise Unavailable.TOO_BUSY()
        if self._idle_timer:
            self._idle_timer.cancel()
        loop, spawn = asyncio.get_running_loop(), multiprocessing.get_context("spawn")
        pool = self._pool = self._pool or ProcessPoolExecutor(1, spawn, _begin, (self._settings,))
        plain = {
            name: value for name, value in scope.items() if name not in ("state", "extensions")
        }
        self._waiting += 1
        try:
            with TemporaryDirectory(prefix="boardbank-job-", ignore_cleanup_errors=True) as folder:
                path = await asyncio.to_thread(_set_aside, body, Path(folder, "body"))
                return await loop.run_in_executor(pool, _answer, self._settings, plain, path)
        except BrokenProcessPool as error:
            self._pool = None if self._pool is pool else self._pool
            raise Unavailable.TOO_BUSY() from error
        finally:
            self._waiting -= 1
            if not self._waiting:
                self._idle_timer = loop.call_later(IDLE_SECONDS, self.close)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = None


def _set_aside(body: IO[bytes], path: Path) -> Path:
    """An upload waits for its turn on the disk, and is read only if its sender is admitted."""
    with path.open("wb") as file:
        shutil.copyfileobj(body, file)
    return path


def _begin(settings: Settings) -> None:
    stand_back()
    when_orphaned(lambda: os._exit(0))
    set_up_logs(settings)
    tune_garbage_collection()


@cache
def _flask(settings: Settings) -> Flask:
    return create_app(Services.opened(settings))


def _answer(settings: Settings, scope: Message, body: Path) -> Answer:
    try:
        flask = _flask(settings)
    except CannotOpen as error:
        raise Unavailable.STORE_AWAY() from error
    with body.open("rb") as file:
        answer = call_flask(flask, scope, file)
    if scope["path"] in IMPORT_PATHS:
        # A refusal's traceback holds the whole upload, which the collector counts as one object.
        gc.collect()
    return answer
