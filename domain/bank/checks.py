"""Conditions that several rules share. Each raises a refusal, or returns quietly."""

from domain.bank.debts import raisable
from domain.refusals import Forbidden
from domain.state.game import Game
from domain.state.pieces import Deed, Player


def need_cash(player: Player, amount: int) -> None:
    if player.cash < amount:
        raise Forbidden.NOT_ENOUGH_CASH(player=player.name, amount=amount, cash=player.cash)


def need_no_debts(game: Game) -> None:
    if game.debts:
        raise Forbidden.DEBT_OPEN(player=game.debts[0].debtor, amount=game.debts[0].amount)


def need_free_cash(game: Game, player: Player, amount: int) -> None:
    """A debtor's cash is spoken for."""
    if debt := game.oldest_debt(player):
        raise Forbidden.DEBT_OPEN(player=player.name, amount=debt.amount)
    need_cash(player, amount)


def need_spendable(game: Game, player: Player, amount: int, regained: int = 0) -> None:
    """`regained` is what the player could raise on whatever the sum buys."""
    need_free_cash(game, player, amount)
    need_rent_covered(game, player, amount - regained)


def claimable_from(game: Game, player: Player) -> int:
    return sum(claim.reason.total for claim in game.claims if claim.player == player.name)


def need_rent_covered(game: Game, player: Player, loss: int) -> None:
    """Rent that can still be claimed counts as owed."""
    rent = claimable_from(game, player)
    if rent and raisable(game, player) - loss < rent:
        raise Forbidden.RENT_COMES_FIRST(player=player.name, amount=rent)


def may_deal(game: Game, player: Player) -> bool:
    return game.rules.jailed_can_deal or not player.in_jail


def need_right_to_deal(game: Game, player: Player) -> None:
    if not may_deal(game, player):
        raise Forbidden.PRISONER_CANNOT_DEAL(player=player.name)


def need_unbuilt_group(game: Game, deed: Deed) -> None:
    for other in game.group(deed):
        if other.buildings:
            raise Forbidden.SELL_BUILDINGS_FIRST(square=other.square)


def need_table_dice(game: Game) -> None:
    if game.dice == "server":
        raise Forbidden.SERVER_DICE()
