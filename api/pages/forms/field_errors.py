"""Which field of a form an error is about, and what a player is told.

The schemas name a field by its path in the API's data, such as `payments.0.amount`. The form may
call it `payments[2].amount:number`, since its blank rows were left out.
"""

from dataclasses import replace
from itertools import islice

from flask import g, request
from marshmallow import ValidationError

from api.pages.forms.refused_fields import field_refused
from api.presentation.problem_document import FieldError
from api.schemas import fields as f
from api.schemas.messages import OutOfRange, flattened
from api.web.context import voice
from api.web.problems import MAX_FIELD_ERRORS, Problem, problem_for
from domain.limits import MAX_SUM
from domain.refusals import Refusal

FIT_FOR_PLAYERS = (f.LONG_NAME, f.LONG_NOTE, f.BAD_NOTE, f.BAD_DIE, f.BAD_SPEED, f.BAD_COLOUR)
# Its form cannot be sent without a winner, so it is the sum that is blank.
HALF_A_SALE = "Give both winner and amount, or neither."


class FormError(FieldError):
    """`place` tells fields of one name apart. `field` is empty if it is about the whole form."""

    place: int


class Mistyped(ValidationError):
    """By field, sentences that are already in the player's words and language."""


def note_field(path: str, field: str) -> None:
    """What the API has at this path, and under it, came from that field or row of the form."""
    g.setdefault("fields_by_path", {})[path] = field


def is_called(name: str, field: str) -> bool:
    """A field's kind, such as `:number`, may be left out."""
    return bool(field) and field in (name, name.rpartition(":")[0])


def form_problem(error: Exception) -> Problem:
    """The API's status and code, with the form's names for its fields."""
    problem, errors = problem_for(error, voice()), form_errors(error)
    if not errors:
        return problem
    return replace(problem, detail=" ".join(x["message"] for x in errors), errors=list(errors))


def form_errors(error: Exception) -> list[FormError]:
    if isinstance(error, ValidationError):
        if error.messages == [HALF_A_SALE]:
            error = ValidationError({"amount": [f.MISSING]})
        found = islice(flattened(error.messages), MAX_FIELD_ERRORS)
        # A field that is wrong in two ways gets one sentence.
        messages = {path: _worded(error, path, message) for path, message in found}
        return [_about(path, message) for path, message in messages.items()]
    if isinstance(error, Refusal) and (path := field_refused(error)):
        return [_about(path, voice().refusal(error))]
    return []


def about_the_form(message: str) -> FormError:
    return FormError(field="", place=0, message=message)


def _about(path: str, message: str) -> FormError:
    field = _as_in_the_form(path)
    name, _, last = field.rpartition(".")
    if any(is_called(sent, field) for sent in request.values):
        return FormError(field=field, place=0, message=message)
    if last.isascii() and last.isdigit() and len(last) < 4:
        return FormError(field=name, place=int(last), message=message)
    # The schemas put `value` after a key of a mapping, such as a player's name.
    return FormError(field=field.removesuffix(".value"), place=0, message=message)


def _as_in_the_form(path: str) -> str:
    noted: dict[str, str] = g.get("fields_by_path", {})
    known = max((x for x in noted if f"{path}.".startswith(f"{x}.")), key=len, default=None)
    return path if known is None else noted[known] + path.removeprefix(known)


def _worded(error: ValidationError, path: str, message: object) -> str:
    """Whatever else a schema says is for programmers, and no form of ours leads to it."""
    say = voice().say
    if isinstance(error, Mistyped):
        return str(message)
    if isinstance(message, OutOfRange):
        return say("Enter a number from {least} to {most}.", least=message.least, most=message.most)
    if message in (f.BAD_SUM, f.BAD_CASH):
        least = 1 if message == f.BAD_SUM else 0
        return say("Enter a sum from {least} to {most}.", least=least, most=MAX_SUM)
    if message == f.MISSING:
        return say("This cannot be left empty.")
    if message in FIT_FOR_PLAYERS or not path:
        return voice().language.translate(str(message))
    return say("That cannot be used here. Open the page again, and try once more.")
