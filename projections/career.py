"""One player's games in a group: results and favourite colour groups."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from projections.groups_held import GroupHeld
from projections.standings import FIRST_RATING, Roll, Standing, Standings, in_order, key_among
from projections.summary import Result, Summary


@dataclass
class Outing:
    """A player in one game. `name` is as that game spells it, and `number` counts their games."""

    number: int
    game_id: str
    name: str
    game: Summary
    result: Result
    rating: int
    rating_change: int

    @property
    def place(self) -> int:
        return self.result.places[self.name]

    @property
    def groups(self) -> list[GroupHeld]:
        return [held for held in self.result.groups if held.player == self.name]


@dataclass
class Favourite:
    """`built` and `earned` are totals, in shares of each game's starting cash."""

    group: str
    colour: str | None
    games: int = 0
    wins: int = 0
    built: float = 0.0
    earned: float = 0.0


@dataclass
class Career:
    """`outings` are oldest first."""

    standing: Standing
    rank: int
    outings: list[Outing]
    favourites: list[Favourite]


def career_of(
    name: str, summaries: Collection[Summary], merged: Mapping[str, str], table: Standings
) -> Career | None:
    """`name` is any spelling that counts for a player of the standings."""
    who = Roll(merged, key_among(summaries))
    rows = {who(row.name): row for row in table.players}
    standing = rows.get(who(name))
    if standing is None:
        return None
    outings = list(_outings(standing, in_order(summaries), who))
    rank = table.players.index(standing) + 1
    return Career(standing, rank, outings, _favourites(outings))


def _outings(
    standing: Standing, finished: Sequence[tuple[Summary, Result]], who: Roll
) -> Iterator[Outing]:
    before, player = FIRST_RATING, who(standing.name)
    for number, (in_group, rating) in enumerate(standing.ratings, 1):
        game, result = finished[in_group - 1]
        # Of two merged names at one table the better counts, as in the standings.
        spelling = next(name for name in result.places if who(name) == player)
        yield Outing(number, game.id, spelling, game, result, rating, rating - before)
        before = rating


def _favourites(outings: Sequence[Outing]) -> list[Favourite]:
    found: dict[tuple[str, str | None], Favourite] = {}
    for outing in outings:
        unit = outing.result.starting_cash
        for held in outing.groups:
            # Two boards may both have a group “A”, in different colours.
            key = held.group, held.colour
            favourite = found.setdefault(key, Favourite(*key))
            favourite.games += 1
            favourite.wins += outing.place == 1
            if unit:
                favourite.built += held.built / unit
                favourite.earned += held.earned / unit
    return sorted(found.values(), key=lambda each: (-each.games, -each.built, each.group))
