"""An event loop for Windows that outlives a phone which drops its connection.

asyncio's own stops listening for good if one is reset while it is being accepted. Its other
loop fails beyond 512 connections.
"""

import asyncio
import socket
import sys
from typing import Any

# Beside a plain reset: "unexpected network error", "name no longer available", "not connected".
PEER_LEFT = (59, 64, 10057)
PAUSE_SECONDS = 0.01


def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    error = context.get("exception")
    if not (isinstance(error, ConnectionError) or getattr(error, "winerror", None) in PEER_LEFT):
        loop.default_exception_handler(context)


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(self._accept_one_that_stays(listener))

        async def _accept_one_that_stays(self, listener: socket.socket) -> Any:
            while True:
                try:
                    return await super().accept(listener)
                except OSError:
                    if listener.fileno() == -1:
                        raise
                await asyncio.sleep(PAUSE_SECONDS)

    def new_loop() -> asyncio.AbstractEventLoop:
        loop = asyncio.ProactorEventLoop(_Proactor())
        loop.set_exception_handler(_report)
        return loop
