"""A whole edition, as the API and a TOML file have it."""

from dataclasses import replace
from functools import partial
from typing import Any, get_args

from marshmallow import ValidationError, fields, validate

from api.presentation.drawing.colours import colours_for
from api.schemas import fields as f
from api.schemas.derived import field_for
from domain.editions.builtin import BUILT_IN, built_in
from domain.editions.edition import DECKS, Card, Deck, Edition, Effect, Note, Square, SquareKind
from domain.editions.faults import HEX_COLOUR, MAX_NOTES, MAX_SUPPLY
from domain.editions.inheriting import with_decks_of
from domain.editions.switches import RULE_SETS
from domain.limits import HOTEL, MAX_CARDS, MAX_SQUARES, MIN_SQUARES
from domain.shapes import Nested

FORMAT = 1
OWN_ID = "own"
UNNUMBERED = -1

supply = partial(f.whole, 0, MAX_SUPPLY)


def _deed(rates: str) -> dict[str, Any]:
    return {
        "price": f.amount(required=True),
        "mortgage": f.cash(),
        rates: f.Items(f.cash(), 1, HOTEL + 1, required=True),
    }


SQUARE_FIELDS: dict[str, dict[str, Any]] = {
    "street": {
        **_deed("rents"),
        "group": f.name(required=True),
        "house_cost": f.amount(metadata={"description": "Without it, a street has one rent."}),
    },
    "station": _deed("rents"),
    "utility": _deed("multipliers"),
    "tax": {"amount": f.amount(required=True)},
}


def _square(**data: Any) -> Square:
    usual: dict[str, Any] = {"square": UNNUMBERED, "mortgage": data.get("price", 0) // 2}
    return Square(**(usual | data))


SQUARES = {
    kind: f.schema(
        f"{f.title_case(kind)}Square",
        _square,
        square=f.square(),
        name=f.name(required=True),
        kind=f.one_of([kind], required=True),
        **SQUARE_FIELDS.get(kind, {}),
    )
    for kind in get_args(SquareKind)
}
CardSchema = f.schema(
    "Card",
    Card,
    id=f.name(required=True),
    effect=field_for(Nested(Effect), required=True),
    copies=f.whole(1, MAX_CARDS),
)
DeckSchema = f.schema(
    "Deck",
    Deck,
    name=f.name(required=True),
    cards=f.Items(fields.Nested(CardSchema), 0, MAX_CARDS, required=True),
)
NoteSchema = f.schema(
    "Note", Note, value=f.amount(required=True), dealt=supply(required=True), in_box=supply()
)
WITHOUT_A_BASE = (
    *("name", "currency", "starting_cash", "salary", "jail_fine", "houses", "hotels"),
    *("squares", "chance", "chest"),
)


def _edition(base: str | None = None, format: int = FORMAT, **data: Any) -> Edition:
    if base is None and (missing := [name for name in WITHOUT_A_BASE if name not in data]):
        raise ValidationError({name: [f.MISSING] for name in missing})
    usual: dict[str, Any] = {"rules": "official", "notes": (), "colours": {}}
    data = {"id": OWN_ID} | data
    edition = Edition(**(usual | data)) if base is None else replace(built_in(base), **data)
    squares = [
        replace(square, square=place) if square.square == UNNUMBERED else square
        for place, square in enumerate(edition.squares)
    ]
    squares.sort(key=lambda square: square.square)
    colours = colours_for(squares, edition.colours)
    edition = replace(edition, squares=tuple(squares), colours=colours)
    inherited = [deck for deck in DECKS if deck not in data]
    return with_decks_of(built_in(base), edition, inherited) if base else edition


EditionSchema = f.schema(
    "WholeEdition",
    _edition,
    format=f.whole(1, FORMAT),
    base=f.one_of(BUILT_IN, metadata={"description": "Supplies whatever is left out."}),
    id=f.name(),
    name=f.name(),
    currency=f.name(),
    rules=f.one_of(RULE_SETS),
    starting_cash=f.amount(),
    salary=f.cash(),
    jail_fine=f.cash(),
    houses=supply(),
    hotels=supply(),
    derived=f.Flag(),
    short_sums=f.Flag(),
    notes=f.Items(fields.Nested(NoteSchema), 0, MAX_NOTES),
    colours=fields.Dict(
        f.name(),
        fields.String(validate=validate.Regexp(f"^{HEX_COLOUR.pattern}$", error=f.BAD_COLOUR)),
    ),
    squares=f.Items(f.Tagged("kind", SQUARES), MIN_SQUARES, MAX_SQUARES),
    chance=fields.Nested(DeckSchema),
    chest=fields.Nested(DeckSchema),
)
