"""What a sheet's rows lack, taken from the base's board, with a word on what came from there."""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction

from api.edition_files.remarks import Noted, Remark, listed, of_the_file
from api.edition_files.rows import OF_BUILDINGS, SUMS, Row, as_text, cells_of
from api.edition_files.vocabulary import RENTS
from domain.editions.edition import DEED_KINDS, Edition, Square

NEEDED = ("name", "group", "price", "rent")


class Lender:
    """`base` is on the sheet's scale. `given` are the fields that the sheet has columns for."""

    def __init__(self, base: Edition, given: Collection[str], *, same_layout: bool) -> None:
        self._base, self._same_layout = base, same_layout
        self._lent_columns = [name for name in (*NEEDED, *OF_BUILDINGS) if name not in given]
        if not same_layout:
            # With no word of houses, a board of its own has none.
            has_houses = any(name in given for name in OF_BUILDINGS)
            self._lent_columns = [x for x in self._lent_columns if has_houses and x in OF_BUILDINGS]
        self._columns: list[str] = []
        self._rates: list[str] = []
        self._cells: list[str] = []

    def complete(self, row: Row, place: int, board: Sequence[Row]) -> bool:
        """Says whether the row borrowed any figure."""
        before = [row.text(name) for name in SUMS]
        self._complete(row, place, board)
        return before != [row.text(name) for name in SUMS]

    def _complete(self, row: Row, place: int, board: Sequence[Row]) -> None:
        kind, like = row.text("kind"), self._like(row, place)
        if like is None:
            return
        theirs = as_text(cells_of(like))
        for name in self._lent_columns:
            if name in theirs and (kind == "street" or not _is_past_its_rents(row, name)):
                row.cells[name] = self._lent(name, row, like, board) or theirs[name]
                self._columns.append(name)
        blanks = [name for name in _may_be_blank(kind) if not row.is_filled(name)]
        if blanks := [name for name in blanks if name == "name" or self._same_layout]:
            row.cells |= {name: theirs[name] for name in blanks}
            self._cells.append(row.text("name"))
        if kind in ("station", "utility"):
            self._complete_rates(row, like, sum(other.text("kind") == kind for other in board))

    def _like(self, row: Row, place: int) -> Square | None:
        """The square in its place, or else the one of its kind that is nearest in price."""
        if self._same_layout and self._base.squares[place].kind == row.text("kind"):
            return self._base.squares[place]
        alike = (square for square in self._base.squares if square.kind == row.text("kind"))
        return min(alike, key=lambda square: abs(square.price - row.figure("price")), default=None)

    def _lent(self, name: str, row: Row, like: Square, board: Sequence[Row]) -> str:
        """Rents rise as the base's do from the row's own, and a group's houses cost one sum."""
        if name in RENTS[1:]:
            return _in_step(row, like, RENTS.index(name))
        fellows = (other for other in board if other.text("group") == row.text("group"))
        costs = (other.text(name) for other in fellows if name == "house_cost")
        return next(filter(None, costs), "")

    def _complete_rates(self, row: Row, like: Square, count: int) -> None:
        if any(map(row.is_filled, RENTS[1:])):
            return
        wanted = range(1 if row.is_filled("rent") else 0, min(count, len(like.rates)))
        if wanted:
            row.cells |= {RENTS[at]: _in_step(row, like, at) for at in wanted}
            self._rates.append(row.text("name"))

    def remarks(self) -> Iterator[Remark]:
        base = self._base.name
        if copied := tuple(name for name in self._columns if name not in RENTS[1:]):
            yield of_the_file(Noted.COLUMNS_FROM_BASE(fields=copied, base=base))
        if rents := tuple(name for name in self._columns if name in RENTS[1:]):
            yield of_the_file(Noted.RENTS_FROM_BASE(fields=rents, base=base))
        if self._rates:
            yield of_the_file(Noted.RATES_FROM_BASE(names=listed(self._rates), base=base))
        if self._cells:
            yield of_the_file(Noted.CELLS_FROM_BASE(names=listed(self._cells), base=base))


def _is_past_its_rents(row: Row, name: str) -> bool:
    return name in RENTS and not any(map(row.is_filled, RENTS[RENTS.index(name) :]))


def _may_be_blank(kind: str) -> tuple[str, ...]:
    if kind in DEED_KINDS:
        return ()
    return ("name", "price") if kind == "tax" else ("name",)


def _in_step(row: Row, like: Square, place: int) -> str:
    """In step with the row's next higher rent, or else with its first."""
    known = next((at for at in range(place + 1, len(like.rates)) if row.is_filled(RENTS[at])), 0)
    ours = Row({"rent": row.text(RENTS[known])}, row.numbers).number("rent", multiple=True)
    ratio = Fraction(ours, like.rates[known]) if ours and like.rates[known] else 1
    return str(round(like.rates[place] * ratio))
