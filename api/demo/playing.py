"""Bots at play, in memory, and putting their game into a store."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from random import Random

from api.demo.bots import Bots
from api.services.new_games import load_new_game
from domain.commands import BANKER, Command
from domain.lobby.creation import Create, create
from domain.plain import Json
from domain.play.action import Action
from domain.play.timeline import Timeline
from domain.state.game import Game
from ledger.access.groups import Group
from ledger.clock import stamp
from ledger.ledger import Ledger, Opened, new_game_id
from ledger.mapper import encode_game

PLAYERS = ["Ann", "Bob", "Carla", "Dimitar"]
AN_EVENING = datetime(2025, 1, 4, 18, tzinfo=UTC)


class BotGame:
    def __init__(
        self, seed: int, creation: Json | None = None, *, begins: datetime = AN_EVENING
    ) -> None:
        self.bots = Bots(seed)
        self._random = Random(f"table {seed}")
        self._clock = begins
        events = create(load_new_game({"players": PLAYERS, **(creation or {})}))
        self.timeline = Timeline(Action(1, Create(), BANKER, stamp(begins), None, events))

    def enter(self, command: Command) -> Action:
        self._clock += timedelta(seconds=self._random.randint(3, 15))
        events, after = self.timeline.decide(command, BANKER, self.bots.randomness)
        action = Action(after.version, command, BANKER, stamp(self._clock), None, events)
        self.timeline.append_decided(action, after)
        return action

    def steps(self, cap: int) -> Iterator[Action]:
        """Play until there is a winner, or the game has `cap` actions."""
        while (game := self.timeline.game).status != "ended" and game.version < cap:
            yield self.enter(self._next_command(game))

    def _next_command(self, game: Game) -> Command:
        return self.bots.choose(game)

    def play(self, cap: int) -> Timeline:
        for _ in self.steps(cap):
            pass
        return self.timeline

    def store_in(
        self, ledger: Ledger, token: str | None = None, group: Group | None = None
    ) -> Opened:
        return ledger.add_game(encode_game(new_game_id(), self.timeline.actions), token, group)
