"""Reading a request's body within a limit, and writing JSON or a file."""

from collections.abc import Iterator
from typing import Any

import msgspec
from flask import Response, request

from api.limits import ACTION_LIMIT, EDITION_LIMIT, IMPORT_LIMIT, KIB
from api.refusals import Malformed, too_large
from api.services.exports import Order
from api.web.problems import Problem
from domain.plain import Json

IMPORT_PATHS = ("/import", "/api/v1/games/import")
# They can hold a whole edition, or a tournament's list of names.
LARGE_PATHS = ("/api/v1/games", "/api/v1/tournaments")
FORM_WRAPPING = 4 * KIB
# Under this key of the environment, a route leaves the export that is to be its reply's body.
EXPORT = "boardbank.export"


def limit_for(path: str) -> int:
    if path in IMPORT_PATHS:
        return IMPORT_LIMIT
    if path == "/editions/review":
        # The file comes back as text, with a choice for each column and kind.
        return 2 * EDITION_LIMIT
    if path.startswith("/editions"):
        return EDITION_LIMIT + FORM_WRAPPING
    is_large = path in LARGE_PATHS or path.startswith(("/api/v1/editions", "/tournaments/"))
    return EDITION_LIMIT if is_large else ACTION_LIMIT


def read_body() -> bytes:
    limit = limit_for(request.path)
    if (request.content_length or 0) > limit:
        raise too_large(limit)
    return request.stream.read()


def read_json() -> Json:
    return parse_json(read_body())


def parse_json(body: bytes) -> Json:
    try:
        data = msgspec.json.decode(body.removeprefix(b"\xef\xbb\xbf") or b"{}")
    except (ValueError, RecursionError) as error:
        raise Malformed.INVALID_JSON(cause=str(error)) from error
    if not isinstance(data, dict):
        raise Malformed.NOT_AN_OBJECT()
    return data


def json_reply(data: Any, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    return Response(msgspec.json.encode(data), status, headers, content_type="application/json")


def download(content: bytes | str | Iterator[bytes], name: str, content_type: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=headers, content_type=content_type)


def download_to_follow(order: Order, name: str, content_type: str) -> Response:
    """Only its head. The server sends the export after it, as that is made."""
    request.environ[EXPORT] = order
    response = download(iter(()), name, content_type)
    response.headers["X-Accel-Buffering"] = "no"
    return response


def problem_reply(problem: Problem) -> Response:
    response = json_reply(problem.document(), problem.status, problem.headers)
    response.content_type = "application/problem+json"
    return response
