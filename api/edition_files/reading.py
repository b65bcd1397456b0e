"""An edition out of any file that people save."""

import json
import re
import tomllib
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from marshmallow import ValidationError

from api.edition_files.bulk import need_modest_shape
from api.edition_files.grids import grids_in_text, grids_in_workbook
from api.edition_files.remarks import (
    BadEdition,
    Misread,
    Noted,
    Reading,
    at_path,
    of_the_file,
    path_of,
    quoted,
)
from api.edition_files.rows import tidied
from api.edition_files.sheet import find_header, read_sheet
from api.edition_files.text import decoded
from api.i18n.languages import language
from api.i18n.voice import Voice
from api.limits import EDITION_LIMIT
from api.refusals import too_large
from api.schemas.editions import FORMAT, OWN_ID, EditionSchema
from api.schemas.file_messages import file_complaints
from domain.editions.edition import Edition
from domain.editions.faults import faults_of, oddities_of
from domain.limits import MAX_NAME
from domain.text import is_printable

ZIP = b"PK\x03\x04"
TOML_LINE = re.compile(r"^[ \t]*(\[\[ *squares *\]\]|(squares|base|currency) *=)", re.MULTILINE)


def name_from(file_name: str) -> str:
    name = tidied(re.sub("[_-]+", " ", PurePath(file_name).stem))[:MAX_NAME].strip()
    return name[:1].upper() + name[1:] if is_printable(name) else ""


def read_edition(
    content: bytes, base: Edition, name: str = "", language_code: str = "en"
) -> Reading:
    """The content decides the format. `base` and `name` complete a sheet, which holds a board.

    What the schema finds wrong with a whole edition is said in the language given.
    """
    if len(content) > EDITION_LIMIT:
        raise too_large(EDITION_LIMIT)
    base = replace(base, id=OWN_ID, name=name or base.name, derived=False)
    if content.startswith(ZIP):
        return _read_workbook(content, base)
    text, notes = decoded(content)
    try:
        reading = _read_text(text, base, Voice(language(language_code)))
    except BadEdition as bad:
        # A wrong guess at the encoding may be the cause.
        raise BadEdition(*notes, *bad.faults) from bad
    return Reading(reading.edition, [*notes, *reading.warnings])


def _read_text(text: str, base: Edition, voice: Voice) -> Reading:
    lines = re.sub(r"\r+\n?", "\n", text)
    if TOML_LINE.search(lines) or re.match(r'\s*\{\s*"', text):
        return _read_whole(lines, voice)
    return read_sheet(max(grids_in_text(text), key=find_header, default=[]), base)


def _read_workbook(content: bytes, base: Edition) -> Reading:
    sheets = grids_in_workbook(content)
    first, *others = [title for title, grid in sheets.items() if find_header(grid)[0]] or [""]
    reading = read_sheet(sheets.get(first, []), base)
    ignored = (of_the_file(Noted.SHEET_IGNORED(text=quoted(title))) for title in others)
    return Reading(reading.edition, [*ignored, *reading.warnings])


def _read_whole(text: str, voice: Voice) -> Reading:
    need_modest_shape(text)
    try:
        data: Any = json.loads(text) if text.lstrip().startswith("{") else tomllib.loads(text)
    except ValueError as error:
        raise BadEdition(of_the_file(Misread.BAD_SYNTAX(cause=str(error)[:200]))) from error
    if isinstance(data.get("format"), int) and data["format"] > FORMAT:
        raise BadEdition(of_the_file(Misread.NEWER_FORMAT()))
    try:
        return checked(EditionSchema().load(data))
    except ValidationError as error:
        faults = (at_path(path, message) for path, message in file_complaints(voice, error))
        raise BadEdition(*faults) from error


def checked(edition: Edition) -> Reading:
    if faults := [at_path(path_of(each), each.remark) for each in faults_of(edition)]:
        raise BadEdition(*faults)
    return Reading(edition, [at_path(path_of(each), each.remark) for each in oddities_of(edition)])
