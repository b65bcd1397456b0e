"""marshmallow's fields and schemas, made from the types of the domain's dataclasses."""

from functools import cache
from typing import Any, get_args

from marshmallow import Schema, fields

from api.schemas import fields as f
from domain.bank.deals.terms import TERM_FIELDS, DealTerm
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
FIELDS_BY_KIND: dict[type, dict[Any, tuple[str, ...]]] = {
    Effect: EFFECT_FIELDS,
    DealTerm: TERM_FIELDS,
}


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
        case Nested(kind=kind) if kind in FIELDS_BY_KIND:
            return f.Tagged("kind", schemas_by_kind(kind), **options)
        case Nested(kind=kind):
            return fields.Nested(schema_of(kind), **options)
    raise TypeError(f"A request cannot hold {shape}. A list needs a Length.")


def _complaint_about(number: Whole) -> str | None:
    if number.means == "sum":
        return f.BAD_SUM if number.least else f.BAD_CASH
    return f.BAD_DIE if number.means == "die" else None


@cache
def schemas_by_kind(whole: type) -> dict[str, type[Schema]]:
    """Each kind needs some of the fields, unless they may be null, and takes no others."""
    declared = {field.name: field for field in fields_of(whole)}

    def member(name: str) -> fields.Field[Any]:
        is_optional = Mark.NULL_ALLOWED in declared[name].marks
        return field_for(declared[name].shape, required=not is_optional, allow_none=is_optional)

    return {
        kind: f.schema(
            f"{f.title_case(kind)}{whole.__name__}",
            whole,
            kind=f.one_of([kind], required=True),
            **{name: member(name) for name in names},
        )
        for kind, names in FIELDS_BY_KIND[whole].items()
    }
