"""The geometry of a line chart. It is drawn small, so that its text is readable on a phone."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count

WIDTH, HEIGHT = 360, 220
LEFT, RIGHT, TOP, BOTTOM = 52, 346, 16, 198
TICKS = 5
STRIPS = 40
MARKERS = 4


@dataclass
class LineChart:
    """`rows` has, for each place along the bottom, the value of every line that exists there."""

    places: Sequence[int]
    rows: Sequence[Mapping[str, float]]
    reach: Sequence[float] = ()

    def __post_init__(self) -> None:
        values = [*(value for row in self.rows for value in row.values()), *self.reach] or [0]
        low, high = min(values), max(values)
        step = _round_step((high - low) / TICKS)
        first, last = int(low // step), int(-(-high // step))
        self.ticks = [step * number for number in range(first, max(last, first + 1) + 1)]

    def x(self, place: int) -> float:
        first, last = self.places[0], self.places[-1]
        return round(LEFT + (RIGHT - LEFT) * (place - first) / max(last - first, 1), 1)

    def y(self, value: float) -> float:
        low, high = self.ticks[0], self.ticks[-1]
        return round(BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low), 1)

    def points(self, name: str) -> list[tuple[float, float]]:
        pairs = zip(self.places, self.rows, strict=True)
        return [(self.x(place), self.y(row[name])) for place, row in pairs if name in row]

    def path(self, name: str) -> str:
        return " ".join(f"{x},{y}" for x, y in self.points(name))

    def band(self, spreads: Sequence[float]) -> str:
        """The outline of what lies within these distances of zero."""
        upper = [
            (self.x(place), spread) for place, spread in zip(self.places, spreads, strict=True)
        ]
        outline = [*upper, *((x, -spread) for x, spread in reversed(upper))]
        return " ".join(f"{x},{self.y(value)}" for x, value in outline)

    def markers(self, name: str, line: int) -> list[tuple[float, float]]:
        """A few places for a line's own shape, staggered so that lines can be told apart."""
        points = self.points(name)
        stride = max(len(points) // MARKERS, 1)
        return [*points[stride * (line + 1) // 9 :: stride][:MARKERS], *points[-1:]]

    def at(self, place: int, name: str) -> tuple[float, float]:
        return self.x(place), self.y(self.rows[self.places.index(place)][name])

    @property
    def labelled(self) -> list[int]:
        first, last = self.places[0], self.places[-1]
        step = _round_step((last - first) / TICKS)
        return list(range(-(-first // step) * step, last + 1, step))

    @property
    def strips(self) -> list[tuple[float, float, int]]:
        """Upright strips to tap on: left edge, width, and the nearest place."""
        width = (RIGHT - LEFT) / STRIPS
        lefts = [LEFT + width * number for number in range(STRIPS)]
        return [(round(x, 1), round(width, 2), self._nearest(x + width / 2)) for x in lefts]

    def _nearest(self, x: float) -> int:
        after = bisect_left(self.places, x, key=self.x)
        around = self.places[max(after - 1, 0) : after + 1]
        return min(around, key=lambda place: abs(self.x(place) - x))


def _round_step(least: float) -> int:
    steps = (digit * int(10**power) for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)
