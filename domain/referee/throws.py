"""A throw of the dice: to move, to leave jail, or for a utility's rent."""

from domain.bank.cash import pay
from domain.bank.claims import let_lapse
from domain.bank.dice import DiceThrown, take_dice
from domain.bank.jail import Released, charge_fine
from domain.bank.mortgages import resume_interest
from domain.bank.rent import RentThrowAwaited, charge_rent
from domain.bank.waiting import out_of_order
from domain.commands import PlayerCommand, decides, declare_command
from domain.editions.switches import jail_throws_allowed
from domain.events import Event, Events, Step, declare_event
from domain.fields import JailThrows, PlayerName, Signed
from domain.money import BANK, Reason
from domain.randomness import Dice, Randomness, Speed
from domain.referee.movement import move, send_to_jail
from domain.referee.speed_die import offered_moves
from domain.refusals import Forbidden, Refusal
from domain.state.game import Game
from domain.state.pieces import Player, Throw

DOUBLES_ALLOWED = 2


@declare_command("roll")
class Roll(PlayerCommand):
    dice: Dice | None = None
    speed: Speed | None = None


@declare_event("stayed_in_jail", found_as="jail")
class StayedInJail(Event):
    player: PlayerName
    throws: JailThrows

    def apply(self, game: Game) -> None:
        game.players[self.player].jail_throws = self.throws


@declare_event("move_held")
class MoveHeld(Step):
    """A prisoner's last throw, which moves them once the fine is paid."""

    steps: Signed

    def reminder(self) -> Refusal:
        return Forbidden.AWAITING_ROLL(player=self.player)


@decides(Roll, "full")
def roll(game: Game, player: Player, command: Roll, randomness: Randomness) -> Events:
    awaited, earlier_claims = game.awaited, game.claims
    if not isinstance(awaited, Throw | RentThrowAwaited) or awaited.player != player.name:
        raise out_of_order(game)
    dice, speed = take_dice(game, player, command.dice, command.speed, randomness)
    by_server = command.dice is None
    if isinstance(awaited, RentThrowAwaited):
        yield (thrown := DiceThrown(player.name, dice, "rent", False, by_server, speed))
        deed = game.deeds[awaited.square]
        yield from charge_rent(game, player, deed, thrown.total, awaited.multiplier)
    elif player.in_jail:
        yield DiceThrown(player.name, dice, "jail", False, by_server)
        yield from _pay_bonus(game, player, dice)
        yield from _throw_in_jail(game, player, dice)
    else:
        doubled = _is_double(dice) and speed != dice[0]
        third = doubled and game.doubles == DOUBLES_ALLOWED
        thrown = DiceThrown(player.name, dice, "move", doubled and not third, by_server, speed)
        yield thrown
        yield from _pay_bonus(game, player, dice)
        if third:
            yield from send_to_jail(game, player, "third_double")
        elif choice := offered_moves(game, thrown):
            yield choice
        else:
            yield from move(game, player, thrown.total)
    yield from let_lapse(earlier_claims)
    yield from resume_interest(game)


def _is_double(dice: Dice) -> bool:
    return dice[0] == dice[1]


def _pay_bonus(game: Game, player: Player, dice: Dice) -> Events:
    if dice == (1, 1):
        yield from pay(BANK, player.name, game.rules.double_one_bonus, Reason("bonus"))


def _throw_in_jail(game: Game, player: Player, dice: Dice) -> Events:
    throws = player.jail_throws + 1
    if _is_double(dice) and throws <= game.rules.jail_free_throws:
        yield Released(player.name, "double")
        yield from move(game, player, sum(dice))
    elif throws < jail_throws_allowed(game.rules):
        yield StayedInJail(player.name, throws)
    else:
        yield MoveHeld(player.name, sum(dice))
        yield from charge_fine(game, player)
