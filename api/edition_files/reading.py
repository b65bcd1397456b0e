"""An edition out of any file that people save."""

import re
from collections.abc import Iterable
from pathlib import PurePath

from api.edition_files.choices import Choices
from api.edition_files.numbers import factor_in
from api.edition_files.remarks import BadEdition, Misread, Noted, Reading, of_the_file, quoted
from api.edition_files.rows import tidied
from api.edition_files.sheets.grids import grids_in_text, grids_in_workbook
from api.edition_files.sheets.sheet import read_sheet
from api.edition_files.sheets.table import likeness_to_a_board
from api.edition_files.sheets.units import with_units_in_the_cells
from api.edition_files.text import decoded
from api.edition_files.whole import is_whole_edition, read_whole
from api.i18n.languages import language
from api.i18n.voice import Voice
from api.limits import EDITION_LIMIT
from api.refusals import too_large
from domain.editions.builtin import built_in
from domain.editions.edition import Edition
from domain.limits import MAX_NAME
from domain.refusals import Refusal
from domain.text import is_printable

ZIP = b"PK\x03\x04"
USUAL_BASE = "classic-us"
NO_CHOICES = Choices()


def name_from(file_name: str) -> str:
    name = tidied(re.sub("[_-]+", " ", PurePath(file_name).stem))[:MAX_NAME].strip()
    return name[:1].upper() + name[1:] if is_printable(name) else ""


def typed_choices(
    columns: Iterable[str],
    kinds: Iterable[str],
    scale: str,
    *,
    accept_guesses: bool,
    has_base: bool,
) -> Choices:
    """As the command line and the API take them: `Preis=price`.

    Without a base, only Superpoly's scale moves a sheet off the usual one, so that a program's
    currency and rules do not change with the names of its streets.
    """
    others = () if has_base else (built_in("superpoly"),)
    try:
        return Choices(
            dict(map(_pair, columns)),
            dict(map(_pair, kinds)),
            accept_guesses,
            factor_in(scale),
            other_bases=others,
        )
    except Refusal as refusal:
        raise BadEdition(of_the_file(refusal)) from refusal


def _pair(text: str) -> tuple[str, str]:
    called, sign, meant = text.rpartition("=")
    if not sign:
        raise Misread.NOT_A_PAIR(text=quoted(text))
    return tidied(called), tidied(meant)


def read_edition(
    content: bytes,
    base: Edition,
    name: str = "",
    language_code: str = "en",
    choices: Choices = NO_CHOICES,
) -> Reading:
    """The content decides the format. `base` and `name` complete a sheet, which holds a board.

    What the schema finds wrong with a whole edition is said in the language given.
    """
    if len(content) > EDITION_LIMIT:
        raise too_large(EDITION_LIMIT)
    if content.startswith(ZIP):
        return _read_workbook(content, base, name, choices)
    text, notes = decoded(content)
    lines = re.sub(r"\r+\n?", "\n", text)
    try:
        if all(line.startswith("# ") or not line.strip(",;\t ") for line in lines.split("\n")):
            raise BadEdition(of_the_file(Misread.EMPTY_FILE()))
        if is_whole_edition(lines):
            reading = read_whole(lines, Voice(language(language_code)), choices.scale)
        else:
            grids = map(with_units_in_the_cells, grids_in_text(text))
            grid = max(grids, key=likeness_to_a_board, default=[])
            reading = read_sheet(grid, base, name, choices)
    except BadEdition as bad:
        # A wrong guess at the encoding may be the cause.
        raise BadEdition(*notes, *bad.faults, survey=bad.survey) from bad
    return reading._replace(warnings=[*notes, *reading.warnings])


def _read_workbook(content: bytes, base: Edition, name: str, choices: Choices) -> Reading:
    """The first sheet whose headings are understood, or else the one with the most figures."""
    sheets = {
        title: with_units_in_the_cells(grid) for title, grid in grids_in_workbook(content).items()
    }
    likeness = {title: likeness_to_a_board(grid) for title, grid in sheets.items()}
    headed = [title for title, (headings, figures) in likeness.items() if headings and figures]
    first, *others = headed or [max(likeness, key=likeness.__getitem__, default="")]
    reading = read_sheet(sheets.get(first, []), base, name, choices)
    ignored = (of_the_file(Noted.SHEET_IGNORED(text=quoted(title))) for title in others)
    return reading._replace(warnings=[*ignored, *reading.warnings])
