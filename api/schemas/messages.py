"""What a schema has to say about a request, field by field."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from marshmallow import ValidationError

from api.i18n.voice import Voice

MAX_FIELD_NAME = 80


class OutOfRange(NamedTuple):
    """A message that waits for its reader's language, which a schema does not know."""

    least: int
    most: int


def complaints(voice: Voice, error: ValidationError) -> Iterator[tuple[str, str]]:
    """The path of each faulty field, and what is wrong with it."""
    for path, message in flattened(error.messages):
        yield path[:MAX_FIELD_NAME], _worded(voice, message)


def flattened(messages: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, object]]:
    if isinstance(messages, dict):
        for name, inner in messages.items():
            yield from flattened(inner, path if name == "_schema" else (*path, str(name)))
    elif isinstance(messages, list):
        for inner in messages:
            yield from flattened(inner, path)
    else:
        yield ".".join(path), messages


def _worded(voice: Voice, message: object) -> str:
    if isinstance(message, OutOfRange):
        least, most = message
        return voice.say("Must be a whole number from {least} to {most}.", least=least, most=most)
    return voice.language.translate(str(message))
