"""A projection: a fold over a game's actions, which knows how far it has got."""

import threading
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile
from typing import Any, ClassVar, Self
from weakref import WeakKeyDictionary

from domain.lobby.creation import GameCreated
from domain.play.action import Action
from domain.play.timeline import Timeline


class Projection(ABC):
    """A subclass says how it starts, and what an action does to it."""

    # For how many games one is kept. The others are rebuilt when they are next read.
    most_kept: ClassVar[int] = 1000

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
        kept = cls._kept_for(timeline)
        with kept._lock:
            if version >= kept.position:
                kept.catch_up(timeline, version)
                yield kept
                return
        # A look at the past leaves it where it is.
        yield cls.rebuilt(timeline, version)

    @classmethod
    def _kept_for(cls, timeline: Timeline) -> Self:
        with _KEEPING:
            by_game = _KEPT[cls]
            kept: Self = by_game.pop(timeline, None) or cls()
            by_game[timeline] = kept
            if len(by_game) > cls.most_kept:
                del by_game[next(iter(by_game))]
        return kept


class OfEveryAction(Projection):
    """The undone actions stay in it, so going back never makes it start again."""

    def wanted(self, timeline: Timeline, version: int) -> Iterator[Action]:
        return (timeline.actions[number - 1] for number in range(version, 0, -1))


# The longest unread first. They go with their timeline, when a game is let go or replaced.
_KEPT: dict[type, WeakKeyDictionary[Timeline, Any]] = defaultdict(WeakKeyDictionary)
_KEEPING = threading.Lock()
