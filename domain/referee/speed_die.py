"""What the speed die adds to a move: the bus, three equal numbers, and the tycoon."""

from domain.bank.dice import DiceThrown
from domain.bank.rent import why_no_rent
from domain.bank.waiting import out_of_order
from domain.commands import PlayerCommand, decides, declare_command
from domain.events import Event, Events, Step, declare_event
from domain.fields import DeedNumber, Distance, PlayerName, SquareNumber
from domain.referee.movement import move
from domain.refusals import Forbidden, Refusal
from domain.state.game import Game
from domain.state.pieces import Player


@declare_command("move")
class MoveTo(PlayerCommand):
    square: SquareNumber


@declare_event("move_awaited")
class MoveAwaited(Step):
    """The bus, or three equal numbers, leave the player a choice of how far to go."""

    choices: tuple[Distance, ...]

    def reminder(self) -> Refusal:
        return Forbidden.AWAITING_MOVE(player=self.player)


@declare_event("extra_move")
class ExtraMove(Event):
    """The tycoon's. `square` is None when there is nowhere to go."""

    player: PlayerName
    square: DeedNumber | None

    def apply(self, game: Game) -> None:
        game.tycoon_due = False


def offered_moves(game: Game, thrown: DiceThrown) -> MoveAwaited | None:
    first, second = thrown.dice
    if thrown.speed == "bus":
        return MoveAwaited(thrown.player, tuple(sorted({first, second, first + second})))
    if thrown.speed == first == second:
        return MoveAwaited(thrown.player, tuple(range(1, len(game.edition.squares) + 1)))
    return None


def destinations(game: Game, offer: MoveAwaited) -> dict[int, int]:
    """For each square on offer, the steps that lead there."""
    start, lap = game.players[offer.player].position, len(game.edition.squares)
    return {(start + steps) % lap: steps for steps in offer.choices}


@decides(MoveTo, "full")
def move_to(game: Game, player: Player, square: int) -> Events:
    awaited = game.awaited
    if not isinstance(awaited, MoveAwaited) or awaited.player != player.name:
        raise out_of_order(game)
    steps = destinations(game, awaited).get(game.square(square).square)
    if steps is None:
        raise Forbidden.OUT_OF_REACH(square=square)
    yield from move(game, player, steps)


def extra_move(game: Game, player: Player) -> Events:
    """On to the next unowned deed, or failing that to the next where rent is due."""
    lap = len(game.edition.squares)
    ahead = [game.deeds.get((player.position + steps) % lap) for steps in range(1, lap)]
    for wanted in ("unowned", None):
        for steps, deed in enumerate(ahead, 1):
            if deed and why_no_rent(game, player, deed) == wanted:
                yield ExtraMove(player.name, deed.square)
                yield from move(game, player, steps)
                return
    yield ExtraMove(player.name, None)
