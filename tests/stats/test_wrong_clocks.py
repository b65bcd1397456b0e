"""A workbook is written whatever the date."""

import io
import os
import time
from datetime import UTC, datetime

import pytest
from openpyxl import load_workbook

from api.edition_files.reading import read_edition
from api.edition_files.writing import WRITERS
from api.presentation.exports.spreadsheets import as_workbook
from domain.editions.builtin import built_in


@pytest.mark.parametrize("year", [1970, 1979, 2108])
def test_a_clock_that_a_zip_cannot_hold(year, monkeypatch):
    moment, real_stat = datetime(year, 6, 1, tzinfo=UTC), os.stat

    def stat(*arguments, **options):
        found = real_stat(*arguments, **options)
        return os.stat_result((*found[:7], *[int(moment.timestamp())] * 3))

    edition, when = built_in("classic-uk"), moment.replace(tzinfo=None)
    with monkeypatch.context() as clock:
        clock.setattr(time, "time", moment.timestamp)
        clock.setattr(os, "stat", stat)
        payments, board = as_workbook({"payments": [(when,)]}), WRITERS["xlsx"].write(edition, "en")
    assert load_workbook(io.BytesIO(payments)).active["A1"].value == when
    assert read_edition(board, edition).edition.squares == edition.squares


def test_a_date_that_excel_cannot_hold_is_written_as_text():
    content = as_workbook({"payments": [(datetime(1601, 1, 1), datetime(1900, 3, 1))]})
    assert list(load_workbook(io.BytesIO(content)).active.values) == [
        ("1601-01-01 00:00:00", datetime(1900, 3, 1))
    ]
