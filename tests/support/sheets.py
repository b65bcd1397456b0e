"""Writing a sheet as people do, and reading it."""

import csv
import io
from pathlib import Path

import pytest
from openpyxl import Workbook

from api.edition_files.choices import Choices
from api.edition_files.reading import read_edition
from api.edition_files.remarks import BadEdition
from api.edition_files.writing import WRITERS
from api.i18n.languages import language
from api.i18n.voice import Voice
from domain.editions.builtin import built_in

SHEETS = Path(__file__).parents[1] / "editions" / "sheets"
CLASSIC = built_in("classic-us")
VOICE = Voice(language("en"))


def rows_of(edition=CLASSIC, code="en"):
    """The twelve columns of a plain board, without mortgages and colours."""
    text = WRITERS["csv"].write(edition, code).decode("utf-8-sig")
    return [row[:12] for row in csv.reader(io.StringIO(text))]


def saved(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def workbook(rows):
    book, content = Workbook(), io.BytesIO()
    book.active.append(["Notes"])
    sheet = book.create_sheet("Board")
    for row in rows:
        sheet.append([int(cell) if str(cell).isdigit() else cell for cell in row])
    book.save(content)
    return content.getvalue()


def changed(*cells, rows=None):
    """Each change is a square, a column and a text."""
    rows = rows or rows_of()
    for square, column, text in cells:
        rows[square + 1][column] = text
    return rows


def read(content, **choices):
    return read_edition(content, CLASSIC, choices=Choices(**choices))


def warnings(content, **choices):
    return [each.text(VOICE) for each in read(content, **choices).warnings]


def refusal(content, **choices):
    with pytest.raises(BadEdition) as bad:
        read(content, **choices)
    return bad.value.faults


def faults(content, **choices):
    return {fault.field: fault.text(VOICE) for fault in refusal(content, **choices)}


def said(content, **choices):
    return " ".join(fault.text(VOICE) for fault in refusal(content, **choices))
