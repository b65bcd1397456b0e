"""Everyone's money and debts, folded from the events without the rules' own state."""

from collections import defaultdict
from dataclasses import dataclass, field

from domain import events as e
from domain.money import BANK, POT


@dataclass
class Balances:
    """Double entry: the bank's balance is minus all the money in play."""

    cash: dict[str, int] = field(default_factory=lambda: defaultdict(int, {BANK: 0, POT: 0}))
    debts: dict[int, tuple[str, str, int]] = field(default_factory=dict)

    def post(self, event: e.Event) -> None:
        match event:
            case e.Paid():
                self.cash[event.payer] -= event.amount
                self.cash[event.payee] += event.amount
                self.debts.pop(event.debt or 0, None)
            case e.PlayerSeated():
                self.cash[event.player] += 0
            case e.DebtOpened():
                self.debts[event.debt] = (event.debtor, event.creditor, event.owed)
            case e.DebtPaidWithDeed() if event.left and event.debt in self.debts:
                self.debts[event.debt] = (*self.debts[event.debt][:2], event.left)
            case e.DebtPaidWithDeed() | e.DebtLapsed() | e.DebtForgiven():
                self.debts.pop(event.debt, None)
