"""A catch-up while it is being tapped in, and what has happened to the game meanwhile."""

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


class Move(NamedTuple):
    """Where a throw led, and on from there by a card. Or else where a token was put."""

    player: str
    squares: list[int]
    is_a_throw: bool


class Remainder(NamedTuple):
    """`differing` are the stops whose throw the ledger now has, but to another square."""

    draft: Draft
    differing: list[Tapped]


def moves_a_token(action: Action) -> bool:
    return any(isinstance(event, (DiceThrown, *ARRIVALS)) for event in action.events)


def meanwhile(timeline: Timeline, version: int, draft: Draft) -> Meanwhile | None:
    """The throws that came or went since the draft was begun. They may be the very same ones."""
    if draft.opened == version:
        return None
    entered = list(filter(moves_a_token, timeline.only_after(version, draft.opened)))
    taken_back = list(filter(moves_a_token, timeline.only_after(draft.opened, version)))
    return Meanwhile(entered, taken_back) if entered or taken_back else None


def still_missing(draft: Draft, entered: list[Action], version: int) -> Remainder:
    """A throw that ended on none of its player's stops counts as their first."""
    stops, differing = list(draft.stops), []
    for move in _moves(entered):
        own = [stop for stop in stops if stop.player == move.player]
        reached = (next((x for x in own if x.square == at), None) for at in set(move.squares))
        covered = [stop for stop in reached if stop]
        if not covered and move.is_a_throw:
            covered = own[:1]
            differing += covered
        for stop in covered:
            stops.remove(stop)
    return Remainder(draft._replace(opened=version, stops=tuple(stops)), differing)


def _moves(newest_first: list[Action]) -> list[Move]:
    moves: list[Move] = []
    # A throw's move may come in a later action, after a choice or once a fine is paid.
    thrower = None
    for event in (event for action in reversed(newest_first) for event in action.events):
        if isinstance(event, DiceThrown) and event.purpose != "rent":
            thrower = event.player
        elif isinstance(event, ARRIVALS):
            follows_dice = isinstance(event, TokenMoved) and event.player == thrower
            is_a_throw = follows_dice or isinstance(event, TokenStopped)
            if is_a_throw or not moves or moves[-1].player != event.player:
                moves.append(Move(event.player, [], is_a_throw))
            moves[-1].squares.append(event.square)
            if event.player == thrower:
                thrower = None
    return moves
