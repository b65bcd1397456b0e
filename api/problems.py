"""Every error as a problem (RFC 9457), with a stable code and a sentence."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any

from flask import request
from marshmallow import ValidationError
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from api.editions.remarks import BadEdition
from domain.plain import Json
from domain.refusals import Forbidden, Ground, Nonsense, NotYours, Refusal
from ledger.errors import Broken, Missing, Reused, Stale, Taken, Unavailable
from ledger.gamefile import BadFile
from projections.wording.voice import Voice

MAX_FIELD_ERRORS = 20
MAX_FIELD_NAME = 80
MAX_REMARKS = 1000


class Malformed(Ground):
    INVALID_JSON = "The body is not valid JSON in UTF-8: {cause}."
    NOT_AN_OBJECT = "The body must be a JSON object."
    BAD_IF_MATCH = 'If-Match takes the version of the game, such as "7".'
    BAD_KEY = "An Idempotency-Key has 1 to {limit} printable ASCII characters."
    BAD_LAST_EVENT = "Last-Event-ID takes the number of an action of this game."
    UNKNOWN_HOST = "This server does not answer to that name. Start it with --allow-host {name}."
    BAD_REQUEST = "That request cannot be understood."


class Unknown(Ground):
    TOKEN_NEEDED = "Join this game with its code first, or send its token."
    TOKEN_UNKNOWN = "This device has no place at that game. Join with its code, or ask the banker."
    SEAT_MOVED = (
        "Your seat was moved to another phone. To play on this one, ask the banker to move it "
        "again, under “Seats and phones”, and open the new link here."
    )
    GROUP_LINK_NEEDED = "Open the group's link first, or send its token."
    MAKER_NEEDED = "Send the token that was given when the edition was saved."
    HOST_KEY_NEEDED = "That needs the host key, which the server shows when it starts."


class Barred(Ground):
    FOREIGN_ORIGIN = "That request came from a page of another site."
    ORGANISER_ONLY = "Only the group's organiser can do that."
    HOST_ONLY = "Only the host can do that."


class LeftBlank(Ground):
    CASH_LEFT_BLANK = "Say how much cash {player} has, even if it is 0."
    SQUARE_LEFT_BLANK = "Say which square {player} stands on."
    POT_LEFT_BLANK = "Say how much is in the pot, even if it is 0."


class Unrouted(Ground):
    NOT_FOUND = "There is nothing at that address."


class WrongMethod(Ground):
    METHOD_NOT_ALLOWED = "That address does not take that method."


class TooLarge(Ground):
    BODY_TOO_LARGE = "That is more than the limit of {size}."
    WORKBOOK_TOO_LARGE = (
        "Unpacked, the workbook is more than the limit of 1 MiB. Copy the board into a new one."
    )


class TooMany(Ground):
    TOO_MANY_GAMES = "At most {limit} games a minute can be made from one address. Wait a little."
    TOO_MANY_GUESSES = "More than {limit} wrong codes in a minute. Wait a little and try again."
    TOO_MANY_STREAMS = "This server already has {limit} live connections. Try again later."


class Failed(Ground):
    INTERNAL_ERROR = "Something went wrong in Boardbank itself. The server's log has the details."


STATUSES: dict[type[Ground], int] = {
    Malformed: 400,
    Unknown: 401,
    NotYours: 403,
    Barred: 403,
    Missing: 404,
    Unrouted: 404,
    WrongMethod: 405,
    Forbidden: 409,
    Taken: 409,
    Broken: 409,
    Stale: 412,
    TooLarge: 413,
    Nonsense: 422,
    LeftBlank: 422,
    BadFile: 422,
    Reused: 422,
    TooMany: 429,
    Failed: 500,
    Unavailable: 503,
}
HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "60"},
    503: {"Retry-After": "1"},
}


@dataclass
class Problem:
    status: int
    code: str
    detail: str
    errors: list[Json] = field(default_factory=list)
    headers: dict[str, str] = field(default_factory=dict)

    @property
    def for_people(self) -> str:
        """A form's fields have labels, so their names in the API would only puzzle."""
        return " ".join(error["message"] for error in self.errors) or self.detail

    def document(self) -> Json:
        return {
            "type": "about:blank",
            "title": HTTPStatus(self.status).phrase,
            "status": self.status,
            "code": self.code,
            "detail": self.detail,
            **({"errors": self.errors} if self.errors else {}),
        }


def too_large(limit: int) -> Refusal:
    size = f"{limit >> 20} MiB" if limit >> 20 else f"{limit >> 10} KiB"
    return TooLarge.BODY_TOO_LARGE(size=size)


@contextmanager
def already_gone() -> Iterator[None]:
    """For a form that deletes: the second time, there is nothing left to do."""
    try:
        yield
    except Refusal as refusal:
        if not isinstance(refusal.ground, Missing):
            raise


def problem_for(error: Exception, voice: Voice) -> Problem:
    if isinstance(error, ValidationError):
        return _invalid(error, voice)
    if isinstance(error, BadEdition):
        errors = [{"field": f.field, "message": f.text(voice)} for f in error.faults[:MAX_REMARKS]]
        return Problem(422, "bad_edition", " ".join(each["message"] for each in errors), errors)
    refusal = error if isinstance(error, Refusal) else _as_refusal(error)
    status = STATUSES[type(refusal.ground)]
    headers = dict(HEADERS.get(status, {}))
    if isinstance(error, MethodNotAllowed):
        headers["Allow"] = ", ".join(error.valid_methods or ())
    return Problem(status, refusal.code, voice.refusal(refusal), headers=headers)


def _as_refusal(error: Exception) -> Refusal:
    if not isinstance(error, HTTPException) or error.code == 500:
        return Failed.INTERNAL_ERROR()
    if error.code == 404:
        return Unrouted.NOT_FOUND()
    if error.code == 413:
        return too_large(request.max_content_length or 0)
    return WrongMethod.METHOD_NOT_ALLOWED() if error.code == 405 else Malformed.BAD_REQUEST()


def _invalid(error: ValidationError, voice: Voice) -> Problem:
    errors = [
        {"field": name[:MAX_FIELD_NAME], "message": voice.language.translate(message)}
        for name, message in flattened(error.messages)
    ][:MAX_FIELD_ERRORS]
    parts = (f"{e['field']}: {e['message']}" if e["field"] else e["message"] for e in errors)
    return Problem(422, "invalid_request", " ".join(parts), errors)


def flattened(messages: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    if isinstance(messages, dict):
        for name, inner in messages.items():
            yield from flattened(inner, path if name == "_schema" else (*path, str(name)))
    elif isinstance(messages, list):
        for inner in messages:
            yield from flattened(inner, path)
    else:
        yield ".".join(path), str(messages)
