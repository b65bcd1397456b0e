"""The editions that come with Boardbank, read from the TOML files in `boards/`."""

import tomllib
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any

from domain.editions.edition import DECKS, Card, Deck, Edition, Effect, Note, Square

BUILT_IN = (
    "classic-us",
    "classic-uk",
    "superpoly",
    "classic-es",
    "classic-bg",
    "classic-fr",
    "classic-de",
    "classic-it",
    "classic-nl",
)


@cache
def built_in(edition_id: str) -> Edition:
    file = files("domain.editions") / "boards" / f"{edition_id}.toml"
    data: dict[str, Any] = {"id": edition_id} | tomllib.loads(file.read_text(encoding="utf-8"))
    if "base" in data:
        return _renamed(**data)
    parts: dict[str, Any] = {
        "notes": tuple(Note(**note) for note in data["notes"]),
        "squares": tuple(_square(square) for square in data["squares"]),
        "chance": _deck(data["chance"]),
        "chest": _deck(data["chest"]),
    }
    return Edition(**(data | parts))


def _renamed(base: str, names: list[str], **parts: Any) -> Edition:
    """Another edition under other names. Its decks are called what their squares are."""
    pairs = zip(built_in(base).squares, names, strict=True)
    squares = tuple(replace(square, name=name) for square, name in pairs)
    edition = replace(built_in(base), squares=squares, **parts)
    for deck in DECKS:
        edition = edition.with_deck_name(deck, edition.of_kind(deck)[0].name)
    return edition


def _square(data: dict[str, Any]) -> Square:
    defaults = {"mortgage": data.get("price", 0) // 2}
    lists: dict[str, Any] = {name: tuple(data.get(name, ())) for name in ("rents", "multipliers")}
    return Square(**(defaults | data | lists))


def _deck(data: dict[str, Any]) -> Deck:
    cards = (
        Card(card["id"], Effect(**card["effect"]), card.get("copies", 1)) for card in data["cards"]
    )
    return Deck(data["name"], tuple(cards))
