"""The games that this process keeps in memory. Any of them can be opened again from the store."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from ledger.open_game import OpenGame

MAX_GAMES = 1000
# An event takes about 350 bytes, and 200 tables that are 600 actions in have this many.
MAX_EVENTS = 500_000
IDLE_SECONDS = 120


class Kept(NamedTuple):
    open_game: OpenGame
    used_at: float


class GameCache:
    def __init__(self, new: Callable[[str], OpenGame]) -> None:
        self._new = new
        # The longest unused first.
        self._kept: OrderedDict[str, Kept] = OrderedDict()
        self._lock = threading.Lock()
        self._chance = Random(0)

    def __len__(self) -> int:
        return len(self._kept)

    def use(self, game_id: str) -> OpenGame:
        with self._lock:
            open_game = self.peek(game_id) or self._new(game_id)
            self._kept[game_id] = Kept(open_game, time.monotonic())
            self._kept.move_to_end(game_id)
        return open_game

    def peek(self, game_id: str) -> OpenGame | None:
        kept = self._kept.get(game_id)
        return kept.open_game if kept else None

    def forget(self, game_id: str) -> None:
        with self._lock:
            self._kept.pop(game_id, None)

    def make_room(self) -> None:
        with self._lock:
            events = sum(kept.open_game.length for kept in self._kept.values())
            while len(self) > 1 and (len(self) > MAX_GAMES or events > MAX_EVENTS):
                events -= self._kept.pop(self._least_needed()).open_game.length

    def _least_needed(self) -> str:
        """Among tables that act in turn the longest unused is needed next, so chance decides."""
        *others, _ = self._kept
        is_idle = time.monotonic() - self._kept[others[0]].used_at > IDLE_SECONDS
        return others[0] if is_idle else self._chance.choice(others)
