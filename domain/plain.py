"""Events, commands and editions as the plain data that is stored and served."""

from dataclasses import fields
from functools import cache
from typing import Any

from domain.commands import Command
from domain.editions.edition import EFFECT_FIELDS, Effect
from domain.editions.switches import Rules

Json = dict[str, Any]


_SCALARS = frozenset({str, int, bool, type(None)})


def plain(value: Any) -> Any:
    """A field that has its default is left out, except that every switch is spelled out."""
    kind: Any = type(value)
    if kind in _SCALARS:
        return value
    if kind is tuple:
        return [plain(item) for item in value]
    if kind is dict:
        return {key: plain(item) for key, item in value.items()}
    if kind is Effect:
        return {name: getattr(value, name) for name in ("kind", *EFFECT_FIELDS[value.kind])}
    return {
        name: plain(item)
        for name, default in _defaults(kind)
        if (item := getattr(value, name)) != default or kind is Rules
    }


@cache
def _defaults(kind: Any) -> tuple[tuple[str, Any], ...]:
    return tuple((field.name, field.default) for field in fields(kind))


def plain_command(command: Command) -> Json:
    data = plain(command)
    if command.renamed:
        data = {command.renamed.get(name, name): value for name, value in data.items()}
    return {"type": command.type_name, **data}
