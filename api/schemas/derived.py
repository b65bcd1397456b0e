"""marshmallow's fields and schemas, made from the types of the domain's dataclasses."""

from functools import cache
from typing import Any, get_args

from marshmallow import Schema, fields

from api.schemas import fields as f
from domain.editions.edition import EFFECT_FIELDS, Effect
from domain.randomness import Speed
from domain.shapes import (
    Keyed,
    Length,
    Many,
    Mark,
    Nested,
    OneOf,
    Shape,
    Text,
    Whole,
    YesNo,
    fields_of,
)

# Clients that were generated from the OpenAPI document know these by another name.
PUBLIC_NAMES = {"Side": "TradeSide"}


def members_of(kind: Any) -> dict[str, Any]:
    """A field is required unless it has a default."""
    renamed = getattr(kind, "renamed", {})
    return {
        field.name: field_for(
            field.shape,
            required=field.is_required,
            allow_none=Mark.NULL_ALLOWED in field.marks,
            data_key=renamed.get(field.name),
        )
        for field in fields_of(kind)
        if Mark.NOT_ENTERED not in field.marks
    }


@cache
def schema_of(kind: Any) -> type[Schema]:
    return f.schema(PUBLIC_NAMES.get(kind.__name__, kind.__name__), kind, **members_of(kind))


def field_for(shape: Shape, **options: Any) -> fields.Field[Any]:
    match shape:
        case Whole():
            return f.whole(shape.least, shape.most, _complaint_about(shape), **options)
        case Text(means=means):
            return f.note(**options) if means == "note" else f.name(**options)
        case OneOf(choices=choices) if choices == get_args(Speed):
            return f.SpeedDie(**options)
        case OneOf(choices=choices):
            return f.one_of(choices, **options)
        case YesNo():
            return f.Flag(**options)
        case Many(item=item, length=Length(least=least, most=most)):
            return f.Items(field_for(item), least, most, **options)
        case Keyed(key=key, value=value):
            return fields.Dict(field_for(key), field_for(value), **options)
        case Nested(kind=kind) if kind is Effect:
            return f.Tagged("kind", effect_schemas(), **options)
        case Nested(kind=kind):
            return fields.Nested(schema_of(kind), **options)
    raise TypeError(f"A request cannot hold {shape}. A list needs a Length.")


def _complaint_about(number: Whole) -> str | None:
    if number.means == "sum":
        return f.BAD_SUM if number.least else f.BAD_CASH
    return f.BAD_DIE if number.means == "die" else None


@cache
def effect_schemas() -> dict[str, type[Schema]]:
    """Each kind of a card's effect needs some of the fields, and takes no others."""
    shapes = {field.name: field.shape for field in fields_of(Effect)}
    return {
        kind: f.schema(
            f"{f.title_case(kind)}Effect",
            Effect,
            kind=f.one_of([kind], required=True),
            **{name: field_for(shapes[name], required=True) for name in names},
        )
        for kind, names in EFFECT_FIELDS.items()
    }
