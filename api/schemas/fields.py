"""Fields that take exactly what they say: no 1.9 for 1, and no "yes" for true."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, ClassVar, get_args
from zoneinfo import available_timezones

from marshmallow import Schema, ValidationError, fields, post_load, validate

from api.schemas.messages import OutOfRange
from domain.limits import MAX_NAME, MAX_NOTE, MAX_SQUARES, MAX_SUM
from domain.randomness import Speed
from domain.text import phrase

BAD_SUM = phrase("A sum is a whole number from 1 to 1,000,000,000,000 (10^12).")
BAD_CASH = phrase("A sum is a whole number, at most 1,000,000,000,000 (10^12) and not negative.")
LONG_NAME = phrase("A name can have at most 40 characters.")
LONG_NOTE = phrase("A note can have at most 500 characters.")
BAD_NOTE = phrase("A note cannot hold control characters.")
BAD_DIE = phrase("A die shows a whole number from 1 to 6.")
BAD_SPEED = phrase("The speed die shows 1, 2, 3, “bus” or “tycoon”.")
BAD_COLOUR = phrase("Write a colour like #d9382f.")
# marshmallow's own words, which a form can lead to.
MISSING = phrase("Missing data for required field.")

known_zones = cache(available_timezones)


class Building(Schema):
    """Loads into whatever `makes` makes."""

    makes: ClassVar[Callable[..., Any]] = dict

    @post_load
    def _make(self, data: dict[str, Any], **_: Any) -> Any:
        return type(self).makes(**data)


def schema(name: str, makes: Callable[..., Any] = dict, /, **members: Any) -> type[Schema]:
    return type(name, (Building,), {"makes": makes, **members})


class Flag(fields.Boolean):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise self.make_error("invalid")
        return value


class SpeedDie(fields.Field[Any]):
    def __init__(self, **options: Any) -> None:
        super().__init__(validate=validate.OneOf(get_args(Speed), error=BAD_SPEED), **options)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        # In Python, true and 1.0 are equal to 1.
        if type(value) not in (int, str):
            raise ValidationError(BAD_SPEED)
        return value


class Items(fields.List[Any]):
    """A list that loads as a tuple, and is measured before its items are looked at."""

    def __init__(self, item: Any, least: int, most: int, **options: Any) -> None:
        self._length = (
            validate.Length(equal=most) if least == most else validate.Length(least, most)
        )
        super().__init__(item, validate=self._length, **options)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        if isinstance(value, list):
            self._length(value)
        return tuple(super()._deserialize(value, attr, data, **kwargs))


class _Between(validate.Range):
    min: int
    max: int

    def __call__(self, value: Any) -> Any:
        if not self.min <= value <= self.max:
            raise ValidationError([self.error or OutOfRange(self.min, self.max)])
        return value


def whole(least: int, most: int, error: str | None = None, **options: Any) -> fields.Integer:
    return fields.Integer(
        strict=True,
        validate=_Between(least, most, error=error),
        error_messages={"invalid": error or "Must be a whole number."},
        **options,
    )


def amount(**options: Any) -> fields.Integer:
    return whole(1, MAX_SUM, BAD_SUM, **options)


def cash(**options: Any) -> fields.Integer:
    return whole(0, MAX_SUM, BAD_CASH, **options)


def square(**options: Any) -> fields.Integer:
    return whole(0, MAX_SQUARES - 1, **options)


def name(**options: Any) -> fields.String:
    return fields.String(validate=validate.Length(max=MAX_NAME, error=LONG_NAME), **options)


def secret(**options: Any) -> fields.String:
    return fields.String(validate=validate.Length(1, 100), **options)


def note(**options: Any) -> fields.String:
    checks = [
        validate.Length(max=MAX_NOTE, error=LONG_NOTE),
        validate.Regexp(r"^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]*$", error=BAD_NOTE),
    ]
    return fields.String(validate=checks, **options)


def one_of(choices: Iterable[str], **options: Any) -> fields.String:
    return fields.String(validate=validate.OneOf(list(choices)), **options)


class Tagged(fields.Field[Any]):
    """An object whose `tag` field says which schema reads it."""

    def __init__(self, tag: str, schemas: Mapping[str, type[Schema]], **options: Any) -> None:
        super().__init__(**options)
        self.tag = tag
        self.schemas = {label: kind() for label, kind in schemas.items()}

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        if not isinstance(value, dict):
            raise ValidationError("Must be an object.")
        label = value.get(self.tag)
        if not isinstance(label, str) or label not in self.schemas:
            raise ValidationError({self.tag: [f"Must be one of: {', '.join(self.schemas)}."]})
        return self.schemas[label].load(value)


class NameOrObject(fields.Field[Any]):
    """A thing by its name, or spelled out for `schema` to read."""

    def __init__(self, schema: type[Schema], **options: Any) -> None:
        super().__init__(**options)
        self.schema = schema()

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        if isinstance(value, dict):
            return self.schema.load(value)
        return name().deserialize(value)


def title_case(label: str) -> str:
    return label.title().replace("_", "")
