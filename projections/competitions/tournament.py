"""A tournament's results and standings. None is stored, so they follow every undo and ruling."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from domain.text import name_key
from domain.tournaments.lots import Lots
from domain.tournaments.results import Finish, in_places
from domain.tournaments.schedule import Round, Schedule
from projections.competitions import points
from projections.summary import Result

# By round and table, for the tables that have finished.
Results = dict[tuple[int, int], list[Finish]]


@dataclass
class Tally:
    """`points`, `wins` and `opponents` are in hundredths. `opponents` is their average points."""

    player: int
    rank: int = 1
    points: int = 0
    wins: int = 0
    net_worth: int = 0
    opponents: int = 0
    by_round: dict[int, int] = field(default_factory=dict)
    final_place: int | None = None


@dataclass(frozen=True)
class ChangedSeating:
    """The standings that a round was seated by have changed. Only a final has `ins` and `outs`."""

    round: int
    ins: list[int]
    outs: list[int]


def results_of(schedule: Schedule, games: Mapping[str, Result]) -> Results:
    """A typed result stands in place of its game's. A game that nobody entered waits for one."""
    players = {name_key(name): player for player, name in enumerate(schedule.names)}
    return {
        (each.number, table): finishes
        for each in schedule.played
        for table, finishes in _finished_tables(each, games, players)
    }


def _finished_tables(
    of: Round, games: Mapping[str, Result], players: dict[str, int]
) -> Iterator[tuple[int, list[Finish]]]:
    """A latecomer whom a judge sat at a running table counts there."""
    seated = {player: number for number, table in enumerate(of.tables, 1) for player in table}
    for number, game_id in enumerate(of.games, 1):
        if number in of.typed_results:
            yield number, of.typed_results[number]
        elif (result := games.get(game_id)) and not result.ran_out_unplayed:
            finishes = [
                Finish(player, place, max(result.net_worths[name], 0))
                for name, place in result.places.items()
                if (player := players.get(name_key(name))) is not None
                and seated.setdefault(player, number) == number
            ]
            yield number, in_places(finishes)


def unfinished(of: Round, results: Results) -> list[int]:
    return [table for table in range(1, len(of.tables) + 1) if (of.number, table) not in results]


def is_finished(schedule: Schedule, results: Results) -> bool:
    is_last = schedule.begun == schedule.plan.last_round
    return is_last and not any(unfinished(each, results) for each in schedule.played)


def standings_before(schedule: Schedule, results: Results, before: int) -> list[Tally]:
    """Best first. Those whom no tie-break parts share a rank, and are listed by lot."""
    counted = {place: finishes for place, finishes in results.items() if place[0] < before}
    tallies = {player: Tally(player) for player in schedule.present}
    for (number, _), finishes in counted.items():
        earned = points.at_table(schedule.plan, finishes)
        wins = points.wins_at([each.place for each in finishes])
        for finish, gain, win in zip(finishes, earned, wins, strict=True):
            tally = tallies.setdefault(finish.player, Tally(finish.player))
            tally.by_round[number] = gain
            tally.points += gain
            tally.wins += win
            tally.net_worth += finish.net_worth
    _weigh_opponents(tallies, counted)

    def merit(tally: Tally) -> list[int]:
        return [-getattr(tally, name) for name in ("points", *schedule.plan.tie_breaks)]

    def lot(tally: Tally) -> int:
        return Lots(schedule.seed, f"tie {tally.player}").below(2**32)

    order = sorted(tallies.values(), key=lambda tally: (merit(tally), lot(tally)))
    for place in range(1, len(order)):
        is_tied = merit(order[place]) == merit(order[place - 1])
        order[place].rank = order[place - 1].rank if is_tied else place + 1
    return order


def _weigh_opponents(tallies: dict[int, Tally], results: Results) -> None:
    met: dict[int, list[int]] = {player: [] for player in tallies}
    for finishes in results.values():
        for own in finishes:
            met[own.player] += (tallies[x.player].points for x in finishes if x is not own)
    for player, totals in met.items():
        tallies[player].opponents = round(Fraction(sum(totals), len(totals) or 1))


def standings(schedule: Schedule, results: Results) -> list[Tally]:
    """The final puts its players first, in its own order. The standings part a tie in it."""
    final = schedule.plan.rounds + 1
    order = standings_before(schedule, results, final)
    places = {each.player: each.place for each in results.get((final, 1), ())}
    if not places:
        return order
    finalists = sorted((x for x in order if x.player in places), key=lambda x: places[x.player])
    others = [tally for tally in order if tally.player not in places]
    ranks: dict[int, int] = {}
    for place, tally in enumerate(others, len(finalists) + 1):
        tally.rank = ranks.setdefault(tally.rank, place)
    for place, tally in enumerate(finalists, 1):
        tally.rank, tally.final_place = place, places[tally.player]
    return finalists + others


def ranking_for(schedule: Schedule, results: Results, number: int) -> list[int]:
    order = standings_before(schedule, results, number)
    return [tally.player for tally in order if tally.player not in schedule.dropped]


def changed_seating(schedule: Schedule, results: Results) -> ChangedSeating | None:
    """Of the latest round that was seated by the standings, once all before it have results."""
    seated = schedule.rounds[-1]
    if not seated.ranking or any(unfinished(each, results) for each in schedule.rounds[:-1]):
        return None
    was_there = set(seated.ranking)
    order = standings_before(schedule, results, seated.number)
    tables = schedule.seated_by([x.player for x in order if x.player in was_there], seated.number)
    if list(map(set, tables)) == list(map(set, seated.tables)):
        return None
    now, then = ([x for table in each for x in table] for each in (tables, seated.tables))
    ins, outs = set(now) - set(then), set(then) - set(now)
    return ChangedSeating(seated.number, sorted(ins), sorted(outs))
