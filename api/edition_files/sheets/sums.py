"""Which sums stand in columns whose headings do not say, from how they compare on the streets."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from operator import eq, le, lt

from api.edition_files.vocabulary import RENTS

Figures = Mapping[int, Sequence[int]]


def guessed_sums(figures: Figures, known: Mapping[str, int]) -> dict[str, int]:
    """`figures` go by place, with 0 for a cell that holds none. `known` are the fields found."""
    streets = _of_the_streets(figures)
    found = {name: place for name, place in known.items() if place in streets}
    free = [place for place in streets if place not in known.values()]
    for half, whole in ((a, b) for a in streets for b in streets if a != b):
        if _holds(lambda a, b: a == b // 2, streets[half], streets[whole]):
            if half == min(streets, key=lambda place: sum(streets[place])) and len(streets) > 4:
                # The smallest sum is the rent, and its double is that of a whole group.
                free = [place for place in free if place != whole]
            elif half in free and found.get("price", whole) == whole:
                found = {"mortgage": half, "price": whole} | found
    free = [place for place in free if place not in found.values()]
    found = _rents(streets, found, free) | found
    free = [place for place in free if place not in found.values()]
    if "price" not in found and free:
        # Stations have a price too, and houses cost the same for a whole side of the board.
        found["price"] = max(free, key=lambda at: (_filled(figures[at]), len(set(streets[at]))))
    for place in free:
        if place != found["price"]:
            found = _lesser_sum(streets[place], streets[found["price"]], place) | found
    return {name: place for name, place in found.items() if name not in known}


def _filled(figures: Sequence[int]) -> int:
    return sum(map(bool, figures))


def _of_the_streets(figures: Figures) -> Figures:
    """The fullest rows, in the columns that those fill."""
    counts = list(map(_filled, zip(*figures.values(), strict=True)))
    rows = [at for at, count in enumerate(counts) if count > 0.8 * max(counts)]
    columns = {place: [each[at] for at in rows] for place, each in figures.items()}
    return {at: each for at, each in sorted(columns.items()) if _filled(each) > 0.8 * len(rows)}


def _holds(test: Callable[[int, int], bool], left: Sequence[int], right: Sequence[int]) -> bool:
    """On nearly every street, since any sheet can have a slip."""
    return sum(map(test, left, right)) >= 0.9 * len(left)


def _rents(streets: Figures, found: Mapping[str, int], free: list[int]) -> dict[str, int]:
    """Six columns in a row that rise, and that agree with the rents which are known."""
    known = {name: place for name, place in found.items() if name in RENTS}
    places = sorted([*free, *known.values()])
    for start in range(len(places) - len(RENTS) + 1):
        run = dict(zip(RENTS, places[start:], strict=False))
        rises = all(_holds(lt, streets[a], streets[b]) for a, b in pairwise(run.values()))
        if rises and known.items() <= run.items():
            return run
    # Or else a column that lies between the two rents on either side of one that is missing.
    return {
        name: place
        for less, name, more in zip(RENTS, RENTS[1:], RENTS[2:], strict=False)
        for place in free
        if {less, more} <= known.keys()
        and _holds(lt, streets[known[less]], streets[place])
        and _holds(lt, streets[place], streets[known[more]])
    }


def _lesser_sum(column: Sequence[int], prices: Sequence[int], place: int) -> dict[str, int]:
    """A house costs a fair part of the price, and the same along a group. A rent costs less."""
    changes = sum(a != b for a, b in pairwise(column))
    is_steady = 2 * min(changes, len(set(column)) - 1) < len(column)
    is_fair = _holds(lambda cost, price: price / 6 < cost <= 2 * price, column, prices)
    if is_steady and is_fair and not _holds(eq, column, prices):
        return {"house_cost": place}
    follows_the_price = column[prices.index(min(prices))] < column[prices.index(max(prices))]
    return {"rent": place} if follows_the_price and _holds(le, column, prices) else {}
