"""Money moving. One event does all of it."""

from domain.events import Event, Events, declare_event
from domain.fields import AccountName, Reckoned
from domain.money import BANK, POT, Reason
from domain.state.game import Game


@declare_event("paid", found_as="payment")
class Paid(Event):
    """`debt` names the debt that it settles, if any."""

    payer: AccountName
    payee: AccountName
    amount: Reckoned
    reason: Reason
    debt: Reckoned | None = None

    def change_for(self, account: str) -> int:
        return self.amount * ((self.payee == account) - (self.payer == account))

    def apply(self, game: Game) -> None:
        _credit(game, self.payer, -self.amount)
        _credit(game, self.payee, self.amount)
        if self.debt is not None:
            game.drop_debt(self.debt)
        if self.reason.kind == "salary":
            game.players[self.payee].passed_go = True


def _credit(game: Game, account: str, amount: int) -> None:
    if account == POT:
        game.pot += amount
    elif account != BANK:
        game.players[account].cash += amount


def pay(payer: str, payee: str, amount: int, reason: Reason) -> Events:
    if amount:
        yield Paid(payer, payee, amount, reason)
