"""How a table finished."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.text import name_key
from domain.tournaments.actions import PaperScore
from domain.tournaments.refusals import Unfit


@dataclass(frozen=True)
class Finish:
    """Players who tie share the better place, and the next place is skipped."""

    player: int
    place: int
    net_worth: int


def in_places(rows: Sequence[Finish]) -> list[Finish]:
    """Best first, from any numbers of which a lower one is better."""
    return [
        Finish(row.player, 1 + sum(other.place < row.place for other in rows), row.net_worth)
        for row in sorted(rows, key=lambda row: row.place)
    ]


def from_paper(scores: Sequence[PaperScore], seated: dict[str, int]) -> list[Finish]:
    """Without places, net worth decides."""
    players = {name_key(name): player for name, player in seated.items()}
    if sorted(name_key(each.name) for each in scores) != sorted(players):
        raise Unfit.INCOMPLETE_RESULT(names=", ".join(seated))
    places = {each.place or 0 for each in scores}
    if not any(each.net_worth for each in scores):
        raise Unfit.NOBODY_WORTH_ANYTHING()
    if 0 in places and len(places) > 1:
        raise Unfit.PLACES_FOR_SOME()
    if 0 in places and sum(not each.net_worth for each in scores) > 1:
        raise Unfit.PLACES_NEEDED()
    if min(places) > 1 or max(places) > len(scores):
        raise Unfit.PLACES_OUT_OF_RANGE(limit=len(scores))
    return in_places(
        [Finish(players[name_key(x.name)], x.place or -x.net_worth, x.net_worth) for x in scores]
    )
