"""A tournament as the API gives it and the pages show it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Literal

from domain.play.clock import deadline, time_left
from domain.play.timeline import Timeline
from domain.tournaments.plan import Plan
from domain.tournaments.schedule import Round, Schedule
from ledger.clock import stamp
from ledger.tournaments.aggregate import Tournament
from projections.competitions import points
from projections.competitions import tournament as scoring
from projections.rounds import round_after
from projections.stats.places import leader_of
from projections.summary import Result


@dataclass
class Countdown:
    """A running clock has `ends_at`, a paused one `seconds_left`, and one with no limit neither."""

    ends_at: str | None = None
    paused: bool = False
    seconds_left: int | None = None


@dataclass
class TableScore:
    """The final earns no points."""

    name: str
    place: int
    net_worth: int
    points: float | None


@dataclass
class TableInPlay:
    """`round` is the game's own. A table that hides cash shows its leader to officials alone."""

    clock: Countdown
    time_up: bool
    round: int | None
    leader: str | None


@dataclass
class TournamentTable:
    """`players` are in the order of their turns. A challenge can outlast its game's ending.

    An `unplayed` table's time ran out with nothing entered, and a `lost` one's game is deleted or
    damaged. Both wait for a typed result.
    """

    number: int
    players: list[str]
    status: Literal["waiting", "playing", "ended", "typed", "unplayed", "lost"] = "waiting"
    game: str | None = None
    play: TableInPlay | None = None
    challenges: int = 0
    result: list[TableScore] = field(default_factory=list)


@dataclass
class TournamentRound:
    number: int
    is_final: bool
    status: Literal["waiting", "playing", "ended"]
    started_at: str | None
    clock: Countdown
    tables: list[TournamentTable]


@dataclass
class TournamentStanding:
    """`opponents` is their average points. `by_round` has null for a round with no result."""

    rank: int
    name: str
    points: float
    wins: float
    net_worth: int
    opponents: float
    games: int
    by_round: list[float | None]
    final_place: int | None
    dropped: bool


@dataclass
class OutdatedSeating:
    """Results have changed since this round was seated by the standings."""

    round: int
    is_final: bool
    has_begun: bool
    would_be_in: list[str]
    would_be_out: list[str]


@dataclass
class TournamentState:
    """`rounds` has those that are seated, and `final` is null until the cut is made.

    `next_round` is null while a table is playing, and after the last. `version` counts actions.
    """

    id: str
    name: str
    version: int
    status: Literal["waiting", "playing", "between_rounds", "ended"]
    seed: int
    plan: Plan
    players: list[str]
    dropped: list[str]
    current_round: int | None
    next_round: int | None
    rounds: list[TournamentRound]
    final: TournamentRound | None
    standings: list[TournamentStanding]
    outdated_seating: OutdatedSeating | None
    champions: list[str]

    @property
    def all_rounds(self) -> list[TournamentRound]:
        return [*self.rounds, self.final] if self.final else self.rounds

    def round(self, number: int | None) -> TournamentRound | None:
        return next((each for each in self.all_rounds if each.number == number), None)


def drawn_by_lot(state: TournamentState) -> list[str]:
    """Those who share a rank across the cut, until the final begins."""
    if state.final is None or state.final.status != "waiting" or state.outdated_seating:
        return []
    finalists = state.final.tables[0].players
    last = max((row.rank for row in state.standings if row.name in finalists), default=0)
    level = [row.name for row in state.standings if row.rank == last and not row.dropped]
    return [] if set(level) <= set(finalists) else level


def round_countdown(of: Round) -> Countdown:
    clock = of.clock
    if clock.paused_at:
        return _standing_still(clock.left(clock.paused_at))
    return Countdown(stamp(clock.ends_at) if clock.ends_at else None)


def _standing_still(left: timedelta | None) -> Countdown:
    return Countdown(None, True, None if left is None else round(left.total_seconds()))


def seconds_left(clock: Countdown) -> int | None:
    if clock.ends_at is None:
        return clock.seconds_left
    return max(
        round((datetime.fromisoformat(clock.ends_at) - datetime.now(UTC)).total_seconds()), 0
    )


def in_play(timeline: Timeline, *, for_official: bool) -> TableInPlay:
    game = timeline.game
    ends = deadline(timeline, game)
    left = time_left(timeline, game, datetime.now(UTC))
    return TableInPlay(
        _standing_still(left) if game.paused else Countdown(stamp(ends) if ends else None),
        game.time_up,
        round_after(timeline, game.version),
        leader_of(game) if for_official or not game.hides_cash else None,
    )


@dataclass(frozen=True)
class TournamentView:
    tournament: Tournament
    results: scoring.Results
    ended: Mapping[str, Result]
    running: Mapping[str, Timeline]
    for_official: bool

    @property
    def _schedule(self) -> Schedule:
        return self.tournament.schedule

    def _names(self, players: list[int]) -> list[str]:
        return [self._schedule.names[player] for player in players]

    def state(self) -> TournamentState:
        tournament, schedule = self.tournament, self._schedule
        rounds = [self._round(each) for each in schedule.rounds]
        standings = [self._standing(x) for x in scoring.standings(schedule, self.results)]
        is_playing = any(each.status == "playing" for each in rounds)
        is_over = scoring.is_finished(schedule, self.results)
        between: Literal["waiting", "between_rounds"] = (
            "between_rounds" if schedule.begun else "waiting"
        )
        return TournamentState(
            id=tournament.id,
            name=tournament.name,
            version=len(tournament.record),
            status="ended" if is_over else "playing" if is_playing else between,
            seed=schedule.seed,
            plan=schedule.plan,
            players=self._names(schedule.present),
            dropped=self._names(sorted(schedule.dropped)),
            current_round=schedule.begun or None,
            next_round=None if is_over or is_playing else schedule.begun + 1,
            rounds=[each for each in rounds if not each.is_final],
            final=next((each for each in rounds if each.is_final), None),
            standings=standings,
            outdated_seating=self._outdated_seating(),
            champions=[row.name for row in standings if is_over and row.rank == 1],
        )

    def _round(self, of: Round) -> TournamentRound:
        tables = [self._table(of, number) for number in range(1, len(of.tables) + 1)]
        is_open = scoring.unfinished(of, self.results)
        return TournamentRound(
            of.number,
            self._schedule.plan.is_final(of.number),
            "waiting" if not of.games else "playing" if is_open else "ended",
            of.started_at,
            round_countdown(of),
            tables,
        )

    def _table(self, of: Round, number: int) -> TournamentTable:
        table = TournamentTable(number, self._names(of.table(number)))
        if not of.games:
            return table
        table.game, table.status = of.game_at(number), "lost"
        if ended := self.ended.get(table.game):
            table.status, table.challenges = "unplayed", ended.open_challenges
        if finishes := self.results.get((of.number, number)):
            plan = self._schedule.plan
            table.status = "typed" if number in of.typed_results else "ended"
            for finish, earned in zip(finishes, points.at_table(plan, finishes), strict=True):
                name = self._schedule.names[finish.player]
                shown = None if plan.is_final(of.number) else points.shown(earned)
                table.result.append(TableScore(name, finish.place, finish.net_worth, shown))
        elif timeline := self.running.get(table.game):
            table.status, table.play = "playing", in_play(timeline, for_official=self.for_official)
            table.challenges = len(timeline.game.disputes)
        return table

    def _standing(self, tally: scoring.Tally) -> TournamentStanding:
        earned = {number: points.shown(each) for number, each in tally.by_round.items()}
        return TournamentStanding(
            tally.rank,
            self._schedule.names[tally.player],
            points.shown(tally.points),
            points.shown(tally.wins),
            tally.net_worth,
            points.shown(tally.opponents),
            len(earned),
            [earned.get(number) for number in range(1, self._schedule.plan.rounds + 1)],
            tally.final_place,
            tally.player in self._schedule.dropped,
        )

    def _outdated_seating(self) -> OutdatedSeating | None:
        schedule = self._schedule
        changed = scoring.changed_seating(schedule, self.results)
        if changed is None:
            return None
        return OutdatedSeating(
            changed.round,
            schedule.plan.is_final(changed.round),
            changed.round <= schedule.begun,
            self._names(changed.ins),
            self._names(changed.outs),
        )
