"""What a schema has to say about a request, field by field."""

from collections.abc import Iterator
from typing import Any

MAX_FIELD_NAME = 80


def flattened(messages: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    if isinstance(messages, dict):
        for name, inner in messages.items():
            yield from flattened(inner, path if name == "_schema" else (*path, str(name)))
    elif isinstance(messages, list):
        for inner in messages:
            yield from flattened(inner, path)
    else:
        yield ".".join(path), str(messages)
