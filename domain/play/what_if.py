"""The game as it would have gone with one action changed. Nothing is written."""

from dataclasses import replace
from typing import NamedTuple

from domain import commands as c
from domain.events import CardDrawn, DiceThrown, Event
from domain.play.action import Action, RecordedLuck
from domain.play.decide import decide
from domain.play.timeline import Timeline
from domain.refusals import Forbidden, Nonsense, Refusal
from domain.state.game import Game


class WhatIf(NamedTuple):
    """The changed action's events, and both games just before `stopped_at`, or at the end."""

    events: tuple[Event, ...]
    was: Game
    would_be: Game
    stopped_at: int | None
    obstacle: Refusal | None


def what_if(timeline: Timeline, number: int, instead: c.Command | None) -> WhatIf:
    now = timeline.game
    original = timeline.standing_action(number)
    if number == 1 or original.going_back:
        raise Forbidden.CANNOT_BE_REPLACED(number=number)
    if isinstance(instead, c.Undo | c.Rewind):
        raise Nonsense.NO_UNDO_INSTEAD()
    game = timeline.game_at(number - 1).copy()
    # Recorded throws and cards are named, whoever made them at the time.
    game.dice = "table"
    events: tuple[Event, ...] = ()
    if instead is not None:
        by = original.by if instead == original.command else c.BANKER
        events, game = decide(game, instead, by, RecordedLuck(original.events))
    for action in timeline.story(now.version):
        if action.number > number and not action.going_back:
            game.version = action.number - 1
            try:
                _, game = decide(
                    game, _with_luck_named(action), action.by, RecordedLuck(action.events)
                )
            except Refusal as obstacle:
                was = timeline.game_at(action.number - 1)
                return WhatIf(events, was, game, action.number, obstacle)
    return WhatIf(events, now, game, None, None)


def _with_luck_named(action: Action) -> c.Command:
    command = action.command
    for event in action.events:
        if isinstance(event, DiceThrown) and isinstance(command, c.Roll | c.PayRent):
            return replace(command, dice=event.dice, speed=event.speed)
        if isinstance(event, CardDrawn) and isinstance(command, c.DrawCard):
            return replace(command, card=event.card)
    return command
