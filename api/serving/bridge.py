"""One call of Flask, as plain data that another thread or another process can make."""

import io
from typing import IO, Any, NamedTuple, cast

from a2wsgi.wsgi import build_environ
from flask import Flask

from api.services.exports import Order
from api.serving.asgi import Message
from api.web.bodies import EXPORT

# Under this key of the environment, Flask leaves the pattern of the route that answered.
ROUTE = "boardbank.route"


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes
    route: str
    # It is sent in place of the body.
    export: Order | None = None


def call_flask(flask: Flask, scope: Message, body: IO[bytes]) -> Answer:
    """Every reply is whole before it is sent. a2wsgi's own bridge would hold the thread, and
    change over to the event loop, for each piece.
    """
    environ: Any = build_environ(cast(Any, scope), cast(Any, body))
    environ["wsgi.input_terminated"] = True
    if environ.pop("HTTP_TRANSFER_ENCODING", None):
        # With no length, Werkzeug would cut a form off at its limit in silence.
        environ["CONTENT_LENGTH"] = str(body.seek(0, io.SEEK_END))
        body.seek(0)
    started: list[Any] = []
    pieces = flask(environ, cast(Any, lambda *arguments: started.extend(arguments)))
    try:
        content = b"".join(pieces)
    finally:
        getattr(pieces, "close", lambda: None)()
    headers = [(name.lower().encode(), value.encode("latin-1")) for name, value in started[1]]
    status, route = int(started[0][:3]), environ.get(ROUTE, "none")
    return Answer(status, headers, content, route, environ.get(EXPORT) if status == 200 else None)
