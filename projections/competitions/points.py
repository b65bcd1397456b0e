"""Points, in hundredths so that what is shown adds up. Any table hands out the same per player."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from domain.tournaments.plan import Plan
from domain.tournaments.results import Finish

HUNDREDTHS = 100
AVERAGE_BY_WORTH = 100


def shown(hundredths: int) -> float:
    return hundredths / HUNDREDTHS


@lru_cache(maxsize=4096)
def for_place(scale: tuple[int, ...], place: int, tied: int, players: int) -> int:
    """The scale is stretched over the table, and a player gets the average of their stretch."""
    # Each step of the scale is `players` units long, and each place `len(scale)`.
    start, end = (place - 1) * len(scale), (place - 1 + tied) * len(scale)
    total = sum(scale[unit // players] for unit in range(start, end))
    return round(Fraction(HUNDREDTHS * total, end - start))


def by_place(scale: tuple[int, ...], places: Sequence[int]) -> list[int]:
    tied = Counter(places)
    return [for_place(scale, place, tied[place], len(places)) for place in places]


def by_rank(scale: tuple[int, ...], ranks: Sequence[int]) -> list[int]:
    """Ranks beyond the scale get nothing."""
    tied = Counter(ranks)
    shares = {rank: Fraction(sum(scale[rank - 1 :][:count]), count) for rank, count in tied.items()}
    return [round(HUNDREDTHS * shares[rank]) for rank in ranks]


def at_table(plan: Plan, finishes: Sequence[Finish]) -> list[int]:
    if plan.scoring != "net_worth":
        return by_place(plan.points_by_place, [each.place for each in finishes])
    worths = [each.net_worth for each in finishes]
    worths = worths if any(worths) else [1] * len(worths)
    pool = HUNDREDTHS * AVERAGE_BY_WORTH * len(worths)
    return [round(Fraction(pool * worth, sum(worths))) for worth in worths]


def wins_at(places: Sequence[int]) -> list[int]:
    """A shared win is split."""
    return [round(HUNDREDTHS / places.count(1)) if place == 1 else 0 for place in places]
