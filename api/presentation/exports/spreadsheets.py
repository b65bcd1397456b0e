"""Rows as CSV and as a workbook."""

import csv
import io
from collections.abc import Iterable, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from api.i18n.voice import Voice
from api.presentation.exports.tables import Row

FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
SEPARATORS = {"comma": ",", "semicolon": ";"}
WIDEST_COLUMN = 60
# Excel has no day before 1900, and counts a 29 February in that year.
FIRST_DATE = datetime(1900, 3, 1)
UNDATED = datetime(1980, 1, 1)


class _Undated(ZipFile):
    """A zip holds dates from 1980 to 2107, and a machine that has lost its clock says 1970."""

    def writestr(self, name: Any, data: Any) -> None:  # type: ignore[override]
        super().writestr(ZipInfo(name), data, ZIP_DEFLATED)

    def write(self, source: Any, name: Any) -> None:  # type: ignore[override]
        self.writestr(name, Path(source).read_bytes())


def separator_expected(voice: Voice) -> str:
    """Where a comma marks decimals, a spreadsheet does not part cells at it."""
    return "semicolon" if "," in voice.language.decimal(0.5, 1) else "comma"


def as_csv(rows: Iterable[Row], separator: str = "comma") -> bytes:
    """The byte-order mark is what tells Excel that this is UTF-8."""
    return csv_text(rows, separator).encode("utf-8-sig")


def csv_text(rows: Iterable[Row], separator: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=SEPARATORS[separator]).writerows(
        [_as_text(cell) for cell in row] for row in rows
    )
    return text.getvalue()


def _as_text(cell: Any) -> Any:
    if isinstance(cell, str) and (cell.lstrip().startswith(FORMULA_STARTS) or cell[:1] in "\t\r"):
        return f"'{cell}" if cell else cell
    return cell


def as_workbook(sheets: Mapping[str, Iterable[Row]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter
    from openpyxl.writer.excel import ExcelWriter

    book, bold = Workbook(write_only=True), Font(bold=True)
    # The same figures then make the same file, which a program need not fetch twice.
    book.properties.created = book.properties.modified = UNDATED
    for title, found in sheets.items():
        sheet, rows = book.create_sheet(title), list(found)
        sheet.freeze_panes = "A2"
        for number, column in enumerate(zip(*rows[:200], strict=True), 1):
            width = min(max(len(str(value or "")) for value in column) + 2, WIDEST_COLUMN)
            sheet.column_dimensions[get_column_letter(number)].width = width
        for number, row in enumerate(rows):
            cells = [WriteOnlyCell(sheet, _fit_for_excel(value)) for value in row]
            for cell, value in zip(cells, row, strict=True):
                if isinstance(value, str):
                    # Left to itself, openpyxl takes a text that begins with = for a formula.
                    cell.data_type = "s"
                if number == 0:
                    cell.font = bold
            sheet.append(cells)
    content = io.BytesIO()
    ExcelWriter(book, _Undated(content, "w")).save()
    return content.getvalue()


def _fit_for_excel(value: Any) -> Any:
    if isinstance(value, datetime) and value < FIRST_DATE:
        return str(value)
    if not isinstance(value, str):
        return value
    return "".join(c for c in value if (c >= " " or c in "\t\n") and c not in "\ufffe\uffff")
