"""Receiving a request's body on the event loop, so that a slow sender holds no thread."""

import asyncio
from typing import IO

from api.serving.asgi import Message, Receive
from api.web.bodies import limit_for

SILENCE_SECONDS = 30


async def receive_body(scope: Message, receive: Receive, body: IO[bytes]) -> int | None:
    """Its size, or None if the sender gave up. Flask refuses one that was cut off at its limit."""
    most = limit_for(scope["path"])
    declared = int(dict(scope["headers"]).get(b"content-length", 0))
    more = declared <= most
    while more and body.tell() <= most:
        try:
            async with asyncio.timeout(SILENCE_SECONDS):
                message = await receive()
        except TimeoutError:
            return None
        if message["type"] == "http.disconnect":
            return None
        body.write(message["body"])
        more = message["more_body"]
    size = body.tell()
    body.seek(0)
    return size
