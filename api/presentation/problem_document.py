"""The shape of an error in the API (RFC 9457)."""

from typing import NotRequired, TypedDict


class FieldError(TypedDict):
    field: str
    message: str


class Problem(TypedDict):
    type: str
    title: str
    status: int
    code: str
    detail: str
    errors: NotRequired[list[FieldError]]
