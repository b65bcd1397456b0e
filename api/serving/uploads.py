"""Receiving a request's body on the event loop, so that a slow sender holds no thread."""

import asyncio
from typing import IO

from api.bodies import limit_for
from api.serving.stream import Message, Receive

SILENCE_SECONDS = 30


async def receive_body(scope: Message, receive: Receive, body: IO[bytes]) -> bool:
    """False if the sender gave up. Past its route's limit the rest is left, for Flask to refuse."""
    most = limit_for(scope["path"])
    declared = int(dict(scope["headers"]).get(b"content-length", 0))
    more = declared <= most
    while more and body.tell() <= most:
        try:
            async with asyncio.timeout(SILENCE_SECONDS):
                message = await receive()
        except TimeoutError:
            return False
        if message["type"] == "http.disconnect":
            return False
        body.write(message["body"])
        more = message["more_body"]
    body.seek(0)
    return True
