"""A game that is entered in memory, at the pace of a table, and then put into a store."""

from datetime import UTC, datetime, timedelta
from random import Random

from api.services.new_games import load_new_game
from domain.commands import BANKER, Command
from domain.lobby.creation import Create, create
from domain.plain import Json
from domain.play.action import Action
from domain.play.asking import ANY_RANDOMNESS
from domain.play.timeline import Timeline
from domain.randomness import Randomness
from ledger.access.groups import Group
from ledger.clock import stamp
from ledger.ledger import Ledger, Opened, new_game_id
from ledger.mapper import encode_game

PLAYERS = ["Ann", "Bob", "Carla", "Dimitar"]
AN_EVENING = datetime(2025, 1, 4, 18, tzinfo=UTC)


class Recording:
    def __init__(
        self, seed: int, creation: Json | None = None, *, begins: datetime = AN_EVENING
    ) -> None:
        self._random = Random(f"table {seed}")
        self._clock = begins
        events = create(load_new_game({"players": PLAYERS, **(creation or {})}))
        self.timeline = Timeline(Action(1, Create(), BANKER, stamp(begins), None, events))

    def enter(self, command: Command, randomness: Randomness = ANY_RANDOMNESS) -> Action:
        self._clock += timedelta(seconds=self._random.randint(3, 15))
        events, after = self.timeline.decide(command, BANKER, randomness)
        action = Action(after.version, command, BANKER, stamp(self._clock), None, events)
        self.timeline.append_decided(action, after)
        return action

    def store_in(
        self, ledger: Ledger, token: str | None = None, group: Group | None = None
    ) -> Opened:
        return ledger.add_game(encode_game(new_game_id(), self.timeline.actions), token, group)
