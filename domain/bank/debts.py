"""Charges, and the debts that they leave when cash is short."""

from domain.bank.cash import Paid
from domain.bank.deals.rights import share_out
from domain.events import Event, Events, declare_event
from domain.fields import AccountName, PlayerName, Reckoned
from domain.money import Reason
from domain.state.game import Game
from domain.state.pieces import Debt, Player


@declare_event("debt_opened", found_as="debt")
class DebtOpened(Event):
    debt: Reckoned
    debtor: PlayerName
    creditor: AccountName
    owed: Reckoned
    reason: Reason

    def apply(self, game: Game) -> None:
        game.debts += (Debt(self.debt, self.debtor, self.creditor, self.owed, self.reason),)
        game.debts_opened = self.debt


def charge(game: Game, player: Player, creditor: str, amount: int, reason: Reason) -> Events:
    if not amount:
        return
    if player.cash >= amount and game.oldest_debt(player) is None:
        yield from _meet(game, Paid(player.name, creditor, amount, reason))
    else:
        yield DebtOpened(game.debts_opened + 1, player.name, creditor, amount, reason)


def settle_debts(game: Game) -> Events:
    """One payment can let its receiver pay in turn, so look again after each."""
    while debt := _payable_debt(game):
        yield from _meet(game, Paid(debt.debtor, debt.creditor, debt.amount, debt.reason, debt.id))


def _meet(game: Game, paid: Paid) -> Events:
    yield paid
    if game.deals:
        yield from share_out(game, paid)


def _payable_debt(game: Game) -> Debt | None:
    for debt in game.debts:
        debtor = game.players[debt.debtor]
        if debtor.cash >= debt.amount and game.oldest_debt(debtor) is debt:
            return debt
    return None


def raisable(game: Game, player: Player) -> int:
    deeds = game.deeds_of(player)
    mortgages = sum(deed.face.mortgage for deed in deeds if not deed.mortgaged)
    return player.cash + _building_refunds(game, player) + mortgages


def payable_with_deeds(game: Game, player: Player) -> int:
    values = sum(deed.value for deed in game.deeds_of(player))
    return player.cash + _building_refunds(game, player) + values


def _building_refunds(game: Game, player: Player) -> int:
    return sum(deed.level * deed.building_refund for deed in game.deeds_of(player))
