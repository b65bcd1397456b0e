"""What the analysis is asked about: a position, or the course of a game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile
from typing import NamedTuple

from domain.bank.bank_mode import ClaimSalary, GoToJail, LeaveJail, PayRent, TakePot
from domain.bank.cards import DrawCard
from domain.bank.deeds import Buy
from domain.bank.ending import GameEnded
from domain.bank.taxes import PayTax
from domain.commands import Command
from domain.editions.switches import Mode
from domain.events import Event
from domain.limits import MIN_PLAYERS
from domain.lobby.starting import GameStarted
from domain.play.action import Action
from domain.play.clock import time_played
from domain.play.timeline import Timeline
from domain.referee.catching_up import CatchUp
from domain.referee.throws import Roll
from domain.refusals import Forbidden
from domain.state.game import Game
from projections.analysis.answers import LeftOut
from projections.rounds import rounds_by_action

MOST_ACTIONS = 4800
# A table's pace is taken from its latest actions, together with a few throws at the usual pace.
PACE_LOOKS_BACK = 100
USUAL_THROWS, USUAL_SECONDS = 10, 20

BY_CHANCE = (Roll, DrawCard, CatchUp, ClaimSalary, PayRent, TakePot, GoToJail, LeaveJail)


class Position(NamedTuple):
    """`throws_left` is what a time limit leaves at the table's pace."""

    game: Game
    throws_left: int | None = None

    @property
    def left_out(self) -> list[LeftOut]:
        game = self.game
        if game.status == "ended":
            return []
        applies: dict[LeftOut, object] = {
            "card_order": True,
            "building_auctions": not game.rules.unlimited_buildings,
            "tokens": game.mode == "bank",
            "clock": self.throws_left is not None,
            "open_offers": game.offers,
            "open_disputes": game.disputes or game.proposal,
            "new_side_deals": game.rules.side_deals,
        }
        return [name for name, does in applies.items() if does]


class Turn(NamedTuple):
    """An action that stands, in its round, and what the clock left after it."""

    action: Action
    round: int | None
    throws_left: int | None


class Course(NamedTuple):
    """`start` is the position after the first of the turns."""

    version: int
    start: Game
    turns: list[Turn]
    is_whole: bool

    def positions(self) -> Iterator[Position]:
        game = self.start
        yield Position(game, self.turns[0].throws_left)
        for action, _, throws_left in self.turns[1:]:
            game = _after(game, action.number, action.events, is_played_on=_by_banker(action))
            yield Position(game, throws_left)


def is_by_chance(command: Command, mode: Mode) -> bool:
    """With just the bank, a purchase at its price or a tax is how a throw is reported."""
    is_a_landing = isinstance(command, PayTax) or (isinstance(command, Buy) and not command.amount)
    return isinstance(command, BY_CHANCE) or (mode == "bank" and is_a_landing)


def usual_throws_in(minutes: int) -> int:
    return minutes * 60 // USUAL_SECONDS


def shows_chances(game: Game) -> bool:
    """To the whole table."""
    return game.status == "ended" or game.rules.show_chances


def was_ended_early(game: Game) -> bool:
    return game.ended_by in ("banker", "time")


def _by_banker(action: Action) -> bool:
    return any(isinstance(each, GameEnded) and each.cause == "banker" for each in action.events)


def _after(before: Game, number: int, events: Sequence[Event], *, is_played_on: bool) -> Game:
    """A game that is played on stays as it was just before its end."""
    game = before.copy()
    game.version = number
    for event in takewhile(lambda x: not (is_played_on and isinstance(x, GameEnded)), events):
        event.apply(game)
    return game


def _throws_left(timeline: Timeline, version: int, game: Game) -> int | None:
    """As of the latest throw, so that thinking changes no chance."""
    if game.clock is None or game.time_up:
        return None
    set_by = game.clock.set_by_action
    recent = takewhile(lambda each: each.number > set_by, timeline.standing(version))
    thrown = (each.number for each in recent if _is_a_throw(each.command, game.mode))
    throws = list(islice(thrown, PACE_LOOKS_BACK))
    seconds_left, seconds = 60.0 * game.clock.minutes, float(USUAL_THROWS * USUAL_SECONDS)
    if throws:
        seconds_left -= time_played(timeline, set_by, throws[0]).total_seconds()
        seconds += time_played(timeline, throws[-1], throws[0]).total_seconds()
    return max(round(seconds_left * (USUAL_THROWS + max(len(throws) - 1, 0)) / seconds), 0)


def _is_a_throw(command: Command, mode: Mode) -> bool:
    return isinstance(command, Roll) if mode == "full" else is_by_chance(command, mode)


def _position(timeline: Timeline, version: int, game: Game, *, has_clock: bool) -> Position:
    if len(game.players) < MIN_PLAYERS:
        raise Forbidden.TOO_FEW_PLAYERS(limit=MIN_PLAYERS)
    if not has_clock:
        return Position(replace(game, clock=None, time_up=False))
    return Position(game, _throws_left(timeline, version, game))


def position_at(timeline: Timeline, version: int) -> Position:
    """A game that was ended early is taken up again, to see who would have won."""
    game = ended = timeline.game_at(version)
    if was_ended_early(ended):
        ending = next(timeline.standing(version))
        before = timeline.game_at(timeline.built_on(ending))
        game = _after(before, version, ending.events, is_played_on=True)
    return _position(timeline, version, game, has_clock=ended.ended_by != "time")


def position_after(
    timeline: Timeline, before: Game, events: Sequence[Event], after: Game
) -> Position:
    """Of an action that was decided and not stored."""
    game = after
    if was_ended_early(after) and before.status == "playing":
        game = _after(before, after.version, events, is_played_on=True)
    if game.clock and game.clock.set_by_action > before.version:
        return Position(game, usual_throws_in(game.clock.minutes))
    return _position(timeline, before.version, game, has_clock=after.ended_by != "time")


def course_of(timeline: Timeline, version: int) -> Course:
    """From the start of play, or else its last MOST_ACTIONS actions."""
    actions: list[Action] = []
    is_whole = False
    for action in timeline.standing(version):
        if not action.going_back:
            actions.append(action)
        is_whole = any(isinstance(event, GameStarted) for event in action.events)
        if is_whole or len(actions) == MOST_ACTIONS:
            break
    else:
        raise Forbidden.NOT_STARTED()
    actions.reverse()
    rounds, start = rounds_by_action(timeline), timeline.game_at(actions[0].number)
    game, turns = start.copy(), list[Turn]()
    for action in actions:
        if turns:
            game.version = action.number
            for event in action.events:
                event.apply(game)
        turns.append(
            Turn(action, rounds[action.number], _throws_left(timeline, action.number, game))
        )
    return Course(version, start, turns, is_whole)
