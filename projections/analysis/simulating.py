"""Many games from their start: how long they take, how many end, and who wins them."""

from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

import numpy

from domain.state.game import Game
from projections.analysis.estimates import SHARES
from projections.analysis.positions import usual_throws_in
from projections.playouts.effort import MOST_ROUNDS
from projections.playouts.laying_out import table_of
from projections.playouts.records import Records


@dataclass
class Figure:
    """A mean, with its standard error."""

    value: float
    error: float


@dataclass
class GroupFigures:
    """`wins` is how often the first to complete it went on to win, if anybody ever completed it."""

    group: str
    completed: Figure
    wins: Figure | None


@dataclass
class Simulation:
    """A game that has not `ended` after `most_rounds` goes to the highest net worth.

    `wins` counts games by seat, where a tie is shared. The first seat throws first.
    """

    games: int
    throws: int
    seconds: float
    most_rounds: int
    ended: Figure
    rounds: Figure
    median_rounds: int
    throws_a_game: Figure
    wins: list[float]
    win_shares: list[Figure]
    groups: list[GroupFigures]


class _Sums(NamedTuple):
    cases: float = 0
    total: float = 0
    squares: float = 0

    def plus(self, values: Records) -> "_Sums":
        values = values.astype(float)
        return _Sums(
            self.cases + len(values), self.total + values.sum(), self.squares + values @ values
        )

    @property
    def figure(self) -> Figure:
        mean = float(self.total / self.cases)
        return Figure(mean, sqrt(max(self.squares / self.cases - mean**2, 0) / self.cases))


class Simulator:
    """It is shown the outcomes of `table`, batch by batch. `lobby` is the game before its start."""

    def __init__(self, lobby: Game) -> None:
        minutes = lobby.rules.time_limit_minutes
        self.table = table = table_of(lobby, usual_throws_in(minutes) if minutes else None)
        table.turn = 0
        self._names = {
            number: str(lobby.deeds[table.members[group.start]].face.group)
            for number, group in enumerate(table.groups)
            if group.is_streets
        }
        self._sums = dict.fromkeys(("ended", "rounds", "throws"), _Sums())
        self._seats = [_Sums()] * table.seat_count
        self._completed = dict.fromkeys(self._names, _Sums())
        self._won_with = dict.fromkeys(self._names, _Sums())
        self._lengths = numpy.zeros(MOST_ROUNDS + 1, int)

    def count(self, outcomes: Records) -> None:
        # The round in which a game ends is counted too.
        rounds = numpy.minimum(outcomes["rounds"] + 1, MOST_ROUNDS)
        self._lengths += numpy.bincount(rounds, minlength=MOST_ROUNDS + 1)
        for name, sums in self._sums.items():
            self._sums[name] = sums.plus(rounds if name == "rounds" else outcomes[name])
        shares = SHARES[outcomes["winners"]]
        self._seats = [sums.plus(shares[:, seat]) for seat, sums in enumerate(self._seats)]
        for number in self._names:
            owners = outcomes["first_owners"][:, number]
            was_completed = owners >= 0
            self._completed[number] = self._completed[number].plus(was_completed)
            won = shares[was_completed, owners[was_completed]]
            self._won_with[number] = self._won_with[number].plus(won)

    def result(self, seconds: float) -> Simulation:
        games = int(self._lengths.sum())
        return Simulation(
            games=games,
            throws=int(self._sums["throws"].total),
            seconds=seconds,
            most_rounds=MOST_ROUNDS,
            ended=self._sums["ended"].figure,
            rounds=self._sums["rounds"].figure,
            median_rounds=int(numpy.searchsorted(self._lengths.cumsum(), games / 2)),
            throws_a_game=self._sums["throws"].figure,
            wins=[float(sums.total) for sums in self._seats],
            win_shares=[sums.figure for sums in self._seats],
            groups=[
                GroupFigures(
                    name, self._completed[number].figure, won.figure if won.cases else None
                )
                for (number, name), won in zip(
                    self._names.items(), self._won_with.values(), strict=True
                )
            ],
        )
