"""A board from a sheet, with the rest of its edition from a base."""

import re
from dataclasses import replace

from api.edition_files.grids import MAX_ROWS, Grid
from api.edition_files.numbers import Numbers
from api.edition_files.remarks import (
    BadEdition,
    Misread,
    Noted,
    Place,
    Reading,
    Remark,
    at_path,
    of_the_file,
    path_of,
    quoted,
)
from api.edition_files.rows import Row, column_of
from api.edition_files.vocabulary import RENTS, column_headed
from api.i18n.folding import folded
from api.presentation.drawing.colours import colour_called, colours_for
from domain.editions.edition import DECKS, Edition, Square
from domain.editions.faults import Finding, Unplayable, faults_of, oddities_of
from domain.limits import MAX_SQUARES
from domain.refusals import Refusal

NEEDED = ("name", "kind", "group", "price", "house_cost", *RENTS)
FEWEST_HEADINGS = 3
HEADER_WITHIN = 100
HEX_COLOUR = re.compile("#[0-9a-fA-F]{6}")


def find_header(grid: Grid) -> tuple[int, int]:
    """How many columns the likeliest header names, or 0 if there is none, and its place."""
    filled = [place for place, row in enumerate(grid) if any(row)][:HEADER_WITHIN]
    counts = {
        at: len({column_headed(cell) for cell in grid[at] if 0 < len(cell) < 60} - {None})
        for at in filled
    }
    place = max(counts, key=counts.__getitem__, default=0)
    return (counts[place], place) if counts.get(place, 0) >= FEWEST_HEADINGS else (0, 0)


def read_sheet(grid: Grid, base: Edition) -> Reading:
    found, header = find_header(grid)
    if not found:
        raise BadEdition(of_the_file(Misread.NO_HEADER(names=", ".join(("square", *NEEDED)))))
    if any(map(any, grid[MAX_ROWS:])):
        raise BadEdition(of_the_file(Misread.TOO_MANY_ROWS(limit=MAX_ROWS)))
    return _Sheet(grid[:MAX_ROWS], header).read(base)


class _Sheet:
    """Rows are known by the number that a spreadsheet shows, from 1."""

    def __init__(self, grid: Grid, header: int) -> None:
        self._headings, self._header_row = grid[header], header + 1
        self._body = {at: row for at, row in enumerate(grid[header + 1 :], header + 2) if any(row)}
        self._faults: list[tuple[int, int, Remark]] = []
        self._warnings: list[Remark] = []
        self._columns = self._find_columns()
        cells = {at: self._cells(row) for at, row in self._body.items() if row != self._headings}
        self._numbers = Numbers(cell for row in cells.values() for cell in row.values())
        self._rows = {at: Row(row, self._numbers) for at, row in cells.items()}

    def _find_columns(self) -> dict[str, int]:
        columns: dict[str, int] = {}
        for place, heading in enumerate(self._headings):
            column = column_headed(heading)
            if column in columns:
                self._fault(self._header_row, place, Misread.COLUMN_TWICE(name=column))
            elif column:
                columns[column] = place
            elif heading:
                self._warnings.append(of_the_file(Noted.COLUMN_IGNORED(text=quoted(heading))))
        if "group" not in columns and "colour" in columns:
            columns["group"] = columns.pop("colour")
        for column in NEEDED:
            if column not in columns:
                self._fault(self._header_row, None, Misread.COLUMN_MISSING(name=column))
        return columns

    def _cells(self, row: list[str]) -> dict[str, str]:
        return {column: row[place] for column, place in self._columns.items() if place < len(row)}

    def _heading(self, place: int) -> str:
        return self._headings[place] if place < len(self._headings) else ""

    def _remark(self, row: int, place: int | None, cause: Refusal) -> Remark:
        if place is None:
            return Remark(str(row), Place.ROW(row=str(row), cause=cause))
        letters = ("" if place < 26 else chr(64 + place // 26)) + chr(65 + place % 26)
        name = quoted(self._heading(place)) or "?"
        said = Place.CELL(row=str(row), column=letters, name=name, cause=cause)
        return Remark(f"{letters}{row}", said)

    def _fault(self, row: int, place: int | None, cause: Refusal) -> None:
        self._faults.append((row, place or 0, self._remark(row, place, cause)))

    def read(self, base: Edition) -> Reading:
        self._drop_notes_below()
        self._need_a_board()
        self._need_headings()
        order = self._in_board_order()
        edition = self._edition(order, base)
        self._note_faults(edition, order)
        if self._faults:
            self._give_up()
        for sign in sorted(self._numbers.currencies - {edition.currency}):
            self._warnings.append(
                of_the_file(Noted.OTHER_CURRENCY(text=sign, name=edition.currency))
            )
        odd = (self._located(finding, order) for finding in oddities_of(edition))
        return Reading(edition, [*self._warnings, *odd])

    def _give_up(self) -> None:
        raise BadEdition(*(remark for *_, remark in sorted(self._faults, key=lambda f: f[:2])))

    def _drop_notes_below(self) -> None:
        """A total or a remark has no kind, no group and no square's number."""
        for at in reversed(list(self._rows)):
            row = self._rows[at]
            if row.text("kind") or row.text("group") or row.text("square").isdigit():
                return
            text = quoted(" ".join(filter(None, self._body[at])))
            self._warnings.append(self._remark(at, None, Noted.ROW_IGNORED(text=text)))
            del self._rows[at]

    def _need_a_board(self) -> None:
        if len(self._rows) > 2 * MAX_SQUARES:
            self._fault(self._header_row, None, Unplayable.TOO_MANY(limit=MAX_SQUARES))
        if "kind" not in self._columns or len(self._rows) > 2 * MAX_SQUARES:
            self._give_up()

    def _need_headings(self) -> None:
        """A number with an unquoted comma pushes the rest of its row to the right."""
        first = min(self._columns.values())
        for at in self._rows:
            for place, cell in enumerate(self._body[at]):
                if cell and place > first and not self._heading(place):
                    self._fault(at, place, Misread.CELL_WITHOUT_COLUMN(text=quoted(cell)))

    def _in_board_order(self) -> list[int]:
        if not any(row.text("square") for row in self._rows.values()):
            self._need_no_other_order()
            return list(self._rows)
        numbered: dict[int, int] = {}
        for at, row in self._rows.items():
            number = row.number("square")
            if number in numbered and not row.faults:
                row.faults["square"] = Misread.NUMBER_TWICE(number=number, row=numbered[number])
            if not row.faults:
                numbered[number] = at
        first = 1 if min(numbered, default=0) == 1 and len(numbered) == len(self._rows) else 0
        if first:
            self._warnings.append(of_the_file(Noted.NUMBERED_FROM_ONE()))
        order = [numbered[number] for number in sorted(numbered)]
        if len(numbered) == len(self._rows):
            expected = range(first, min(max(numbered), MAX_SQUARES))
            for missing in sorted(set(expected) - set(numbered)):
                later = numbered[min(number for number in numbered if number > missing)]
                self._fault(later, self._columns["square"], Misread.NUMBER_MISSING(number=missing))
        return order + [at for at in self._rows if at not in order]

    def _need_no_other_order(self) -> None:
        """A column that was passed over must not be what says where each square lies."""
        for place in set(range(len(self._headings))) - set(self._columns.values()):
            cells = [(self._body[at][place:] or [""])[0] for at in self._rows]
            numbers = [int(cell) for cell in cells if re.fullmatch("[0-9]{1,3}", cell)]
            if (
                len(set(numbers)) == len(cells)
                and max(numbers, default=0) <= len(cells)
                and numbers != sorted(numbers)
            ):
                self._fault(self._header_row, place, Misread.UNHEADED_NUMBERS())

    def _edition(self, order: list[int], base: Edition) -> Edition:
        squares = _with_one_spelling([self._rows[at].square(n) for n, at in enumerate(order)])
        given = {
            square.group: colour
            for at, square in zip(order, squares, strict=True)
            if square.group and (colour := self._colour(at))
        }
        colours = colours_for(squares, base.colours | given)
        edition = replace(base, squares=squares, colours=colours)
        for name in DECKS:
            deck = base.deck(name)
            kept = tuple(card for card in deck.cards if edition.has_target(card.effect))
            for card in deck.cards:
                if card not in kept:
                    left_out = Noted.CARD_LEFT_OUT(name=card.id, deck=deck.name)
                    self._warnings.append(of_the_file(left_out))
            edition = edition.with_deck(name, replace(deck, cards=kept))
        return edition

    def _colour(self, at: int) -> str | None:
        text = self._rows[at].text("colour")
        if not text or HEX_COLOUR.fullmatch(text):
            return text.lower()
        if not (colour := colour_called(text)):
            ignored = Noted.COLOUR_IGNORED(text=quoted(text))
            self._warnings.append(self._remark(at, self._columns["colour"], ignored))
        return colour

    def _note_faults(self, edition: Edition, order: list[int]) -> None:
        """What only follows from a cell that could not be read is not said as well."""
        is_sure = not any({"kind", "square"} & row.faults.keys() for row in self._rows.values())
        for finding in faults_of(edition):
            if finding.square is None:
                if is_sure or finding.field != "squares":
                    self._faults.append((0, 0, self._located(finding, order)))
            elif is_sure or finding.field != "kind":
                row, column = self._rows[order[finding.square]], column_of(finding)
                if not (column == "mortgage" and "price" in row.faults):
                    row.faults.setdefault(column, finding.remark)
        for at, row in self._rows.items():
            for column, fault in row.faults.items():
                if column in self._columns:
                    self._fault(at, self._columns[column], fault)

    def _located(self, finding: Finding, order: list[int]) -> Remark:
        if finding.square is not None:
            place = self._columns.get(column_of(finding))
            return self._remark(order[finding.square], place, finding.remark)
        if finding.field in ("squares", "starting_cash"):
            return of_the_file(finding.remark)
        return at_path(path_of(finding), finding.remark)


def _with_one_spelling(squares: list[Square]) -> tuple[Square, ...]:
    """“Light Blue” and “light-blue” are one group, spelled as most of its streets have it."""
    spellings: dict[str, list[str]] = {}
    for square in squares:
        if square.group:
            spellings.setdefault(folded(square.group) or square.group, []).append(square.group)
    usual = {each: max(found, key=found.count) for found in spellings.values() for each in found}
    return tuple(replace(s, group=usual[s.group]) if s.group else s for s in squares)
