"""A group's standings, from the results of its games."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import combinations, permutations

from domain.text import name_key, spelling_key
from projections.stats.fortunes import thinned
from projections.summary import Result, Summary

# Openskill's cautious estimate starts at 0 and moves by ones. This makes it read like a rating.
FIRST_RATING, POINTS = 1000, 40


@dataclass
class Standing:
    """`ahead_of` counts the games finished ahead of each rival. `ratings` are by game, from 1."""

    name: str
    games: int = 0
    wins: int = 0
    average_place: float = 0.0
    rating: int = FIRST_RATING
    ratings: list[tuple[int, int]] = field(default_factory=list)
    ahead_of: dict[str, int] = field(default_factory=dict)


@dataclass
class Record:
    kind: str
    player: str
    value: int
    currency: str | None
    at: str | None


@dataclass
class Standings:
    games: int
    players: list[Standing]
    records: list[Record]


def key_among(summaries: Iterable[Summary]) -> Callable[[str], str]:
    """Names that look alike are one player's, unless an old game seated them at one table."""
    apart: set[str] = set()
    for names in {frozenset(game.result.places) for game in summaries if game.result}:
        for pair in combinations(names, 2):
            if name_key(pair[0]) == name_key(pair[1]):
                apart.update(map(spelling_key, pair))

    def key(name: str) -> str:
        return spelling_key(name) if apart and spelling_key(name) in apart else name_key(name)

    return key


class Roll:
    """Who is who: names match whatever their case, and the organiser can merge two more."""

    def __init__(self, merged: Mapping[str, str], key: Callable[[str], str] = name_key) -> None:
        self._merged = merged
        self._key = key
        self._spellings = {key(name): name for name in merged.values()}

    def __call__(self, name: str) -> str:
        name = self._merged.get(self._key(name), name)
        return self._spellings.setdefault(self._key(name), name)


def in_order(summaries: Iterable[Summary]) -> list[tuple[Summary, Result]]:
    """The finished games, as they count."""
    finished = [(game, game.result) for game in summaries if game.result]
    return sorted(finished, key=lambda pair: (pair[1].decided_at, pair[0].id))


def names_in_order(summaries: Iterable[Summary]) -> list[str]:
    """Each spelling, in the order in which the standings meet them. It holds no summary."""
    met: dict[str, tuple[str, str, int]] = {}
    for game in summaries:
        if result := game.result:
            for rank, name in enumerate(result.places):
                here = result.decided_at, game.id, rank
                met[name] = min(met.get(name, here), here)
    return sorted(met, key=met.__getitem__)


def standings(summaries: Collection[Summary], merged: Mapping[str, str]) -> Standings:
    from openskill.models import BradleyTerryFull

    # Plackett-Luce would rate a shared first place below the third.
    model, who = BradleyTerryFull(), Roll(merged, key_among(summaries))
    finished = [result for _, result in in_order(summaries)]
    table: dict[str, Standing] = {}
    skills = {who(name): model.rating() for result in finished for name in result.places}
    for number, result in enumerate(finished, 1):
        # Places come best first, so of two merged names at one table the better counts.
        places = {who(name): place for name, place in reversed(result.places.items())}
        if len(places) > 1:
            rated = model.rate([[skills[name]] for name in places], [*map(float, places.values())])
            skills |= {name: team[0] for name, team in zip(places, rated, strict=True)}
        for name, place in places.items():
            row = table.setdefault(name, Standing(name))
            row.games += 1
            row.wins += place == 1
            row.average_place += (place - row.average_place) / row.games
            row.rating = FIRST_RATING + round(POINTS * skills[name].ordinal())
            row.ratings.append((number, row.rating))
        for name, rival in permutations(places, 2):
            ahead_of = table[name].ahead_of
            ahead_of[rival] = ahead_of.get(rival, 0) + (places[name] < places[rival])
    players = sorted(table.values(), key=lambda row: (-row.rating, row.name))
    return Standings(len(finished), players, _records(finished, who))


def _records(finished: list[Result], who: Roll) -> list[Record]:
    best: dict[str, tuple[float, Record]] = {}
    for merit, record in _candidates(finished, who):
        if record.kind not in best or merit > best[record.kind][0]:
            best[record.kind] = merit, record
    return [record for _, record in best.values()]


def _candidates(finished: list[Result], who: Roll) -> Iterator[tuple[float, Record]]:
    streaks: dict[str, int] = {}
    for result in finished:
        at, unit = result.decided_at, max(result.starting_cash, 1)
        richest = max(result.net_worths.items(), key=lambda pair: pair[1])
        for kind, found in (("largest_fortune", richest), ("largest_rent", result.largest_rent)):
            if found:
                yield found[1] / unit, Record(kind, who(found[0]), found[1], result.currency, at)
        for name, place in result.places.items():
            streak = streaks[who(name)] = streaks.get(who(name), 0) + 1 if place == 1 else 0
            if streak:
                yield streak, Record("winning_streak", who(name), streak, None, at)
                yield -result.actions, Record("quickest_win", who(name), result.actions, None, at)


def ratings_by_game(
    table: Standings, names: Collection[str]
) -> tuple[list[int], list[dict[str, int]]]:
    """For a chart: after how many games, and everybody's rating then."""
    changes = {row.name: dict(row.ratings) for row in table.players if row.name in names}
    rows = [dict.fromkeys(changes, FIRST_RATING)]
    for number in range(1, table.games + 1):
        rows.append({name: changes[name].get(number, last) for name, last in rows[-1].items()})
    return thinned(list(range(len(rows)))), thinned(rows)
