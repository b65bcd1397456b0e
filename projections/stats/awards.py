"""A few records of the game."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from domain import events as e
from domain.play.action import Action
from domain.state.game import Game
from projections.stats.fold import Tally
from projections.stats.fortunes import Fortunes
from projections.stats.investments import Deal


@dataclass
class Award:
    kind: str
    player: str
    amount: int
    action: int | None = None
    square: int | None = None


class Rents(Tally):
    """Each rent as it was charged, less whatever a correction gave back or forgave."""

    def __init__(self) -> None:
        self._rents: dict[int, Award] = {}
        self._debts: dict[int, int] = {}

    def before(self, game: Game, action: Action, event: e.Event) -> None:
        match event:
            case e.Paid(debt=None, reason=reason) if reason.kind == "rent":
                self._note(action.number, event.payee, event.amount, reason.square)
            case e.DebtOpened(reason=reason) if reason.kind == "rent":
                self._note(action.number, event.creditor, event.owed, reason.square)
                self._debts[event.debt] = action.number
            case e.DebtForgiven(debt=debt) if debt in self._debts:
                self._rents[self._debts[debt]].amount -= event.owed
            case e.Paid(reason=reason) if rent := self._rents.get(reason.mends or 0):
                sign = (event.payee == rent.player) - (event.payer == rent.player)
                rent.amount += sign * event.amount

    def _note(self, number: int, owner: str, amount: int, square: int | None) -> None:
        self._rents[number] = Award("largest_rent", owner, amount, number, square)

    @property
    def largest(self) -> Award | None:
        rents = (rent for rent in self._rents.values() if rent.amount > 0)
        return max(rents, key=lambda rent: rent.amount, default=None)


def awards(
    rents: Rents,
    fortunes: Fortunes,
    deals: list[Deal],
    counted: dict[str, dict[str, int]],
) -> Iterator[Award]:
    """`counted` has, for each further award, every player's figure."""
    if rents.largest:
        yield rents.largest
    if comeback := fortunes.best_comeback():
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
