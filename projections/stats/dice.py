"""Each player's dice against fair ones, their time in jail, and how long their turns took."""

from collections import defaultdict
from copy import deepcopy
from dataclasses import dataclass, field
from math import erfc, exp, pi, sqrt
from statistics import median
from typing import Literal

from domain.bank.dice import DiceThrown
from domain.bank.jail import Jailed
from domain.events import Event
from domain.play.action import Action
from domain.play.clock import time_played
from domain.play.timeline import Timeline
from domain.referee.catching_up import TokenStopped
from domain.referee.flow import TurnPassed
from domain.state.game import Game
from projections.tallies import Tally

FEWEST_THROWS = 30
FALSE_ALARMS = 0.05


@dataclass
class DiceRecord:
    throws: int = 0
    faces: list[int] = field(default_factory=lambda: [0] * 6)
    doubles: int = 0
    throws_in_jail: int = 0
    seconds_a_turn: float | None = None
    p_value: float | None = None
    verdict: Literal["too_few", "fair", "unusual"] = "too_few"


class DiceTally(Tally):
    def __init__(self) -> None:
        self._records: dict[str, DiceRecord] = defaultdict(DiceRecord)
        # The actions with which each turn began and ended.
        self._turns: dict[str, list[tuple[int, int]]] = defaultdict(list)
        self._turn_began = 0
        self.missed: dict[str, int] = defaultdict(int)
        self.throws = 0
        self.jailings: dict[str, int] = defaultdict(int)

    def before(self, game: Game, action: Action, event: Event) -> None:
        self.throws += isinstance(event, DiceThrown) and event.purpose != "rent"
        if isinstance(event, DiceThrown) and game.mode == "full":
            record = self._records[event.player]
            record.throws += 1
            record.doubles += event.dice[0] == event.dice[1]
            record.throws_in_jail += event.purpose == "jail"
            for face in event.dice:
                record.faces[face - 1] += 1
        elif isinstance(event, Jailed):
            self.jailings[event.player] += 1
        elif isinstance(event, TokenStopped):
            self.missed[event.player] += 1
            self._turn_began = 0
        elif isinstance(event, TurnPassed):
            if game.turn and self._turn_began:
                self._turns[game.turn].append((self._turn_began, action.number))
            self._turn_began = action.number

    def records(self, timeline: Timeline, names: list[str]) -> dict[str, DiceRecord]:
        records = {name: deepcopy(self._records[name]) for name in names}
        for name, record in records.items():
            # The median, so that a break for dinner is nobody's slow turn.
            took = [time_played(timeline, *turn).total_seconds() for turn in self._turns[name]]
            record.seconds_a_turn = median(took) if took else None
        judge(list(records.values()))
        return records


def judge(records: list[DiceRecord]) -> None:
    """Pearson's test on the six faces. The players share one allowance of false alarms."""
    tested = [record for record in records if record.throws >= FEWEST_THROWS]
    for record in tested:
        fair = sum(record.faces) / 6
        statistic = sum((count - fair) ** 2 / fair for count in record.faces)
        record.p_value = chance_of_at_least(statistic)
        record.verdict = "unusual" if record.p_value < FALSE_ALARMS / len(tested) else "fair"


def chance_of_at_least(statistic: float) -> float:
    """The tail of chi-squared with five degrees of freedom, in closed form."""
    series = sqrt(2 * statistic / pi) * (1 + statistic / 3)
    return min(erfc(sqrt(statistic / 2)) + exp(-statistic / 2) * series, 1.0)
