"""A catch-up while it is being tapped in, and what has happened to the game meanwhile."""

from collections import Counter
from typing import Any, NamedTuple

from api.services.mending.proposals import Tapped
from domain.bank.dice import DiceThrown
from domain.play.action import Action
from domain.play.timeline import Timeline
from domain.referee.catching_up import TokenStopped
from domain.referee.movement import PlayerPlaced, TokenMoved

ARRIVALS = (TokenMoved, TokenStopped, PlayerPlaced)


class Draft(NamedTuple):
    """`opened` was the newest action at its first stop. `mover` and `turn` override the order."""

    opened: int
    stops: tuple[Tapped, ...] = ()
    mover: str | None = None
    turn: str | None = None

    def with_stop(self, player: str, square: int) -> "Draft":
        return self._replace(stops=(*self.stops, Tapped(player, square)), mover=None)

    def without(self, at: int) -> "Draft":
        """Whoever takes the last stop off is about to tap it again, for the same player."""
        mover = self.stops[at].player if at == len(self.stops) - 1 else self.mover
        return self._replace(stops=self.stops[:at] + self.stops[at + 1 :], mover=mover)

    def changed(self, at: int, **changes: Any) -> "Draft":
        stop = self.stops[at]._replace(**changes)
        return self._replace(stops=(*self.stops[:at], stop, *self.stops[at + 1 :]))


class Meanwhile(NamedTuple):
    entered: list[Action]
    taken_back: list[Action]


def moves_a_token(action: Action) -> bool:
    return any(isinstance(event, (DiceThrown, *ARRIVALS)) for event in action.events)


def meanwhile(timeline: Timeline, version: int, draft: Draft) -> Meanwhile | None:
    """The throws that came or went since the draft was begun. They may be the very same ones."""
    if draft.opened == version:
        return None
    entered = list(filter(moves_a_token, timeline.only_after(version, draft.opened)))
    taken_back = list(filter(moves_a_token, timeline.only_after(draft.opened, version)))
    return Meanwhile(entered, taken_back) if entered or taken_back else None


def still_missing(draft: Draft, entered: list[Action], version: int) -> Draft:
    events = (event for action in entered for event in action.events)
    arrived = Counter((each.player, each.square) for each in events if isinstance(each, ARRIVALS))
    missing = []
    for stop in draft.stops:
        if arrived[stop.player, stop.square]:
            arrived[stop.player, stop.square] -= 1
        else:
            missing.append(stop)
    return draft._replace(opened=version, stops=tuple(missing))
