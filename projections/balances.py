"""Everyone's money and debts, folded from the events without the rules' own state."""

from collections import defaultdict
from dataclasses import dataclass, field

from domain.bank.cash import Paid
from domain.bank.debts import DebtOpened
from domain.bank.insolvency import DebtLapsed, DebtPaidWithDeed
from domain.events import Event
from domain.lobby.seating import PlayerSeated
from domain.money import BANK, POT
from domain.rulings.corrections import DebtForgiven


@dataclass
class Balances:
    """Double entry: the bank's balance is minus all the money in play."""

    cash: dict[str, int] = field(default_factory=lambda: defaultdict(int, {BANK: 0, POT: 0}))
    debts: dict[int, tuple[str, str, int]] = field(default_factory=dict)

    def post(self, event: Event) -> None:
        match event:
            case Paid():
                self.cash[event.payer] -= event.amount
                self.cash[event.payee] += event.amount
                self.debts.pop(event.debt or 0, None)
            case PlayerSeated():
                self.cash[event.player] += 0
            case DebtOpened():
                self.debts[event.debt] = (event.debtor, event.creditor, event.owed)
            case DebtPaidWithDeed() if event.left and event.debt in self.debts:
                self.debts[event.debt] = (*self.debts[event.debt][:2], event.left)
            case DebtPaidWithDeed() | DebtLapsed() | DebtForgiven():
                self.debts.pop(event.debt, None)
