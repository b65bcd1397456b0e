"""Sending an export of many games, which a process of its own makes while it is read.

On a thread it would share Python's one lock with every table's actions, and among the long jobs
it would keep their reports waiting for minutes.
"""

import asyncio
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import IO, cast

from api.services.exports import Order
from api.serving import export_process
from api.serving.asgi import PIECE, CutOff, Message, Receive, Send, disconnection, send_body
from api.serving.bridge import Answer
from api.serving.logs import log
from ledger.errors import Unavailable

MAX_EXPORTS = 2


class Exports:
    """Lives on the event loop."""

    def __init__(self, db: str) -> None:
        self._db = db
        self._relays: set[asyncio.Task[None]] = set()
        self._closing = False

    async def send(self, answer: Answer, method: str, receive: Receive, send: Send) -> None:
        """A refusal is raised only before anything is sent, and `CutOff` at any time."""
        if self._closing or len(self._relays) >= MAX_EXPORTS:
            raise Unavailable.TOO_BUSY()
        start = {"type": "http.response.start", "status": answer.status, "headers": answer.headers}
        if method == "HEAD":
            await send(start)
            await send_body(send, b"")
            return
        relay = asyncio.create_task(self._relay(cast(Order, answer.export), start, send))
        self._relays.add(relay)
        hang_up = asyncio.create_task(disconnection(receive))
        hang_up.add_done_callback(lambda _: relay.cancel())
        try:
            await relay
        except asyncio.CancelledError as error:
            raise CutOff from error
        finally:
            hang_up.cancel()
            self._relays.discard(relay)

    async def _relay(self, order: Order, start: Message, send: Send) -> None:
        maker = _Maker(self._db, order)
        try:
            if not (piece := await maker.read()):
                raise Unavailable.STORE_AWAY()
            await send(start)
            while piece:
                await send_body(send, piece, more=True)
                piece = await maker.read()
            if status := await maker.wait():
                log.error("an export was cut off: its process ended with status %s", status)
                raise CutOff
            await send_body(send, b"")
        finally:
            maker.end()

    def close(self) -> None:
        self._closing = True
        for relay in self._relays:
            relay.cancel()


class _Maker:
    """A thread reads its pipe, since on Windows a worker's event loop cannot."""

    def __init__(self, db: str, order: Order) -> None:
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", export_process.__name__],
                bufsize=0,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                env=os.environ | {export_process.ORDER_VARIABLE: json.dumps([db, *order])},
                creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
            )
        except OSError as error:
            log.error("an export's process could not be started: %s", error)
            raise Unavailable.TOO_BUSY() from error
        self._pipe = cast(IO[bytes], self._process.stdout)
        self._thread = ThreadPoolExecutor(1, "boardbank-export")

    async def read(self) -> bytes:
        return await asyncio.wrap_future(self._thread.submit(self._pipe.read, PIECE))

    async def wait(self) -> int:
        return await asyncio.wrap_future(self._thread.submit(self._process.wait))

    def end(self) -> None:
        self._process.kill()
        # These follow any read that still waits, which the kill has ended.
        self._thread.submit(self._pipe.close)
        self._thread.submit(self._process.wait)
        self._thread.shutdown(wait=False)
