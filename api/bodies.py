"""Reading a request's body within a limit, and writing JSON."""

from typing import Any

import msgspec
from flask import Response, request

from api.problems import Malformed, Problem, TooLarge
from domain.plain import Json

KIB = 1024
MIB = 1024 * KIB
ACTION_LIMIT = 64 * KIB
EDITION_LIMIT = MIB
IMPORT_LIMIT = 64 * MIB


def too_large(limit: int) -> Exception:
    size = f"{limit // MIB} MiB" if limit >= MIB else f"{limit // KIB} KiB"
    return TooLarge.BODY_TOO_LARGE(size=size)


def read_body(limit: int) -> bytes:
    if (request.content_length or 0) > limit:
        raise too_large(limit)
    # A chunked body has no length, and Werkzeug's own limit would cut it off in silence.
    body = bytearray()
    while chunk := request.stream.read(min(limit + 1 - len(body), MIB)):
        body += chunk
        if len(body) > limit:
            raise too_large(limit)
    # To us, a sender who hung up looks like the end of the body.
    if len(body) < (request.content_length or 0):
        raise Malformed.BAD_REQUEST()
    return bytes(body)


def read_json(limit: int) -> Json:
    return parse_json(read_body(limit))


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


def problem_reply(problem: Problem) -> Response:
    response = json_reply(problem.document(), problem.status, problem.headers)
    response.content_type = "application/problem+json"
    return response
