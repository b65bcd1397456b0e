"""Every throw of a game, and where it led."""

from dataclasses import dataclass

from domain.bank.bank_mode import LandingReported
from domain.bank.dice import DiceThrown
from domain.bank.jail import Jailed
from domain.events import Event
from domain.play.action import Action
from domain.referee.catching_up import TokenStopped
from domain.referee.movement import TokenMoved
from domain.state.game import Game
from projections.tallies import Tally


@dataclass
class Throw:
    """`thrown` is None for one that was caught up on.

    The dice took the token from `start` to `reached`, and after any card it stood on `end`.
    """

    action: Action
    player: str
    thrown: DiceThrown | None
    start: int | None
    reached: int | None = None
    end: int | None = None
    jailed: bool = False


class Throws(Tally):
    def __init__(self) -> None:
        self.all: list[Throw] = []
        # The newest that can move a token. A choice, a fine or a card may come actions later.
        self._moving: Throw | None = None
        self._reported: int | None = None

    def before(self, game: Game, action: Action, event: Event) -> None:
        moving = self._moving
        match event:
            case LandingReported():
                self._reported = event.square
            case DiceThrown(player=player):
                start = game.players[player].position if game.mode == "full" else self._reported
                self.all.append(Throw(action, player, event, start))
                if event.purpose != "rent":
                    self._moving = self.all[-1]
            case TokenStopped(player=player):
                start = game.players[player].position
                self._moving = Throw(action, player, None, start, end=event.square)
                self.all.append(self._moving)
            case TokenMoved() if moving:
                if moving.end is None:
                    moving.reached = event.square
                moving.end = event.square
            case Jailed() if moving and game.mode == "full":
                moving.end, moving.jailed = event.square, True
