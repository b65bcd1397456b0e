"""Each side deal, and what came of it."""

from dataclasses import dataclass, replace
from typing import Literal

from domain.bank.cash import Paid
from domain.bank.deals.loans import LoanMade
from domain.bank.deals.rights import ImmunityGranted, ShareGranted
from domain.bank.rent import RentWaived
from domain.events import Event
from domain.play.action import Action
from domain.state.game import Game
from projections.tallies import Tally


@dataclass
class SideDealStats:
    """Its terms as they were struck. `brought` is the cash that was paid under it to its holder."""

    deal: int
    action: int
    kind: Literal["loan", "immunity", "share"]
    holder: str
    borrower: str | None = None
    amount: int | None = None
    repay: int | None = None
    laps: int | None = None
    squares: tuple[int, ...] = ()
    landings: int | None = None
    percent: int | None = None
    brought: int = 0
    free_landings: int = 0
    ended_at: int | None = None


class SideDeals(Tally):
    def __init__(self) -> None:
        self._deals: dict[int, SideDealStats] = {}
        self._open: set[int] = set()

    def before(self, game: Game, action: Action, event: Event) -> None:
        match event:
            case LoanMade(deal, lender, borrower, amount, repay, laps):
                terms = (lender, borrower, amount, repay, laps)
                self._add(SideDealStats(deal, action.number, "loan", *terms))
            case ImmunityGranted(deal, visitor, squares, landings):
                struck = SideDealStats(deal, action.number, "immunity", visitor)
                self._add(replace(struck, squares=squares, landings=landings))
            case ShareGranted(deal, partner, squares, percent):
                struck = SideDealStats(deal, action.number, "share", partner)
                self._add(replace(struck, squares=squares, percent=percent))
            case RentWaived(deal=int(deal)):
                self._deals[deal].free_landings += 1
            case Paid(reason=reason) if reason.deal and reason.kind != "loan":
                self._deals[reason.deal].brought += event.amount

    def _add(self, struck: SideDealStats) -> None:
        self._deals[struck.deal] = struck
        self._open.add(struck.deal)

    def after(self, game: Game, action: Action) -> None:
        for deal in self._open - {each.id for each in game.deals}:
            self._deals[deal].ended_at = action.number
            self._open.remove(deal)

    @property
    def all(self) -> list[SideDealStats]:
        return [replace(each) for each in self._deals.values()]
