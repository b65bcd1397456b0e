"""The part of a grid that holds a board: its headings, if it has any, and the rows below."""

import re
from dataclasses import dataclass
from itertools import zip_longest

from api.edition_files.currencies import is_currency
from api.edition_files.numbers import NOTHING, figure_in
from api.edition_files.remarks import Place, Remark, quoted
from api.edition_files.sheets.grids import Grid
from api.edition_files.sheets.headings import fields_headed
from domain.refusals import Refusal

FEWEST_HEADINGS = 3
FEWEST_FIGURES = 4
HEADER_WITHIN = 100
# Markdown draws one under the headings.
RULE = re.compile(r":?-{2,}:?")


@dataclass
class Table:
    """Rows are known by the number that a spreadsheet shows, from 1, and are all as long."""

    headings: list[str]
    rows: dict[int, list[str]]

    def column(self, place: int) -> list[str]:
        return [row[place] for row in self.rows.values()]

    def title(self, place: int) -> str:
        return quoted(self.headings[place]) or letter_of(place)

    def remark(self, row: int | None, place: int | None, cause: Refusal) -> Remark:
        if place is None:
            return Remark(str(row), Place.ROW(row=str(row), cause=cause))
        column, name = letter_of(place), quoted(self.headings[place]) or "?"
        if row is None:
            return Remark(column, Place.COLUMN(column=column, name=name, cause=cause))
        said = Place.CELL(row=str(row), column=column, name=name, cause=cause)
        return Remark(f"{column}{row}", said)


def letter_of(place: int) -> str:
    return ("" if place < 26 else chr(64 + place // 26)) + chr(65 + place % 26)


def likeness_to_a_board(grid: Grid) -> tuple[int, int]:
    """The headings that are understood, then the figures. Too few of either count as none."""
    top = _top_rows(grid)
    figures = sum(map(_figures, top.values()))
    headings = max(map(_headings_understood, top.values()), default=0)
    return headings, figures if figures >= FEWEST_FIGURES else 0


def table_in(grid: Grid) -> Table:
    top = _top_rows(grid)
    header = max(top, key=lambda at: _headings_understood(top[at]))
    if _headings_understood(top[header]):
        headings, last_above = _with_second_row(top, header)
    else:
        headings, last_above = _header_by_cells(top)
    below = {
        at: row
        for at, row in enumerate(grid[last_above:], last_above + 1)
        if row != headings and not all(map(_is_filler, row))
    }
    width = max(map(_width, (headings, *below.values())))

    def padded(row: list[str]) -> list[str]:
        return (row + [""] * width)[:width]

    return Table(padded(headings), {at: padded(row) for at, row in below.items()})


def _is_filler(cell: str) -> bool:
    """A row of units has only such cells."""
    return cell in NOTHING or bool(RULE.fullmatch(cell)) or is_currency(cell)


def _top_rows(grid: Grid) -> dict[int, list[str]]:
    return dict([(at, row) for at, row in enumerate(grid, 1) if any(row)][:HEADER_WITHIN])


def _width(row: list[str]) -> int:
    return max((place for place, cell in enumerate(row, 1) if cell), default=0)


def _figures(row: list[str]) -> int:
    return sum(bool(figure_in(cell)) for cell in row if cell)


def _headings_understood(row: list[str]) -> int:
    meanings = [fields_headed(cell) for cell in row if cell]
    count = len(set(meanings) - {()})
    is_list_of_names = all(meanings) and ("name",) in meanings
    return count if count >= FEWEST_HEADINGS or is_list_of_names else 0


def _with_second_row(top: dict[int, list[str]], header: int) -> tuple[list[str], int]:
    """“Rent” may stand over several columns, with “1 house” and so on in the row beneath."""
    for upper, lower in ((header, header + 1), (header - 1, header)):
        pairs = list(zip_longest(top.get(upper, ()), top.get(lower, ()), fillvalue=""))
        only_above = sum(bool(fields_headed(over)) for over, under in pairs if not under)
        only_below = sum(bool(fields_headed(under)) for over, under in pairs if not over)
        if only_above and only_below and all((figure_in(under) or 0) < 7 for _, under in pairs):
            return [_joined(over, under) for over, under in pairs], lower
    return top[header], header


def _joined(over: str, under: str) -> str:
    both = f"{over} {under}".strip()
    return both if fields_headed(both) or not under else under


def _header_by_cells(top: dict[int, list[str]]) -> tuple[list[str], int]:
    """A row with words where the fullest row has figures. Without one, only titles are skipped."""
    fullest = max(top.values(), key=_figures)
    places = [place for place, cell in enumerate(fullest) if figure_in(cell)]
    for at, row in top.items():
        cells = [row[place] for place in places if place < len(row)]
        if 2 * sum(figure_in(cell) is None for cell in cells) >= len(places) > 1:
            return row, at
        if _figures(row) > 1:
            break
    first = next((at for at, row in top.items() if len(set(row) - NOTHING) > 1), 1)
    return [], first - 1
