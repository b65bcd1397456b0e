"""The shapes of ASGI, and sending to a reader who may not keep up."""

import asyncio
from collections.abc import Awaitable, Callable, MutableMapping
from typing import Any

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

SLOW_READER_SECONDS = 10
PIECE = 64 * 1024


class CutOff(Exception):
    """A reply cannot be finished, and its reader must not take it for a whole one."""


class SlowReader(CutOff):
    pass


async def send_body(send: Send, body: bytes, *, more: bool = False) -> None:
    """In pieces, so that a reader who stops is noticed, and little is buffered for them."""
    for start in range(0, len(body) or 1, PIECE):
        end = start + PIECE
        piece = {
            "type": "http.response.body",
            "body": body[start:end],
            "more_body": more or end < len(body),
        }
        try:
            async with asyncio.timeout(SLOW_READER_SECONDS):
                await send(piece)
        except TimeoutError as error:
            raise SlowReader from error


async def disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def drop(send: Send) -> None:
    """ASGI has no way to hang up, and uvicorn would wait for its buffer to be read first."""
    transport = getattr(getattr(send, "__self__", None), "transport", None)
    if transport:
        transport.abort()
        await asyncio.sleep(0)
