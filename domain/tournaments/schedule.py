"""A tournament at one moment. A player is their number in `names`, from 0."""

from dataclasses import dataclass, field

from domain.text import name_key
from domain.tournaments.clock import RoundClock
from domain.tournaments.draw import by_standings, draw
from domain.tournaments.mixing import Tables
from domain.tournaments.plan import Plan
from domain.tournaments.refusals import NotNow, Unfit
from domain.tournaments.results import Finish


@dataclass
class Round:
    """`ranking` is the standings that it was seated by. `games` has one id for each table."""

    number: int
    tables: Tables
    ranking: list[int]
    games: list[str] = field(default_factory=list)
    started_at: str | None = None
    clock: RoundClock = field(default_factory=RoundClock)
    typed_results: dict[int, list[Finish]] = field(default_factory=dict)

    def table(self, number: int) -> list[int]:
        if not 1 <= number <= len(self.tables):
            raise Unfit.UNKNOWN_TABLE(number=number)
        return self.tables[number - 1]

    def game_at(self, table: int) -> str:
        self.table(table)
        return self.games[table - 1]

    @property
    def games_that_count(self) -> list[str]:
        return [game for table, game in enumerate(self.games, 1) if table not in self.typed_results]

    def table_of(self, player: int) -> int | None:
        return next((x for x, table in enumerate(self.tables, 1) if player in table), None)


@dataclass
class Schedule:
    """`rounds` are those that are seated, and the first `begun` of them have begun."""

    plan: Plan
    seed: int
    names: list[str]
    dropped: set[int] = field(default_factory=set)
    rounds: list[Round] = field(default_factory=list)
    begun: int = 0

    @property
    def present(self) -> list[int]:
        return [player for player in range(len(self.names)) if player not in self.dropped]

    @property
    def played(self) -> list[Round]:
        return self.rounds[: self.begun]

    @property
    def current(self) -> Round | None:
        return self.rounds[self.begun - 1] if self.begun else None

    @property
    def upcoming(self) -> Round | None:
        return self.rounds[self.begun] if len(self.rounds) > self.begun else None

    def find(self, name: str) -> int | None:
        key = name_key(name)
        return next((x for x, each in enumerate(self.names) if name_key(each) == key), None)

    def player(self, name: str) -> int:
        player = self.find(name)
        if player is None:
            raise Unfit.UNKNOWN_ENTRANT(name=name)
        return player

    @property
    def have_sat(self) -> set[int]:
        return {player for each in self.played for table in each.tables for player in table}

    def need_round(self, number: int) -> None:
        if not 1 <= number <= self.plan.last_round:
            raise Unfit.UNKNOWN_ROUND(number=number)

    def begun_round(self, number: int) -> Round:
        self.need_round(number)
        if number > self.begun:
            raise NotNow.ROUND_NOT_BEGUN()
        return self.rounds[number - 1]

    def current_round(self, number: int) -> Round:
        found = self.begun_round(number)
        if number < self.begun:
            raise NotNow.ROUND_IS_OVER()
        return found

    def need_next(self, number: int) -> None:
        self.need_round(number)
        if number <= self.begun:
            raise NotNow.ROUND_BEGUN()
        if number > self.begun + 1:
            raise NotNow.ROUND_NOT_NEXT()

    def need_fit_for(self, plan: Plan) -> None:
        was = self.plan
        is_same_final = (plan.rounds, plan.final_size) == (was.rounds, was.final_size)
        is_fit = is_same_final if was.is_final(self.begun) else plan.rounds >= self.begun
        if not is_fit or (self.begun and plan.table_size != was.table_size):
            raise NotNow.PLAN_IS_PLAYED()

    def drawn_anew(self) -> list[Tables]:
        """All the rounds that go by the draw and have not begun."""
        plan, left = self.plan, range(self.begun + 1, self.plan.rounds + 1)
        count = sum(map(plan.is_drawn, left))
        played = [each.tables for each in self.played]
        return draw(self.present, plan.table_size, count, played, self.seed)

    def seated_by(self, ranking: list[int], number: int) -> Tables:
        """In the final, the best starts."""
        if self.plan.is_final(number):
            return [ranking[: self.plan.final_size]]
        played = [each.tables for each in self.rounds[: number - 1]]
        return by_standings(ranking, self.plan.table_size, played)
