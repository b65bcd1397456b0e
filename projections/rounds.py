"""The round in which each action was entered. People know a moment by that, not by its number."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.events import Event
from domain.lobby.creation import GameCreated
from domain.lobby.seating import PlayerSeated, PlayerUnseated, SeatsReordered
from domain.lobby.starting import GameStarted
from domain.play.action import Action
from domain.play.timeline import Timeline
from domain.referee.catching_up import TokenStopped
from domain.referee.flow import TurnPassed, begins_a_round
from domain.referee.modes import ModeChanged
from domain.rulings.corrections import Corrected
from domain.rulings.resuming import TurnResumed
from projections.projection import OfEveryAction


class Circle(NamedTuple):
    """How far the turn has gone round the table. With just the bank it is nobody's."""

    seats: tuple[str, ...] = ()
    first: str | None = None
    turn: str | None = None
    rounds_begun: int = 0

    @property
    def round(self) -> int | None:
        return self.rounds_begun if self.turn else None

    def after(self, event: Event, *, is_ruling: bool) -> "Circle":
        match event:
            case TurnPassed(player=player) | TokenStopped(player=player) if not is_ruling:
                begins = not self.turn or begins_a_round(self.seats, self.first, self.turn, player)
                return self._replace(turn=player, rounds_begun=self.rounds_begun + begins)
            case TurnPassed(player=player) | TurnResumed(player=player):
                return self._replace(turn=player)
            case PlayerSeated(player=player):
                return self._replace(seats=(*self.seats, player))
            case PlayerUnseated(player=player):
                return self._replace(seats=tuple(name for name in self.seats if name != player))
            case SeatsReordered(order=order):
                return self._replace(seats=order)
            case GameStarted(first=first):
                return self._replace(first=first)
            case ModeChanged():
                return self._replace(turn=None)
        return self


class Rounds(OfEveryAction):
    """Its lists go by action number, and only grow."""

    def start(self, created: GameCreated) -> None:
        self.after = [Circle()]
        self.entered_in: list[int | None] = [None]

    def apply(self, action: Action) -> None:
        before = circle = self.after[action.going_back.back_to if action.going_back else -1]
        is_ruling = any(isinstance(event, Corrected) for event in action.events)
        for event in action.events:
            circle = circle.after(event, is_ruling=is_ruling)
        self.after.append(circle)
        self.entered_in.append(before.round or circle.round)


def rounds_by_action(timeline: Timeline) -> Sequence[int | None]:
    with Rounds.of(timeline, timeline.game.version) as rounds:
        return rounds.entered_in


def round_after(timeline: Timeline, number: int) -> int | None:
    with Rounds.of(timeline, timeline.game.version) as rounds:
        return rounds.after[number].round
