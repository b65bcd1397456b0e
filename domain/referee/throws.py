"""A throw of the dice: to move, to leave jail, or for a utility's rent."""

from domain.bank.checks import need_table_dice
from domain.bank.jail import charge_fine
from domain.bank.mortgages import resume_interest
from domain.bank.rent import charge_rent
from domain.editions.switches import JAIL_THROWS
from domain.events import DiceThrown, Events, MoveHeld, Released, RentThrowAwaited, StayedInJail
from domain.luck import Dice, Luck
from domain.referee.movement import move, send_to_jail
from domain.referee.waiting import out_of_order
from domain.state.game import Game
from domain.state.pieces import Player, Throw

DOUBLES_ALLOWED = 2


def roll(game: Game, player: Player, named: Dice | None, luck: Luck) -> Events:
    awaited = game.awaited
    if not isinstance(awaited, Throw | RentThrowAwaited) or awaited.player != player.name:
        raise out_of_order(game)
    if named:
        need_table_dice(game)
    dice, by_server = named or luck.throw(), named is None
    if isinstance(awaited, RentThrowAwaited):
        yield DiceThrown(player.name, dice, "rent", False, by_server)
        deed = game.deeds[awaited.square]
        yield from charge_rent(game, player, deed, sum(dice), awaited.multiplier)
    elif player.in_jail:
        yield DiceThrown(player.name, dice, "jail", False, by_server)
        yield from _throw_in_jail(game, player, dice)
    elif _is_double(dice) and game.doubles == DOUBLES_ALLOWED:
        yield DiceThrown(player.name, dice, "move", False, by_server)
        yield from send_to_jail(game, player, "third_double")
    else:
        yield DiceThrown(player.name, dice, "move", _is_double(dice), by_server)
        yield from move(game, player, sum(dice))
    yield from resume_interest(game)


def _is_double(dice: Dice) -> bool:
    return dice[0] == dice[1]


def _throw_in_jail(game: Game, player: Player, dice: Dice) -> Events:
    throws = player.jail_throws + 1
    if _is_double(dice) and throws <= game.rules.jail_free_throws:
        yield Released(player.name, "double")
        yield from move(game, player, sum(dice))
    elif throws < JAIL_THROWS:
        yield StayedInJail(player.name, throws)
    else:
        yield MoveHeld(player.name, sum(dice))
        yield from charge_fine(game, player)
