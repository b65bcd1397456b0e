"""Where each row lies: on the sheet's own board, or for a sheet of deeds, on the base's."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from api.edition_files.numbers import figure_in
from api.edition_files.remarks import Misread
from api.edition_files.rows import Row
from api.i18n.folding import folded
from api.presentation.drawing.colours import colour_called
from domain.editions.builtin import BUILT_IN, built_in
from domain.editions.edition import Edition
from domain.limits import MAX_SQUARES

Rows = Mapping[int, Row]
# The square's number, by the row's.
Places = dict[int, int]


def _number_of(row: Row) -> int | None:
    """An empty cell is not square 0."""
    return figure_in(text) if (text := row.text("square")) else None


def in_board_order(rows: Rows) -> dict[int, Row]:
    """A row with no number that can be read comes last."""

    def number(at: int) -> float:
        figure = _number_of(rows[at])
        return float("inf") if figure is None else figure

    return {at: rows[at] for at in sorted(rows, key=number)}


def check_numbers(rows: Rows) -> int:
    """Notes the faults of a whole board's numbers in its rows, and returns the first number."""
    if not any(row.text("square") for row in rows.values()):
        return 0
    numbered: dict[int, int] = {}
    for at, row in rows.items():
        number = row.number("square")
        if number in numbered and not row.faults:
            row.faults["square"] = Misread.NUMBER_TWICE(number=number, row=numbered[number])
        if not row.faults:
            numbered[number] = at
    if len(numbered) < len(rows):
        return 0
    first = 1 if min(numbered) == 1 else 0
    for missing in set(range(first, min(max(numbered), MAX_SQUARES))) - set(numbered):
        later = numbered[min(number for number in numbered if number > missing)]
        rows[later].faults.setdefault("square", Misread.NUMBER_MISSING(number=missing))
    return first


def is_sorted_by_kind(kinds: Sequence[str], base: Edition) -> bool:
    """It has the base's squares, with all its streets in one run."""
    theirs = [square.kind for square in base.squares]
    has_the_same = Counter(kinds) == Counter(theirs)
    return has_the_same and _runs_of_streets(kinds) == 1 and _runs_of_streets(theirs) > 1


def _runs_of_streets(kinds: Sequence[str]) -> int:
    return sum(kind == "street" for kind, _ in groupby(kinds))


def places_by_number(rows: Rows, base: Edition) -> Iterator[Places]:
    """Counted from 0, and from 1."""
    numbers = {at: _number_of(row) for at, row in rows.items()}
    for first in (0, 1):
        places = {at: number - first for at, number in numbers.items() if number is not None}
        if len(set(places.values()) & set(range(len(base.squares)))) == len(rows):
            yield places


def places_on_base(rows: Rows, base: Edition) -> Places:
    """By their numbers, their names or their order. A row that has no certain place is left out."""
    ways = [*places_by_number(rows, base)]
    numbers = sorted(row.figure("square") for row in rows.values())
    # Numbers that merely count the rows say nothing of the board.
    if not any(numbers) or numbers[-1] - numbers[0] == len(rows) - 1 or not ways:
        ways += [*_by_names(rows, base), places_by_order(rows, base)]
    fitting = (
        {
            at: place
            for at, place in way.items()
            if base.squares[place].kind == rows[at].text("kind")
        }
        for way in ways
    )
    return max(fitting, key=len)


def _by_names(rows: Rows, base: Edition) -> Iterator[Places]:
    for board in (base, *map(built_in, BUILT_IN)):
        if len(board.squares) == len(base.squares):
            named = {folded(square.name): square.square for square in board.squares}
            names = ((at, folded(row.text("name"))) for at, row in rows.items())
            yield {at: named.pop(name) for at, name in names if name in named}


def places_by_order(rows: Rows, base: Edition) -> Places:
    """Where the sheet has as many of a kind as the base has, or else a group of the base's."""
    places: Places = {}
    for kind in {square.kind for square in base.squares}:
        ours = [at for at, row in rows.items() if row.text("kind") == kind]
        theirs = base.of_kind(kind)
        ours = _cheapest_first(ours, rows) if kind == "street" else ours
        if len(ours) == len(theirs):
            places |= {at: square.square for at, square in zip(ours, theirs, strict=True)}
        elif kind == "street":
            places |= _by_groups({at: rows[at] for at in ours}, base)
    return places


def _by_groups(streets: Rows, base: Edition) -> Places:
    """By their colour, or else by their prices, as when an old box calls the browns purple."""
    groups: dict[str, list[int]] = {}
    for at, row in streets.items():
        groups.setdefault(colour_called(row.text("group")) or row.text("group"), []).append(at)
    places: Places = {}
    unplaced = {}
    for group, colour in base.colours.items():
        squares = [square.square for square in base.squares if square.group == group]
        if len(groups.get(colour, ())) == len(squares) > 0:
            places |= zip(groups.pop(colour), squares, strict=True)
        else:
            unplaced[tuple(base.squares[square].price for square in squares)] = squares
    for ours in groups.values():
        prices = tuple(streets[at].figure("price") for at in ours)
        places |= zip(ours, unplaced.pop(prices, ()), strict=False)
    return places


def _cheapest_first(streets: list[int], rows: Rows) -> list[int]:
    """Unless they are in a board's order already, and not sorted by name or by yield."""

    def worth(at: int) -> tuple[int, int]:
        return rows[at].figure("price"), rows[at].figure("rent")

    runs = [group for group, _ in groupby(folded(rows[at].text("group")) for at in streets)]
    is_in_order = len(runs) == len(set(runs)) > 1 and worth(streets[0]) <= worth(streets[-1])
    return streets if is_in_order else sorted(streets, key=worth)
