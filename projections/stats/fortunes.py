"""Net worth and cash over time, and the moments that changed them most."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal, TypeVar

from domain.bank.amending import DeedAmended
from domain.bank.buildings import BuildingsSold, Built
from domain.bank.deals.loans import LoanClosed, LoanMade, LoanPassed
from domain.bank.deeds import DeedBought, DeedPlaced, DeedTransferred
from domain.bank.ending import balance_of_debts
from domain.bank.insolvency import WentBankrupt
from domain.bank.mortgages import DeedMortgaged, MortgageLifted
from domain.lobby.seating import PlayerSeated
from domain.lobby.starting import DeedDealt
from domain.play.action import Action
from domain.state.game import Game
from projections.stats.causes import Cause, Causes, cause_in
from projections.stats.lead import Lead
from projections.tallies import Tally

T = TypeVar("T")

MOST_POINTS = 240
SWINGS_MARKED = 3
CHANGE_PROPERTY = (
    *(DeedBought, DeedTransferred, DeedPlaced, Built, BuildingsSold),
    *(DeedMortgaged, MortgageLifted, PlayerSeated, DeedDealt, DeedAmended),
    *(LoanMade, LoanPassed, LoanClosed),
)


@dataclass
class Point:
    action: int
    net_worth: dict[str, int]
    cash: dict[str, int]


@dataclass
class Turning:
    """`cause` is what made a swing, or the debt that a bankrupt could not pay."""

    action: int
    kind: Literal["bankruptcy", "group", "swing"]
    player: str
    square: int | None = None
    amount: int | None = None
    cause: Cause | None = None


class Fortunes(Tally):
    def __init__(self, causes: Causes) -> None:
        self.points: list[Point] = []
        self.lead = Lead()
        self._causes = causes
        self._turnings: list[Turning] = []
        self._swings: list[Turning] = []
        self._property: dict[str, int] = {}
        self._completed: set[tuple[str, int]] = set()
        self._after_debts: dict[str, int] = {}

    def after(self, game: Game, action: Action) -> None:
        left = [event for event in action.events if isinstance(event, WentBankrupt)]
        if any(isinstance(event, CHANGE_PROPERTY) for event in action.events):
            self._property = {n: game.net_worth(p) - p.cash for n, p in game.players.items()}
            self._note_groups(game, action.number, is_news=game.status != "lobby" and not left)
        if game.status == "lobby":
            return
        cash = {name: player.cash for name, player in game.players.items()}
        worth = {name: cash[name] + self._property[name] for name in cash}
        self.points.append(Point(action.number, worth, cash))
        self.lead.note(game, worth, self._causes.forced_by)
        before = self._after_debts
        self._after_debts = {
            n: worth[n] + balance_of_debts(game, p) for n, p in game.players.items()
        }
        if left:
            debt = self._causes.debt
            self._turnings.append(Turning(action.number, "bankruptcy", left[0].player, cause=debt))
        elif before:
            self._note_swing(action, before)

    def _note_groups(self, game: Game, number: int, *, is_news: bool) -> None:
        for square, deed in game.deeds.items():
            is_first = deed.face.kind == "street" and game.edition.groups[square][0] == square
            is_new = deed.owner and (deed.owner, square) not in self._completed
            if is_first and is_new and deed.owner and game.has_whole_group(deed):
                self._completed.add((deed.owner, square))
                if is_news:
                    self._turnings.append(Turning(number, "group", deed.owner, square))

    def _note_swing(self, action: Action, before: dict[str, int]) -> None:
        changes = {name: self._after_debts[name] - worth for name, worth in before.items()}
        name = max(changes, key=lambda each: abs(changes[each]))
        if changes[name]:
            number, cause = self._causes.charged_in, cause_in(action, name)
            self._swings.append(Turning(number, "swing", name, amount=changes[name], cause=cause))

    @property
    def turnings(self) -> list[Turning]:
        swings = sorted(self._swings, key=lambda swing: -abs(swing.amount or 0))[:SWINGS_MARKED]
        return sorted([*self._turnings, *swings], key=lambda turning: turning.action)

    def turnings_above(self, trifle: int) -> list[Turning]:
        """Early in a game even the largest swings are no more than a trifle."""
        return [x for x in self.turnings if x.amount is None or abs(x.amount) > trifle]


def gone_out(turnings: Iterable[Turning]) -> dict[str, int]:
    """By player, the action in which they left."""
    return {each.player: each.action for each in turnings if each.kind == "bankruptcy"}


def thinned(points: list[T], most: int = MOST_POINTS, keep: Collection[int] = ()) -> list[T]:
    """Evenly spaced points, the last, and those at the places in `keep`."""
    stride = -(-len(points) // most) or 1
    wanted = {len(points) - 1, *keep}
    return [point for place, point in enumerate(points) if place % stride == 0 or place in wanted]
