"""The dice of a throw: the table's own, or the server's."""

from typing import Literal

from domain.bank.checks import need_table_dice
from domain.events import Event, declare_event
from domain.fields import PlayerName
from domain.randomness import SPEED_FACES, Dice, Randomness, Speed
from domain.refusals import Invalid
from domain.state.game import Game
from domain.state.pieces import Player


@declare_event("dice_thrown")
class DiceThrown(Event):
    player: PlayerName
    dice: Dice
    purpose: Literal["move", "jail", "rent"]
    again: bool
    by_server: bool
    speed: Speed | None = None

    @property
    def total(self) -> int:
        """A symbol on the speed die counts for nothing."""
        return sum(self.dice) + (self.speed if isinstance(self.speed, int) else 0)

    def apply(self, game: Game) -> None:
        game.step = None
        if self.purpose != "rent":
            game.last_thrower = self.player
            game.last_total = self.total
            game.tycoon_due = self.speed == "tycoon"
            game.throw_due = self.again
            game.doubles += self.again


def has_speed_die(game: Game, player: Player) -> bool:
    return game.rules.speed_die and player.passed_go and not player.in_jail


def take_dice(
    game: Game, player: Player, dice: Dice | None, speed: Speed | None, randomness: Randomness
) -> tuple[Dice, Speed | None]:
    wanted = has_speed_die(game, player)
    if speed and not (wanted and dice):
        raise Invalid.NO_SPEED_DIE(player=player.name)
    if dice is None:
        return randomness.throw(), randomness.pick(SPEED_FACES) if wanted else None
    need_table_dice(game)
    if wanted and not speed and game.mode == "full":
        raise Invalid.SPEED_DIE_NEEDED(player=player.name, square=0)
    return dice, speed
