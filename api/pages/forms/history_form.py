"""From the history's filters to a search."""

from typing import Any, NamedTuple

from flask import request

from api.pages.forms.reading import read_fields
from api.presentation.wording.reasons import REASONS
from api.schemas import queries
from api.services.records import search_in
from domain.state.game import Game
from domain.text import phrase
from projections.history import Search

SELDOM_SOUGHT = ("opening_cash", "deed_change", "pot_seed", "pot_closed", "correction", "advance")
KINDS: dict[Any, str] = {
    "payment": phrase("Any payment"),
    **{kind: words.heading for kind, words in REASONS.items() if kind not in SELDOM_SOUGHT},
    "roll": phrase("Throws"),
    "jail": phrase("Jail"),
    "debt": phrase("Debts"),
    "deal": phrase("Side deals"),
    "catch_up": phrase("Catching up"),
    "dispute": phrase("Disputes and rulings"),
    "undo": phrase("Undos"),
}
CHOICES = ("player", "square", "kind")
SUMS = ("min_amount", "max_amount")


class Filters(NamedTuple):
    typed: dict[str, str]
    search: Search
    kinds: dict[Any, str] = KINDS


def asked_filters(game: Game) -> Filters:
    """Unlike the API, the form takes a sum of 0, as a player would expect of “At least”."""
    typed = {x: request.args[x] for x in CHOICES + SUMS if request.args.get(x, "").strip()}
    chosen = queries.HistoryQuery(only=CHOICES).load({x: typed[x] for x in CHOICES if x in typed})
    return Filters(typed, search_in(game, chosen | read_fields(dict.fromkeys(SUMS, "number"))))
