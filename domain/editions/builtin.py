"""The editions that come with Boardbank, read from the TOML files beside this one."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from domain.editions.edition import Card, Deck, Edition, Effect, Note, Square

BUILT_IN = ("classic-us", "classic-uk", "superpoly")


@cache
def built_in(edition_id: str) -> Edition:
    text = files("domain.editions").joinpath(f"{edition_id}.toml").read_text(encoding="utf-8")
    data = tomllib.loads(text)
    parts: dict[str, Any] = {
        "notes": tuple(Note(**note) for note in data["notes"]),
        "squares": tuple(_square(square) for square in data["squares"]),
        "chance": _deck(data["chance"]),
        "chest": _deck(data["chest"]),
    }
    return Edition(**(data | parts))


def _square(data: dict[str, Any]) -> Square:
    defaults = {"mortgage": data.get("price", 0) // 2}
    lists: dict[str, Any] = {name: tuple(data.get(name, ())) for name in ("rents", "multipliers")}
    return Square(**(defaults | data | lists))


def _deck(data: dict[str, Any]) -> Deck:
    cards = (
        Card(card["id"], Effect(**card["effect"]), card.get("copies", 1)) for card in data["cards"]
    )
    return Deck(data["name"], tuple(cards))
