"""The cells of a CSV file or a workbook, as rows of text."""

import csv
import io
import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import Any

from api.edition_files.remarks import BadEdition, Misread, of_the_file
from api.edition_files.rows import NOT_CALCULATED, tidied
from api.edition_files.sheets.open_document import is_open_document, sheets_of_document
from api.edition_files.sheets.workbooks import opened_workbook, unpacked
from api.presentation.exports.spreadsheets import FORMULA_STARTS
from domain.refusals import Refusal

Grid = list[list[str]]

SEPARATORS = ",;\t|"
MAX_ROWS = 5000
MAX_COLUMNS = 100
MAX_SHEETS = 10


def grids_in_text(text: str) -> list[Grid]:
    """One for each separator that the file might use."""
    grids = []
    for separator in SEPARATORS:
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True
        )
        try:
            grids.append(_grid_of(reader))
        except csv.Error:
            continue
    return grids


def _grid_of(rows: Iterator[list[str]]) -> Grid:
    """Past the limit, one filled row is kept, which is enough to refuse the sheet."""
    clean = cache(lambda cell: _unguarded(tidied(cell)))
    grid = [list(map(clean, row[:MAX_COLUMNS])) for row in islice(rows, MAX_ROWS)]
    beyond = (list(map(clean, row[:MAX_COLUMNS])) for row in filter(any, rows))
    return [*grid, *islice(filter(any, beyond), 1)]


def _unguarded(cell: str) -> str:
    """Our own exports put a mark before what a spreadsheet would take for a formula."""
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(FORMULA_STARTS) else cell


def grids_in_workbook(content: bytes) -> dict[str, Grid]:
    """Each visible sheet, by its title."""
    try:
        return _sheets(content)
    except (BadEdition, Refusal):
        raise
    except Exception as error:
        # A damaged workbook trips openpyxl in any number of ways.
        raise BadEdition(of_the_file(Misread.BAD_WORKBOOK())) from error


def _sheets(content: bytes) -> dict[str, Grid]:
    archive = unpacked(content)
    if is_open_document(archive):
        sheets = sheets_of_document(archive, MAX_ROWS + 1, MAX_COLUMNS)
        return {title: _grid(rows) for title, rows in islice(sheets, MAX_SHEETS)}
    with warnings.catch_warnings(action="ignore"):
        sheets = _visible(opened_workbook(archive, with_formulas=True))
        cells = {title: list(_cells(sheet)) for title, sheet in sheets}
        formulas = any(c.data_type == "f" for rows in cells.values() for row in rows for c in row)
        stored = dict(_visible(opened_workbook(archive))) if formulas else {}
        return {title: _grid(_values(rows, stored.get(title))) for title, rows in cells.items()}


def _visible(book: Any) -> Iterator[tuple[str, Any]]:
    visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
    return ((sheet.title, sheet) for sheet in islice(visible, MAX_SHEETS))


def _cells(sheet: Any) -> Iterator[Sequence[Any]]:
    from openpyxl.cell.read_only import EMPTY_CELL

    # Some programs write a wrong size into the file.
    sheet.reset_dimensions()
    rows = islice(sheet.iter_rows(max_col=MAX_COLUMNS), MAX_ROWS + 1)
    return (row if any(cell is not EMPTY_CELL for cell in row) else () for row in rows)


def _values(rows: list[Sequence[Any]], stored: Any) -> list[list[object]]:
    """`stored` is the same sheet with its formulas' values, which some programs leave out."""
    values = [[cell.value for cell in row] for row in rows]
    if stored is None:
        return values
    formulas = {
        (at, place): result
        for at, (row, results) in enumerate(zip(rows, _cells(stored), strict=True))
        for place, (cell, result) in enumerate(zip(row, results, strict=True))
        if cell.data_type == "f"
    }
    # Others store a 0 for every one.
    has_any_value = any(result.value or result.data_type != "n" for result in formulas.values())
    for (at, place), result in formulas.items():
        is_missing = not has_any_value or (result.value is None and result.data_type == "n")
        values[at][place] = NOT_CALCULATED if is_missing else result.value
    return values


def _grid(rows: Iterable[Sequence[object]]) -> Grid:
    # Any number of cells can share one long text.
    text = lru_cache(maxsize=None, typed=True)(_text)
    return [list(map(text, row)) if any(row) else [] for row in rows]


def _text(value: object) -> str:
    if isinstance(value, float):
        # With four decimals, 1.125 cannot be taken for a thousand and more.
        return str(round(value)) if abs(value - round(value)) < 1e-9 else f"{value:.4f}"
    return "" if value is None else tidied(str(value))
