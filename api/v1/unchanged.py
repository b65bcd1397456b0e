"""A program that asks again for what it already has gets 304, and no body."""

from flask import Response, request

from api.web.context import is_reading


def unless_unchanged(response: Response) -> Response:
    """A state's tag is its version, as `If-Match` takes it. Any other is a hash of the reply."""
    if is_reading() and response.status_code == 200 and not response.is_streamed:
        response.add_etag()
        if request.if_none_match.contains_weak(response.get_etag()[0] or ""):
            response.status_code = 304
    return response
