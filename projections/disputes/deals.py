"""Side deals in a what-if. A correction can end one, by moving its deeds, and restore none."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from domain.bank.deals.rights import shares_of
from domain.play.what_if import WhatIf
from domain.state.deals import Loan, SideDeal
from domain.state.game import Game


def upsets_a_deal(result: WhatIf) -> bool:
    """Whether a correction would leave a deal otherwise than the replay does."""
    was, would_be, now = result.was, result.would_be, result.now
    moved = {
        square for square, deed in was.deeds.items() if deed.owner != would_be.deeds[square].owner
    }
    if _deals(was, without=moved) != _deals(would_be):
        return True
    rights_since = (d for d in now.deals if not isinstance(d, Loan) and d.id > was.deals_struck)
    if any(moved.intersection(right.squares) for right in rights_since):
        return True
    # A debt that a correction opens is no rent, so nobody would get their share of it.
    return bool(_shared_debts(would_be) - _shared_debts(was))


def _deals(game: Game, without: Collection[int] = ()) -> Counter[SideDeal]:
    """Their numbers depend on what else was struck, and are left out."""
    found: Counter[SideDeal] = Counter()
    for deal in game.deals:
        if isinstance(deal, Loan):
            found[replace(deal, id=0)] += 1
        elif squares := tuple(square for square in deal.squares if square not in without):
            found[replace(deal, id=0, squares=squares)] += 1
    return found


def _shared_debts(game: Game) -> Counter[tuple[str, int, int]]:
    return Counter(
        (debt.debtor, square, debt.amount)
        for debt in game.debts
        if debt.reason.kind == "rent" and (square := debt.reason.square) and shares_of(game, square)
    )
