"""Everyone's money and debts, folded from the events without the rules' own state."""

from collections import defaultdict
from typing import TypedDict

from domain.bank.cash import Paid
from domain.bank.debts import DebtOpened
from domain.bank.insolvency import DebtLapsed, DebtPaidWithDeed
from domain.events import Event
from domain.lobby.creation import GameCreated
from domain.lobby.seating import PlayerSeated, PlayerUnseated, SeatsReordered
from domain.money import BANK, POT
from domain.play.action import Action
from domain.rulings.corrections import DebtForgiven
from projections.projection import Projection


class Account(TypedDict):
    name: str
    cash: int


class Balances(Projection):
    """Double entry: the bank's balance is minus all the money in play."""

    def start(self, created: GameCreated) -> None:
        self.cash: dict[str, int] = defaultdict(int, {BANK: 0, POT: 0})
        self.debts: dict[int, tuple[str, str, int]] = {}
        self._seats: list[str] = []

    def apply(self, action: Action) -> None:
        for event in action.events:
            self.post(event)

    def post(self, event: Event) -> None:
        match event:
            case Paid():
                self.cash[event.payer] -= event.amount
                self.cash[event.payee] += event.amount
                self.debts.pop(event.debt or 0, None)
            case PlayerSeated():
                self.cash[event.player] += 0
                self._seats.append(event.player)
            case PlayerUnseated():
                self._seats.remove(event.player)
            case SeatsReordered():
                self._seats = list(event.order)
            case DebtOpened():
                self.debts[event.debt] = (event.debtor, event.creditor, event.owed)
            case DebtPaidWithDeed() if event.left and event.debt in self.debts:
                self.debts[event.debt] = (*self.debts[event.debt][:2], event.left)
            case DebtPaidWithDeed() | DebtLapsed() | DebtForgiven():
                self.debts.pop(event.debt, None)

    def accounts(self) -> list[Account]:
        return [Account(name=name, cash=self.cash[name]) for name in (*self._seats, BANK, POT)]
