"""When an action was entered, as a table remembers it: by the round and the time."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, tzinfo
from itertools import groupby
from typing import NamedTuple, TypeVar

from babel.dates import format_date, format_time

from api.i18n.voice import Moment
from domain.play.timeline import Timeline
from projections.rounds import rounds_by_action

T = TypeVar("T")

# With just the bank there are no rounds, and a heading covers this many minutes.
MINUTES_A_HEADING = 15


class Stretch(NamedTuple):
    """Actions that stand under one heading. `day` is blank for today."""

    round: int | None
    time: str
    day: str


class Moments:
    """Without a zone, times are in the server's."""

    def __init__(self, timeline: Timeline, language: str, zone: tzinfo | None) -> None:
        self._timeline = timeline
        self._language = language
        self._zone = zone
        self._rounds: Sequence[int | None] = ()

    def _round_of(self, number: int) -> int | None:
        if number >= len(self._rounds):
            self._rounds = rounds_by_action(self._timeline)
        return self._rounds[number]

    def _at(self, number: int) -> datetime:
        return datetime.fromisoformat(self._timeline.actions[number - 1].at).astimezone(self._zone)

    def of(self, number: int) -> Moment | None:
        """None for an action that the game does not have."""
        if not 1 <= number <= self._timeline.game.version:
            return None
        return Moment(self._round_of(number), self._time(self._at(number)))

    def _time(self, at: datetime) -> str:
        return format_time(at.time(), "short", locale=self._language)

    def stretches(self, items: Iterable[T], field: str) -> Iterator[tuple[Stretch, list[T]]]:
        """`field` is where an item has its action's number. A heading has its earliest time."""
        today = datetime.now(self._zone).date()
        for (day, round, _), found in groupby(items, lambda x: self._heading(getattr(x, field))):
            stretch = list(found)
            began = self._at(min(getattr(item, field) for item in stretch))
            shown = "" if day == today else format_date(day, locale=self._language)
            yield Stretch(round, self._time(began), shown), stretch

    def _heading(self, number: int) -> tuple[date, int | None, int]:
        at, round = self._at(number), self._round_of(number)
        return at.date(), round, 0 if round else (60 * at.hour + at.minute) // MINUTES_A_HEADING
