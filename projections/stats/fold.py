"""One pass over a game, which any number of tallies can watch."""

from collections.abc import Sequence
from typing import cast

from domain.events import Event
from domain.lobby.creation import GameCreated
from domain.play.action import Action
from domain.play.timeline import Timeline
from domain.state.game import Game


class Tally:
    def before(self, game: Game, action: Action, event: Event) -> None:
        """`game` is the position just before the event."""

    def after(self, game: Game, action: Action) -> None:
        pass


def watch(timeline: Timeline, version: int, tallies: Sequence[Tally]) -> None:
    follow(timeline.story(version), tallies)


def follow(story: Sequence[Action], tallies: Sequence[Tally]) -> None:
    game = Game.empty(cast(GameCreated, story[0].events[0]))
    for action in story:
        if action.going_back:
            continue
        game.version = action.number
        for event in action.events:
            for tally in tallies:
                tally.before(game, action, event)
            event.apply(game)
        for tally in tallies:
            tally.after(game, action)
