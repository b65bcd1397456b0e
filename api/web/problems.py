"""Every error as a problem (RFC 9457), with a stable code and a sentence."""

from dataclasses import dataclass, field
from http import HTTPStatus
from itertools import islice

from flask import request
from marshmallow import ValidationError
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from api.edition_files.remarks import BadEdition
from api.i18n.voice import Voice
from api.presentation import problem_document
from api.presentation.problem_document import FieldError
from api.refusals import (
    Barred,
    Failed,
    LeftBlank,
    Malformed,
    TooLarge,
    TooMany,
    Unasked,
    Unknown,
    Unrouted,
    WrongMethod,
    too_large,
)
from api.schemas.messages import complaints
from domain.refusals import Forbidden, Invalid, NotYours, Refusal, RefusalKind
from domain.tournaments.refusals import NotNow, Unfit
from ledger.errors import Broken, Missing, Reused, Stale, Taken, Unavailable
from ledger.transfer.gamefile import BadFile

MAX_FIELD_ERRORS = 20


STATUSES: dict[type[RefusalKind], int] = {
    Malformed: 400,
    Unknown: 401,
    NotYours: 403,
    Barred: 403,
    Missing: 404,
    Unrouted: 404,
    WrongMethod: 405,
    Forbidden: 409,
    NotNow: 409,
    Taken: 409,
    Broken: 409,
    Stale: 412,
    TooLarge: 413,
    Invalid: 422,
    Unfit: 422,
    LeftBlank: 422,
    Unasked: 422,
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
    errors: list[FieldError] = field(default_factory=list)
    headers: dict[str, str] = field(default_factory=dict)

    @property
    def for_people(self) -> str:
        """A form's fields have labels, so their names in the API would only puzzle."""
        return " ".join(error["message"] for error in self.errors) or self.detail

    def document(self) -> problem_document.Problem:
        document: problem_document.Problem = {
            "type": "about:blank",
            "title": HTTPStatus(self.status).phrase,
            "status": self.status,
            "code": self.code,
            "detail": self.detail,
        }
        if self.errors:
            document["errors"] = self.errors
        return document


def problem_for(error: Exception, voice: Voice) -> Problem:
    if isinstance(error, ValidationError):
        return _invalid(error, voice)
    if isinstance(error, BadEdition):
        errors = [fault.for_programs(voice) for fault in error.faults]
        return Problem(422, "bad_edition", " ".join(each["message"] for each in errors), errors)
    refusal = error if isinstance(error, Refusal) else _as_refusal(error)
    status = STATUSES[type(refusal.kind)]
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
    found = islice(complaints(voice, error), MAX_FIELD_ERRORS)
    errors = [FieldError(field=name, message=message) for name, message in found]
    parts = (f"{e['field']}: {e['message']}" if e["field"] else e["message"] for e in errors)
    return Problem(422, "invalid_request", " ".join(parts), errors)
