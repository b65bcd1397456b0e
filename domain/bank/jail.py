"""Leaving jail by the fine or by a release card."""

from domain.bank.checks import need_spendable
from domain.bank.debts import charge
from domain.events import Events, ReleaseCardMoved, Released
from domain.money import BANK, Reason
from domain.refusals import Forbidden
from domain.state.game import Game
from domain.state.pieces import Player


def pay_fine(game: Game, player: Player) -> Events:
    need_prisoner(game, player)
    if game.mode == "full" and not game.rules.jail_pay_early:
        raise Forbidden.NO_PAYING_EARLY()
    need_spendable(game, player, game.rules.jail_fine)
    yield Released(player.name, "fine")
    yield from charge_fine(game, player)


def charge_fine(game: Game, player: Player) -> Events:
    yield from charge(game, player, game.collector, game.rules.jail_fine, Reason("fine"))


def use_release_card(game: Game, player: Player) -> Events:
    need_prisoner(game, player)
    if not player.release_cards:
        raise Forbidden.NOT_ENOUGH_RELEASE_CARDS(player=player.name)
    yield Released(player.name, "card")
    yield from pass_release_cards(player, BANK, 1)


def pass_release_cards(giver: Player, receiver: str, count: int) -> Events:
    for held in giver.release_cards[:count]:
        yield ReleaseCardMoved(giver.name, receiver, held.deck, held.card)


def need_prisoner(game: Game, player: Player) -> None:
    if not player.in_jail:
        raise Forbidden.NOT_IN_JAIL(player=player.name)
    if game.mode == "full" and not (game.turn == player.name and game.throw_due):
        raise Forbidden.NOT_BEFORE_THROW(player=player.name)
