"""What the type of a field says about it. `domain.fields` has the types that are used most."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints


@dataclass(frozen=True)
class Whole:
    least: int
    most: int
    means: Literal["sum", "die", "square", "deed", "distance"] | None = None


@dataclass(frozen=True)
class Text:
    means: Literal["player", "account", "name", "note"]


@dataclass(frozen=True)
class OneOf:
    choices: tuple[Any, ...]


@dataclass(frozen=True)
class YesNo:
    pass


@dataclass(frozen=True)
class Length:
    """Of a list in a request."""

    least: int
    most: int


@dataclass(frozen=True)
class Many:
    item: "Shape"
    length: Length | None


@dataclass(frozen=True)
class Keyed:
    key: "Shape"
    value: "Shape"


@dataclass(frozen=True)
class Nested:
    """A dataclass with fields of its own."""

    kind: type


@dataclass(frozen=True)
class Opaque:
    """Something with checks of its own, such as an edition. Nothing here looks into it."""


Leaf = Whole | Text | OneOf | YesNo
Shape = Leaf | Many | Keyed | Nested | Opaque


class Mark(Enum):
    NOT_SEARCHED = "a search of the history passes over the players and squares in it"
    NOT_ENTERED = "the rules fill it in, and no request may"
    NULL_ALLOWED = "a request may give null in place of leaving it out"


class Field(NamedTuple):
    """`marks` is all else that its type was annotated with."""

    name: str
    shape: Shape
    default: Any
    marks: tuple[Any, ...]

    @property
    def is_required(self) -> bool:
        return self.default is dataclasses.MISSING


@cache
def fields_of(kind: Any) -> tuple[Field, ...]:
    hints, found = get_type_hints(kind, include_extras=True), []
    for field in dataclasses.fields(kind):
        hint = hints[field.name]
        shape = shape_of(hint, f"{kind.__name__}.{field.name}")
        found.append(Field(field.name, shape, field.default, _unwrapped(hint)[1]))
    return tuple(found)


def _unwrapped(hint: Any) -> tuple[Any, tuple[Any, ...]]:
    """The type without `| None` and `Annotated`, and the annotations."""
    if get_origin(hint) is Annotated:
        bare, marks = _unwrapped(get_args(hint)[0])
        return bare, (*marks, *hint.__metadata__)
    if get_origin(hint) in (Union, UnionType):
        [present] = (each for each in get_args(hint) if each is not NoneType)
        return _unwrapped(present)
    return hint, ()


def shape_of(hint: Any, where: str = "A field") -> Shape:
    bare, marks = _unwrapped(hint)
    origin, arguments = get_origin(bare), get_args(bare)
    for mark in marks:
        if isinstance(mark, Whole | Text | OneOf | Opaque):
            return mark
    if bare is bool:
        return YesNo()
    if origin is Literal:
        return OneOf(arguments)
    if origin is tuple:
        fixed = None if ... in arguments else Length(len(arguments), len(arguments))
        length = next((mark for mark in marks if isinstance(mark, Length)), fixed)
        return Many(shape_of(arguments[0], where), length)
    if origin is dict:
        return Keyed(shape_of(arguments[0], where), shape_of(arguments[1], where))
    if isinstance(bare, type) and dataclasses.is_dataclass(bare):
        return Nested(bare)
    raise TypeError(f"{where} does not say what it holds. Give it a type from domain/fields.py.")


def leaves_of(part: object, without: Mark | None = None) -> Iterator[tuple[Leaf, Any]]:
    """Each name and number in it, however deep, unless its field was left at its default."""
    kind: Any = type(part)
    for name, shape, default, marks in fields_of(kind):
        value = getattr(part, name)
        if value is not None and value != default and without not in marks:
            yield from _leaves(shape, value, without)


def _leaves(shape: Shape, value: Any, without: Mark | None) -> Iterator[tuple[Leaf, Any]]:
    match shape:
        case Text() | Whole() | OneOf() | YesNo():
            yield shape, value
        case Nested():
            yield from leaves_of(value, without)
        case Many():
            for item in value:
                yield from _leaves(shape.item, item, without)
        case Keyed():
            for key, item in value.items():
                yield from _leaves(shape.key, key, without)
                yield from _leaves(shape.value, item, without)
