"""A projection: a fold over a game's actions, which knows how far it has got."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile
from typing import Self
from weakref import WeakKeyDictionary

from domain.lobby.creation import GameCreated
from domain.play.action import Action
from domain.play.timeline import Timeline


class Projection(ABC):
    """A subclass says how it starts, and what an action does to it."""

    def __init__(self) -> None:
        # The version of the game that it reflects, and the newest action that it has applied.
        self.position = 0
        self._applied = 0
        self._lock = threading.Lock()

    @abstractmethod
    def start(self, created: GameCreated) -> None:
        """Begin with nothing, whatever it held before."""

    @abstractmethod
    def apply(self, action: Action) -> None: ...

    def catch_up(self, timeline: Timeline, version: int) -> None:
        """If what it has applied was taken back, it meets the first action again, and restarts."""
        applied = self._applied
        news = list(takewhile(lambda each: each.number != applied, self.wanted(timeline, version)))
        # Should an action fail halfway, the next reader starts again.
        self.position = self._applied = 0
        for action in reversed(news):
            if action.number == 1:
                self.start(timeline.created)
            self.apply(action)
            applied = action.number
        self.position, self._applied = version, applied

    def wanted(self, timeline: Timeline, version: int) -> Iterator[Action]:
        """The actions that it is made of, newest first."""
        return timeline.standing(version)

    @classmethod
    def rebuilt(cls, timeline: Timeline, version: int) -> Self:
        projection = cls()
        projection.catch_up(timeline, version)
        return projection

    @classmethod
    @contextmanager
    def of(cls, timeline: Timeline, version: int) -> Iterator[Self]:
        """The one that is kept for this game, caught up. Copy what you need inside the block."""
        kept = _KEPT.setdefault(timeline, {}).setdefault(cls, cls())
        assert isinstance(kept, cls)
        with kept._lock:
            if version >= kept.position:
                kept.catch_up(timeline, version)
                yield kept
                return
        # A look at the past leaves it where it is.
        yield cls.rebuilt(timeline, version)


# They go with their timeline: when a game is let go, or its record is replaced.
_KEPT: WeakKeyDictionary[Timeline, dict[type[Projection], Projection]] = WeakKeyDictionary()
