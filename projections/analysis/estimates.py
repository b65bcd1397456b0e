"""Chances from play-outs, with errors that stay right when estimates are added or compared."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import blake2b
from zlib import crc32

import numpy
from numpy.typing import NDArray

from domain.limits import MAX_PLAYERS
from projections.analysis.positions import Position
from projections.playouts.effort import PLAY_OUTS
from projections.playouts.engine import Engine
from projections.playouts.laying_out import table_of
from projections.playouts.records import Records, packed
from projections.playouts.table import Table

BySeat = NDArray[numpy.float64]

RESULT = numpy.dtype([("winners", numpy.uint8), ("ended", numpy.bool_)])
# Three times as many at worst, since a comparison can add to a position's play-outs.
KEPT_PLAY_OUTS = 3_000_000
DIGITS = 9

# For each set of winners, as one bit a seat, every seat's share of the win.
_BITS = (numpy.arange(1 << MAX_PLAYERS)[:, None] >> numpy.arange(MAX_PLAYERS)) & 1
SHARES = _BITS / numpy.maximum(_BITS.sum(axis=1, keepdims=True), 1)


@dataclass(frozen=True)
class Estimate:
    """`deviations` has a row for each play-out: how far it pulls each seat's mean.

    Play-outs of one number share their dice wherever they share a seed, so their rows are added
    before they are squared, and what they have in common cancels.
    """

    means: BySeat
    deviations: BySeat

    @classmethod
    def of(cls, winners: NDArray[numpy.uint8]) -> "Estimate":
        shares = SHARES[winners]
        means = shares.mean(axis=0)
        return cls(means, (shares - means) / len(winners))

    @classmethod
    def zero(cls) -> "Estimate":
        return cls(numpy.zeros(MAX_PLAYERS), numpy.zeros((0, MAX_PLAYERS)))

    def __add__(self, other: "Estimate") -> "Estimate":
        shorter, longer = sorted((self.deviations, other.deviations), key=len)
        deviations = longer.copy()
        deviations[: len(shorter)] += shorter
        return Estimate(self.means + other.means, deviations)

    def __sub__(self, other: "Estimate") -> "Estimate":
        return self + Estimate(-other.means, -other.deviations)

    def reseated(self, sources: Sequence[int | None]) -> "Estimate":
        """Each seat gets the figures of the seat that is named for it, and the others zero."""
        moves = numpy.zeros((MAX_PLAYERS, MAX_PLAYERS))
        for seat, source in enumerate(sources):
            if source is not None:
                moves[source, seat] = 1
        return Estimate(self.means @ moves, self.deviations @ moves)

    def only_of(self, seats: Collection[int]) -> "Estimate":
        return self.reseated([seat if seat in seats else None for seat in range(MAX_PLAYERS)])

    @cached_property
    def errors(self) -> BySeat:
        return numpy.asarray(numpy.sqrt((self.deviations**2).sum(axis=0)))

    def mean(self, seat: int) -> float:
        return tidy(self.means[seat])

    def error(self, seat: int) -> float:
        return tidy(self.errors[seat])

    def error_between(self, seat: int, other: int) -> float:
        return float(numpy.linalg.norm(self.deviations[:, seat] - self.deviations[:, other]))


def tidy(figure: float) -> float:
    """Without the last digits' noise, or a minus on zero."""
    return round(float(figure), DIGITS) + 0.0


@dataclass(frozen=True)
class Start:
    """A position as the play-outs begin it."""

    table: Table

    @classmethod
    def of(cls, position: Position) -> "Start":
        return cls(table_of(*position))

    def throwing_at_once(self) -> "Start":
        return Start(replace(self.table, throws_at_once=True))

    @cached_property
    def digest(self) -> bytes:
        return blake2b(packed(self.table).tobytes(), digest_size=16).digest()

    @property
    def seed(self) -> int:
        """From what only the dice change, so that a choice is judged on the same dice."""
        return crc32(bytes(seat.position for seat in self.table.seats))


class Estimator:
    """It keeps its latest play-outs, so a game that has gone on is only worked out further."""

    def __init__(self, engine: Engine, play_outs: int | None = None) -> None:
        self.play_outs = play_outs or engine.usual_play_outs
        self._engine = engine
        # The longest unused first.
        self._kept: dict[tuple[bytes, int], Records] = {}
        self._most_kept = KEPT_PLAY_OUTS // max(self.play_outs, PLAY_OUTS)

    def chances(self, start: Start, count: int | None = None, seed: int | None = None) -> Estimate:
        played = self._played(start, start.seed if seed is None else seed, count or self.play_outs)
        return Estimate.of(played["winners"])

    def change(self, before: Start, after: Start, count: int | None = None) -> Estimate:
        """Both are played with the same dice."""
        if before.digest == after.digest:
            return Estimate.zero()
        return self.chances(after, count, before.seed) - self.chances(before, count)

    def reaches_horizon(self, start: Start, count: int | None = None) -> bool:
        return not self._played(start, start.seed, count or self.play_outs)["ended"].all()

    def _played(self, start: Start, seed: int, count: int) -> Records:
        key = start.digest, seed
        played = self._kept.pop(key, numpy.zeros(0, RESULT))
        if len(played) < count:
            outcomes = self._engine.play(start.table, seed, range(len(played), count))
            played = numpy.concatenate([played, outcomes[["winners", "ended"]].astype(RESULT)])
        self._kept[key] = played
        if len(self._kept) > self._most_kept:
            del self._kept[next(iter(self._kept))]
        return played[:count]
