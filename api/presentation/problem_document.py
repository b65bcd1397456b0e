"""The shape of an error in the API (RFC 9457)."""

from typing import NotRequired, TypedDict


class FieldError(TypedDict):
    """With an edition's file, `guess` is the value of `column`, `kind` or `scale` that agrees."""

    field: str
    message: str
    guess: NotRequired[str]


class Problem(TypedDict):
    type: str
    title: str
    status: int
    code: str
    detail: str
    errors: NotRequired[list[FieldError]]
