"""A few records of the game."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from projections.bookings import Booking, totals
from projections.stats.fortunes import Fortunes
from projections.stats.investments import Deal


@dataclass
class Award:
    kind: str
    player: str
    amount: int
    action: int | None = None
    square: int | None = None
    in_kind: int = 0


def largest_rent(bookings: Sequence[Booking]) -> Award | None:
    """By what its creditor really got, of which `in_kind` came as deeds or from a bankrupt."""
    got = +totals(bookings, "cash", "in_kind")
    rents = [item for item in got if item.kind == "rent"]
    if not rents:
        return None
    item = max(rents, key=lambda rent: (got[rent], -rent.action))
    in_kind = totals(bookings, "in_kind")[item]
    return Award("largest_rent", item.payee, got[item], item.action, item.square, in_kind)


def awards(
    bookings: Sequence[Booking],
    fortunes: Fortunes,
    deals: list[Deal],
    counted: dict[str, dict[str, int]],
) -> Iterator[Award]:
    """`counted` has, for each further award, every player's figure."""
    if rent := largest_rent(bookings):
        yield rent
    if comeback := fortunes.lead.by_worth.best_comeback:
        yield Award("best_comeback", *comeback)
    bargains = [
        Award(
            "best_bargain",
            share.player,
            share.board_price - share.paid,
            deal.action,
            share.deeds[0],
        )
        for deal in deals
        for share in deal.shares
        if deal.kind == "auction" and share.paid < share.board_price
    ]
    if bargains:
        yield max(bargains, key=lambda bargain: bargain.amount)
    for kind, figures in counted.items():
        ranked = (+Counter(figures)).most_common(2)
        if ranked and (len(ranked) == 1 or ranked[0][1] > ranked[1][1]):
            yield Award(kind, *ranked[0])
