"""The trade form has a field for all that could be traded. These are its rows, and their reading.

Among three or more parties, a row of `passing` says where one deed goes.
"""

from collections.abc import Sequence
from typing import Any

from api.pages.forms.reading import Row, listed_at
from domain.bank.deals.terms import DealTerm
from domain.bank.trades import OfferTrade, Trade
from domain.limits import MAX_TIMES
from domain.plain import Json
from domain.refusals import Invalid

GOODS = ("cash", "deeds", "release_cards")
# What is typed or ticked in a term's row. The form itself names its players.
TYPED = ("amount", "repay", "laps", "squares", "landings", "percent")
# These say more than the schema's range, such as what an empty field means.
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
        tidy["legs"] = listed_at("legs", (x for x in legs if any(x.get(name) for name in GOODS)))
    if _are_rows(action.get("terms")):
        terms = (_whole(term) for term in action["terms"] if term.keys() & TYPED)
        tidy["terms"] = listed_at("terms", terms)
    return tidy


def _are_rows(rows: Any) -> bool:
    return isinstance(rows, list) and all(isinstance(row, dict) for row in rows)


def _with_deeds(leg: Json, passing: list[Json]) -> Json:
    sides = (leg.get("giver"), leg.get("receiver"))
    deeds = [
        row.get("square") for row in passing if (row.get("giver"), row.get("receiver")) == sides
    ]
    if deeds:
        leg["deeds"] = deeds
    return leg


def _whole(term: Json) -> Json:
    """A loan with no sum to pay back bears no interest."""
    row = term.field if isinstance(term, Row) else "terms"
    for name, (most, kind) in COUNTS.items():
        if isinstance(count := term.get(name), int) and not 1 <= count <= most:
            raise kind(limit=most, field=f"{row}.{name}")
    if term.get("kind") == "loan":
        if "amount" not in term:
            raise Invalid.LOAN_NEEDS_A_SUM(player=str(term.get("borrower")), field=f"{row}.amount")
        term.setdefault("repay", term["amount"])
        return term
    holder = str(term.get("visitor") or term.get("partner"))
    if "squares" not in term:
        raise Invalid.DEAL_NEEDS_DEEDS(player=holder, field=f"{row}.squares")
    if term.get("kind") == "share" and "percent" not in term:
        raise Invalid.SHARE_NEEDS_A_SIZE(player=holder, field=f"{row}.percent")
    return term
