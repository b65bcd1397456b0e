"""A panel that the play-outs fill in later: a part for the script, or a page of its own."""

from collections.abc import Callable
from typing import Any

from flask import Response, request

from api.services.analysis.analyst import Unready


def panel(
    render: Callable[..., str],
    part: str,
    found: object,
    page: str = "chances/page.html",
    **context: Any,
) -> Response:
    """`render` draws a template. Whatever is unready is answered with 202, and asked for again."""
    unready = found if isinstance(found, Unready) else None
    frame = "chances/part.html" if "part" in request.args else page
    text = render(frame, part=part, found=found, unready=unready, **context)
    return Response(text, 202, {"Retry-After": "1"}) if unready else Response(text)
