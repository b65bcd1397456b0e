"""How a table finished."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.editions.switches import FinalScore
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


def from_paper(
    scores: Sequence[PaperScore], seated: dict[str, int], final_score: FinalScore
) -> list[Finish]:
    """Net worth decides, and places part those who are level. Only a game won on cash differs."""
    players = {name_key(name): player for name, player in seated.items()}
    if sorted(name_key(each.name) for each in scores) != sorted(players):
        raise Unfit.INCOMPLETE_RESULT(names=", ".join(seated))
    if not any(each.net_worth for each in scores):
        raise Unfit.NOBODY_WORTH_ANYTHING()
    bankrupt = [each for each in scores if not each.net_worth]
    if len(bankrupt) > 1 and not all(each.place for each in bankrupt):
        raise Unfit.PLACES_NEEDED()
    if final_score == "cash" and not all(each.place for each in scores):
        raise Unfit.WON_ON_CASH()

    def merit(score: PaperScore) -> tuple[int, int]:
        return 0 if final_score == "cash" else -score.net_worth, score.place or 0

    finishes = []
    for score in sorted(scores, key=merit):
        place = 1 + sum(merit(other) < merit(score) for other in scores)
        if score.place not in (None, place):
            raise Unfit.PLACE_DOES_NOT_FIT(name=score.name, number=place)
        finishes.append(Finish(players[name_key(score.name)], place, score.net_worth))
    return finishes
