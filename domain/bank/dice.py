"""The dice of a throw: the table's own, or the server's."""

from domain.bank.checks import need_table_dice
from domain.randomness import SPEED_FACES, Dice, Randomness, Speed
from domain.refusals import Invalid
from domain.state.game import Game
from domain.state.pieces import Player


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
