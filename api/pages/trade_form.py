"""The trade form has a field for all that could be traded. These are its rows, and their reading.

Among three or more parties, a row of `passing` says where one deed goes.
"""

from collections.abc import Sequence
from typing import Any

from domain.bank.deals.terms import DealTerm
from domain.bank.trades import OfferTrade, Trade
from domain.limits import MAX_TIMES
from domain.plain import Json
from domain.refusals import Invalid

GOODS = ("cash", "deeds", "release_cards")
# What is typed or ticked in a term's row. The form itself names its players.
TYPED = ("amount", "repay", "laps", "squares", "landings", "percent")
# The schema's own complaint would not say which of the form's fields it is about.
COUNTS = {
    "laps": (MAX_TIMES, Invalid.BAD_LAPS),
    "landings": (MAX_TIMES, Invalid.BAD_LANDINGS),
    "percent": (100, Invalid.BAD_SHARE),
}


def term_rows(parties: Sequence[str], terms: Sequence[DealTerm]) -> list[DealTerm]:
    """Those given, and a blank one of each kind for every party who gets none yet."""
    blanks = [DealTerm("loan", borrower=name) for name in parties]
    blanks += [DealTerm("immunity", visitor=name) for name in parties]
    blanks += [DealTerm("share", partner=name) for name in parties]
    given = {(term.kind, term.borrower or term.holder) for term in terms}
    return [*terms, *(x for x in blanks if (x.kind, x.borrower or x.holder) not in given)]


def without_blank_rows(action: Json) -> Json:
    """Anything but the form's own rows is left for the schema to judge."""
    if action.get("type") not in (OfferTrade.type_name, Trade.type_name):
        return action
    tidy = dict(action)
    if _are_rows(action.get("legs")):
        passing = tidy.pop("passing") if _are_rows(action.get("passing")) else []
        legs = (_with_deeds(leg, passing) for leg in action["legs"])
        tidy["legs"] = [leg for leg in legs if any(leg.get(name) for name in GOODS)]
    if _are_rows(action.get("terms")):
        tidy["terms"] = [_whole(term) for term in action["terms"] if term.keys() & TYPED]
    return tidy


def _are_rows(rows: Any) -> bool:
    return isinstance(rows, list) and all(isinstance(row, dict) for row in rows)


def _with_deeds(leg: Json, passing: list[Json]) -> Json:
    sides = (leg.get("giver"), leg.get("receiver"))
    deeds = [
        row.get("square") for row in passing if (row.get("giver"), row.get("receiver")) == sides
    ]
    return leg | {"deeds": deeds} if deeds else leg


def _whole(term: Json) -> Json:
    """A loan with no sum to pay back bears no interest."""
    for name, (most, kind) in COUNTS.items():
        if isinstance(count := term.get(name), int) and not 1 <= count <= most:
            raise kind(limit=most)
    if term.get("kind") == "loan":
        if "amount" not in term:
            raise Invalid.LOAN_NEEDS_A_SUM(player=str(term.get("borrower")))
        return {"repay": term["amount"]} | term
    holder = str(term.get("visitor") or term.get("partner"))
    if "squares" not in term:
        raise Invalid.DEAL_NEEDS_DEEDS(player=holder)
    if term.get("kind") == "share" and "percent" not in term:
        raise Invalid.SHARE_NEEDS_A_SIZE(player=holder)
    return term
