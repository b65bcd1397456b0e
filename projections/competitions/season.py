"""A season's table, from a group's games and from the tournaments that belong to it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from domain.tournaments.seasons import Season
from projections.competitions import points
from projections.standings import Roll, in_order, key_among, names_in_order
from projections.summary import Summary


class Contest(NamedTuple):
    """A finished game or tournament. Its `places` come best first."""

    kind: Literal["game", "tournament"]
    id: str
    name: str | None
    at: str
    places: dict[str, int]


@dataclass
class SeasonResult:
    day: date
    kind: Literal["game", "tournament"]
    id: str
    name: str | None
    player: str
    place: int
    points: float


@dataclass
class SeasonStanding:
    rank: int
    name: str
    points: float
    wins: int
    games: int
    tournaments: int


@dataclass
class SeasonTable:
    """Points decide, and then wins. Players who are level on both share a rank."""

    standings: list[SeasonStanding]
    results: list[SeasonResult]


def season_table(
    season: Season,
    games: list[Summary],
    merged: Mapping[str, str],
    tournaments: Iterable[Contest],
    at_tournaments: set[str],
) -> SeasonTable:
    """A game of any tournament, by its id `at_tournaments`, earns nothing of its own."""
    who = Roll(merged, key_among(games))
    # The spellings are then those of the group's own standings.
    for name in names_in_order(games):
        who(name)
    own_games = [
        Contest("game", game.id, game.name, result.decided_at, result.places)
        for game, result in in_order(games)
        if game.id not in at_tournaments
        and season.starts <= _day(season, result.decided_at) <= season.ends
    ]
    contests = sorted([*own_games, *tournaments], key=lambda each: each.at)
    results = [result for each in contests for result in _results(season, each, who)]
    return SeasonTable(_standings(results), results)


def _day(season: Season, at: str) -> date:
    return datetime.fromisoformat(at).astimezone(ZoneInfo(season.time_zone)).date()


def _results(season: Season, contest: Contest, who: Roll) -> Iterator[SeasonResult]:
    """Of two merged names in one contest, the better counts."""
    places = list(contest.places.values())
    if contest.kind == "game":
        earned = points.by_place(season.points, places)
    else:
        earned = points.by_rank(season.tournament_points, places)
    day, seen = _day(season, contest.at), set()
    for name, place, gain in zip(map(who, contest.places), places, earned, strict=True):
        if name not in seen:
            seen.add(name)
            yield SeasonResult(day, *contest[:3], name, place, points.shown(gain))


def _standings(results: list[SeasonResult]) -> list[SeasonStanding]:
    rows: dict[str, SeasonStanding] = {}
    for result in results:
        row = rows.setdefault(result.player, SeasonStanding(0, result.player, 0, 0, 0, 0))
        row.points = round(row.points + result.points, 2)
        row.wins += result.place == 1
        row.games += result.kind == "game"
        row.tournaments += result.kind == "tournament"
    order = sorted(rows.values(), key=lambda row: (-row.points, -row.wins, row.name))
    ranks: dict[tuple[float, int], int] = {}
    for place, row in enumerate(order, 1):
        row.rank = ranks.setdefault((row.points, row.wins), place)
    return order
