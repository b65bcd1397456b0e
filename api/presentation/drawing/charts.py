"""The geometry of a line chart. It is drawn small, so that its text is readable on a phone."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple, TypeVar

from projections.stats.fortunes import thinned

WIDTH, HEIGHT = 360, 220
# The tokens stand to the right of the lines, and the pins above them.
LEFT, RIGHT, TOP = 52, 334, 10
AXIS_ROOM, PIN_ROOM = 24, 20
TOKEN, TOKEN_GAP = 13, 17
PIN = 15
TICKS = 5
STRIPS = 40

Key = TypeVar("Key")
Spot = tuple[float, float]


class Label(NamedTuple):
    """It is drawn at `spot`, clear of the others, and tied to its `anchor`."""

    spot: Spot
    anchor: Spot


@dataclass
class LineChart:
    """`rows` has, for each place along the bottom, the value of every line that exists there.

    The axis covers `reach` too. `ends` cuts lines short at a place, and `pinned` places get
    a number above the lines.
    """

    places: Sequence[int]
    rows: Sequence[Mapping[str, float]]
    reach: Sequence[float] = ()
    ends: Mapping[str, int] = field(default_factory=dict)
    pinned: Sequence[int] = ()
    height: int = HEIGHT

    def __post_init__(self) -> None:
        values = [*(value for row in self.rows for value in row.values()), *self.reach] or [0]
        low, high = min(values), max(values)
        step = _round_step((high - low) / TICKS)
        first, last = int(low // step), int(-(-high // step))
        self.ticks = [step * number for number in range(first, max(last, first + 1) + 1)]
        self.top = TOP + (PIN_ROOM if self.pinned else 0)
        self.bottom = self.height - AXIS_ROOM

    def x(self, place: int) -> float:
        first, last = self.places[0], self.places[-1]
        return round(LEFT + (RIGHT - LEFT) * (place - first) / max(last - first, 1), 1)

    def y(self, value: float) -> float:
        low, high = self.ticks[0], self.ticks[-1]
        return round(self.bottom - (self.bottom - self.top) * (value - low) / (high - low), 1)

    def points(self, name: str) -> list[Spot]:
        end = self.ends.get(name, self.places[-1])
        return [
            (self.x(place), self.y(row[name]))
            for place, row in zip(self.places, self.rows, strict=True)
            if name in row and place <= end
        ]

    def path(self, name: str) -> str:
        return " ".join(f"{x},{y}" for x, y in self.points(name))

    def band(self, spreads: Sequence[float]) -> str:
        """The outline of what lies within these distances of zero."""
        upper = [
            (self.x(place), spread) for place, spread in zip(self.places, spreads, strict=True)
        ]
        outline = [*upper, *((x, -spread) for x, spread in reversed(upper))]
        return " ".join(f"{x},{self.y(value)}" for x, value in outline)

    def tokens(self, names: Iterable[str]) -> dict[str, Label]:
        """One at the end of each line: in the margin, unless the line stops early."""
        tips = {name: points[-1] for name in names if (points := self.points(name))}
        last = self.x(self.places[-1])
        heights = {name: y for name, (x, y) in tips.items() if x == last}
        early = {name: x for name, (x, _) in tips.items() if x < last}
        spots = {
            name: (last + TOKEN_GAP, y)
            for name, y in _apart(heights, TOKEN, self.top, self.bottom).items()
        }
        for name, x in _apart(early, TOKEN, LEFT, RIGHT).items():
            spots[name] = x, tips[name][1]
        return {name: Label(spot, tips[name]) for name, spot in spots.items()}

    @property
    def pins(self) -> dict[int, Label]:
        """By their index in `pinned`. Of more than fit in a row, some are left out."""
        shown = thinned(list(enumerate(self.pinned)), (RIGHT - LEFT) // PIN - 1)
        wanted = {index: self.x(place) for index, place in shown}
        return {
            index: Label((x, TOP), (wanted[index], self.top))
            for index, x in _apart(wanted, PIN, LEFT, RIGHT).items()
        }

    @property
    def labelled(self) -> list[int]:
        first, last = self.places[0], self.places[-1]
        step = _round_step((last - first) / TICKS)
        return list(range(-(-first // step) * step, last + 1, step))

    @property
    def evenly_spaced(self) -> list[int]:
        """From end to end, for places whose labels are not their own numbers."""
        first, last = self.places[0], self.places[-1]
        return [first + (last - first) * tick // (TICKS - 1) for tick in range(TICKS)]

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


def _apart(wanted: Mapping[Key, float], gap: float, low: float, high: float) -> dict[Key, float]:
    """In the same order and within the bounds, each at least `gap` from the next."""
    found: dict[Key, float] = {}
    for key in sorted(wanted, key=wanted.__getitem__):
        found[key] = max(wanted[key], low)
        low = found[key] + gap
    for key in reversed(found):
        found[key] = round(min(found[key], high), 1)
        high = found[key] - gap
    return found


def _round_step(least: float) -> int:
    steps = (digit * int(10**power) for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)
