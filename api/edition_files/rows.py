"""A square as a row of cells, which is how both a sheet and the editor hold it."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

from api.edition_files.numbers import NOTHING, Numbers, figure_in
from api.edition_files.remarks import Misread, quoted
from api.edition_files.vocabulary import KINDS, RENTS, kind_called
from domain.editions.edition import Square, SquareKind
from domain.editions.faults import Finding
from domain.refusals import Refusal

SUMS = ("price", "mortgage", "house_cost", *RENTS)
OF_BUILDINGS = ("house_cost", *RENTS[1:])
SUMS_OF: dict[SquareKind, tuple[str, ...]] = {
    "street": SUMS,
    "station": ("price", "mortgage", *RENTS),
    "utility": ("price", "mortgage", *RENTS),
    "tax": ("price",),
}
SPLIT_OFF = re.compile("0[0-9][0-9]")
FORMULA_ERROR = re.compile(r"#(N/[AD]|[¡¿]?[A-Z/0]+[!?])|Err:5[0-9][0-9]")
# What stands in a cell whose formula was saved without its value.
NOT_CALCULATED = "=…"
TIMES_THE_THROW = re.compile(r"[x×*х] ?([0-9].*)|(.*[0-9KM]) ?(?:[x×*х]|times)[^0-9]*", re.I)
LONGEST_CELL = 500


def tidied(text: str) -> str:
    visible = text.replace("\N{ZERO WIDTH SPACE}", "").replace("\ufeff", "")
    words = " ".join(visible.split())
    # No name or sum is nearly that long, and normalising can cost the square of a text's length.
    shortened = words if len(words) <= LONGEST_CELL else words[:LONGEST_CELL] + "…"
    return unicodedata.normalize("NFC", shortened)


def cells_of(square: Square) -> dict[str, str | int]:
    """The mortgage is left out where it is the usual half of the price."""
    cells: dict[str, str | int | None] = {
        "name": square.name,
        "kind": square.kind,
        "group": square.group,
        "price": square.price or square.amount or None,
        "mortgage": None if square.mortgage == square.price // 2 else square.mortgage,
        "house_cost": square.house_cost or None,
        **dict(zip(RENTS, square.rates, strict=False)),
    }
    return {column: value for column, value in cells.items() if value is not None}


def as_text(cells: Mapping[str, object]) -> dict[str, str]:
    return {name: str(value) for name, value in cells.items()}


def column_of(finding: Finding) -> str:
    name, _, place = finding.field.partition(".")
    if name == "rents":
        return RENTS[int(place or 0)]
    return "price" if name == "amount" else name


@dataclass
class Row:
    """A cell that cannot be read is noted and stood in for, so that the rest is still checked."""

    cells: dict[str, str]
    numbers: Numbers
    faults: dict[str, Refusal] = field(default_factory=dict)

    def text(self, column: str) -> str:
        text = self.cells.get(column, "")
        return "" if text in NOTHING else text

    def number(self, column: str, *, multiple: bool = False) -> int:
        text = self.text(column)
        try:
            if not text:
                raise Misread.CELL_EMPTY()
            if SPLIT_OFF.fullmatch(text) and column != "square":
                raise Misread.SPLIT_NUMBER(text=text)
            times = TIMES_THE_THROW.fullmatch(text) if multiple else None
            return self.numbers.read(times[1] or times[2] if times else text)
        except Refusal as fault:
            self.faults[column] = fault
            return 0

    def square(self, number: int) -> Square:
        square = self._square(number)
        formulas = (column for column, text in self.cells.items() if text == NOT_CALCULATED)
        self.faults |= dict.fromkeys(formulas, Misread.NOT_CALCULATED())
        return square

    def _square(self, number: int) -> Square:
        name, kind = self.text("name"), kind_called(self.text("kind"))
        for column in ("name", "group"):
            if FORMULA_ERROR.fullmatch(self.text(column)):
                self.faults[column] = Misread.FORMULA_ERROR(text=self.text(column))
        if kind is None:
            text = quoted(self.text("kind"))
            unknown = Misread.UNKNOWN_KIND(text=text, choices=tuple(KINDS))
            self.faults["kind"] = unknown if text else Misread.CELL_EMPTY()
            return Square(number, name, "free_parking" if number else "go")
        self._need_unused_empty(kind)
        if kind not in SUMS_OF:
            return Square(number, name, kind)
        price = self.number("price")
        if kind == "tax":
            return Square(number, name, kind, amount=price)
        mortgage = self.number("mortgage") if self.text("mortgage") else price // 2
        if kind == "street" and not any(map(self.is_filled, OF_BUILDINGS)):
            rent = self.number("rent")
            return Square(number, name, kind, self.text("group"), price, mortgage, rents=(rent,))
        if kind == "street":
            rents, cost = tuple(map(self.number, RENTS)), self.number("house_cost")
            return Square(number, name, kind, self.text("group"), price, mortgage, cost, rents)
        return Square(number, name, kind, None, price, mortgage).with_rates(self._rates(kind))

    def _rates(self, kind: SquareKind) -> tuple[int, ...]:
        filled = [place for place, column in enumerate(RENTS, 1) if self.is_filled(column)]
        columns = RENTS[: max(filled, default=1)]
        return tuple(self.number(column, multiple=kind == "utility") for column in columns)

    def figure(self, column: str) -> int:
        """For a first look, which notes no fault."""
        return figure_in(self.text(column)) or 0

    def is_filled(self, column: str) -> bool:
        """Spreadsheets often show a zero for nothing."""
        text = self.text(column)
        return figure_in(text) != 0 or bool(SPLIT_OFF.fullmatch(text))

    def _need_unused_empty(self, kind: SquareKind) -> None:
        for column in SUMS:
            if column not in SUMS_OF.get(kind, ()) and self.is_filled(column):
                self.faults[column] = Misread.CELL_NOT_USED(text=quoted(self.text(column)))
