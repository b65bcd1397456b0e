"""The sites that `--allow-origin` names may use the API: with a token, never with the cookie."""

from api.services.hosting.settings import Settings
from api.serving.asgi import Message, Send
from api.v1.endpoint import PREFIX

Headers = list[tuple[bytes, bytes]]

READABLE = b"ETag, Location, Retry-After, Content-Disposition"
PREFLIGHT: Headers = [
    (b"access-control-allow-methods", b"GET, HEAD, POST, PUT, DELETE"),
    (
        b"access-control-allow-headers",
        b"Authorization, Content-Type, Idempotency-Key, If-Match, If-None-Match, Last-Event-ID",
    ),
    # Chromium asks before a public page may reach a server on the home network.
    (b"access-control-allow-private-network", b"true"),
    (b"access-control-max-age", b"600"),
]


def is_let_in(settings: Settings, path: str, origin: str | None) -> bool:
    return origin in settings.allowed_origins and path.startswith(f"{PREFIX}/")


def for_other_sites(settings: Settings, scope: Message, send: Send) -> tuple[Message, Send]:
    """Around all that answers, since streams and some refusals never pass through Flask."""
    origin = dict(scope["headers"]).get(b"origin", b"")
    if not is_let_in(settings, scope["path"], origin.decode("latin-1")):
        return scope, send
    added = [
        (b"access-control-allow-origin", origin),
        (b"access-control-expose-headers", READABLE),
        (b"vary", b"Origin"),
        *(PREFLIGHT if scope["method"] == "OPTIONS" else ()),
    ]

    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            message = {**message, "headers": [*message["headers"], *added]}
        await send(message)

    without_cookies = [header for header in scope["headers"] if header[0] != b"cookie"]
    return {**scope, "headers": without_cookies}, send_with_headers
