"""Why an action moved wealth, and which action set it off."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from domain.bank.buildings import BuildingsSold
from domain.bank.cards import CardDrawn, PayInstead
from domain.bank.cash import Paid
from domain.bank.claims import ClaimClosed, RentClaimable
from domain.bank.debts import DebtOpened
from domain.bank.dice import DiceThrown
from domain.bank.insolvency import DebtPaidWithDeed, WentBankrupt
from domain.bank.taxes import PayTax
from domain.bank.trades import TradeAgreed
from domain.events import Event
from domain.money import Reason
from domain.play.action import Action
from domain.state.game import Game
from projections.tallies import Tally

# These turn cash into property of the same worth, or back.
EVEN_EXCHANGES = ("purchase", "mortgage", "advance")


@dataclass(frozen=True)
class Cause:
    """Who paid whom, and why. `owed` says that cash was short, so that it opened a debt.

    A trade has its parties as both payers and payees, and the deeds that changed hands.
    """

    payers: tuple[str, ...]
    payees: tuple[str, ...]
    amount: int
    reason: Reason
    squares: tuple[int, ...] = ()
    owed: bool = False


class Causes(Tally):
    """It speaks of the newest action that it was shown."""

    def __init__(self) -> None:
        # The action that made this one's charge due, and the one that left it no choice.
        self.charged_in = 0
        self.forced_by = 0
        # The debt that it raised cash for, or went out over.
        self.debt: Cause | None = None
        self._number = 0
        self._last_move = 0
        self._claims: dict[tuple[str, int], int] = {}
        self._debts: dict[int, tuple[int, Cause]] = {}

    def before(self, game: Game, action: Action, event: Event) -> None:
        if action.number != self._number:
            self._number = self.charged_in = self.forced_by = action.number
            self.debt = None
        match event:
            case DiceThrown() | CardDrawn():
                self._last_move = action.number
            case RentClaimable():
                self._claims[event.player, event.square] = action.number
            case ClaimClosed(claimed=True):
                self._charge_to(self._claims.get((event.player, event.square), action.number))
            case Paid(debt=None) | DebtOpened() if _answers_a_throw(game, action):
                self._charge_to(self._last_move or action.number)
            case BuildingsSold(player=name) | WentBankrupt(player=name):
                self._note_debt_of(game, name)
            case DebtPaidWithDeed():
                self._note_debt_of(game, event.debtor)
        if isinstance(event, DebtOpened):
            self._debts[event.debt] = self.charged_in, _cause_of(event)

    def _charge_to(self, number: int) -> None:
        self.charged_in = self.forced_by = number

    def _note_debt_of(self, game: Game, name: str) -> None:
        debt = game.oldest_debt(game.players[name])
        if debt and debt.id in self._debts and self.debt is None:
            self.forced_by, self.debt = self._debts[debt.id]


def _answers_a_throw(game: Game, action: Action) -> bool:
    """The square has already charged, and the player only chooses how to pay."""
    return game.mode == "full" and isinstance(action.command, PayTax | PayInstead)


def cause_in(action: Action, name: str) -> Cause | None:
    """The largest thing in the action that changed this player's worth."""
    for event in action.events:
        if isinstance(event, TradeAgreed) and name in event.parties:
            cash = sum(leg.cash for leg in event.handovers)
            deeds = tuple(event.new_owners)
            return Cause(event.parties, event.parties, cash, Reason("trade"), deeds)
    alike: dict[tuple[str, bool], list[Cause]] = defaultdict(list)
    for cause in _charges(action):
        if name in (*cause.payers, *cause.payees):
            alike[cause.reason.kind, name in cause.payers].append(cause)
    return max(map(_together, alike.values()), key=lambda cause: cause.amount, default=None)


def _charges(action: Action) -> Iterator[Cause]:
    for event in action.events:
        match event:
            case Paid(debt=None) | DebtOpened() if event.reason.kind not in EVEN_EXCHANGES:
                yield _cause_of(event)


def _cause_of(event: Paid | DebtOpened) -> Cause:
    reason = event.reason
    squares = () if reason.square is None else (reason.square,)
    if isinstance(event, Paid):
        return Cause((event.payer,), (event.payee,), event.amount, reason, squares)
    return Cause((event.debtor,), (event.creditor,), event.owed, reason, squares, owed=True)


def _together(causes: list[Cause]) -> Cause:
    return replace(
        causes[0],
        payers=tuple(dict.fromkeys(name for cause in causes for name in cause.payers)),
        payees=tuple(dict.fromkeys(name for cause in causes for name in cause.payees)),
        amount=sum(cause.amount for cause in causes),
        squares=tuple(dict.fromkeys(square for cause in causes for square in cause.squares)),
        owed=any(cause.owed for cause in causes),
    )
