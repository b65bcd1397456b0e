"""What there is to say about an edition that somebody wrote, and where."""

from collections.abc import Sequence
from typing import NamedTuple

from api.i18n.voice import Voice
from domain.editions.edition import Edition
from domain.editions.faults import Finding
from domain.refusals import Refusal, RefusalKind

MAX_QUOTED = 40
MAX_FAULTS = 1000


class Misread(RefusalKind):
    """Faults of a file or a cell, which come before any fault of the edition itself."""

    NOT_AN_EDITION = "This is not a TOML, CSV or xlsx file. Save it as one of those."
    BAD_SYNTAX = "The file cannot be read: {cause}."
    TOO_DEEP = "This is nested more than {limit} levels deep, which no edition is."
    TOO_MANY_PIECES = "The file has more than {limit} keys, values and marks, which no edition has."
    WORD_TOO_LONG = "A key or a number can have at most {limit} characters."
    NEWER_FORMAT = "This file needs a newer version of Boardbank."
    BAD_WORKBOOK = "The workbook cannot be opened. Save it again as xlsx, with no password."
    TOO_MANY_FORMATS = (
        "The workbook has more than {limit} formats, or one longer than Excel allows. "
        "Copy the board into a new one."
    )
    NO_HEADER = "No row names the columns. Add one such as: {names}."
    TOO_MANY_ROWS = "The sheet runs past row {limit}. Delete what lies below the board."
    COLUMN_MISSING = "No column is headed “{name}”. Add it, or mend its heading."
    COLUMN_TWICE = "An earlier column already means “{name}”. Remove one of them."
    CELL_WITHOUT_COLUMN = (
        "“{text}” has no heading. Give it one, or put quotes round a number with a comma."
    )
    CELL_EMPTY = "This is empty. Fill it in."
    CELL_NOT_USED = "“{text}” means nothing for this kind of square. Clear it, or change the kind."
    UNKNOWN_KIND = "“{text}” is no kind of square. Use {choices}."
    NOT_A_NUMBER = "“{text}” is not a number. Write it in digits, like 1400."
    NOT_WHOLE = "“{text}” is not a whole number. Money has no cents: write it like 1400."
    BAD_MULTIPLIER = "“{text}” is no multiplier. Write one like 100 or 0.5."
    AMBIGUOUS = "“{text}” could be {least} or {most}. Write it with no separator."
    SPLIT_NUMBER = (
        "“{text}” looks like the end of a number that a comma split. Leave the comma out."
    )
    FORMULA_ERROR = "“{text}” is a formula's error. Mend the formula, or type the value."
    UNHEADED_NUMBERS = "This column seems to number the squares. Head it “square”."
    NUMBER_TWICE = "Square {number} is also in row {row}. Renumber one of them."
    NUMBER_MISSING = "There is no square {number}. Add it, or renumber the later ones."


class Noted(RefusalKind):
    """What was assumed or passed over in reading a file."""

    ENCODING_GUESSED = "The file was read as {name}. If names look wrong, save it as UTF-8."
    COLUMN_IGNORED = "The column “{text}” means nothing to Boardbank, and was passed over."
    ROW_IGNORED = "“{text}” stands below the board, and was passed over."
    SHEET_IGNORED = "The sheet “{text}” holds a board too, and was passed over."
    NUMBERED_FROM_ONE = "The squares are numbered from 1. Boardbank counts them from 0."
    COLOUR_IGNORED = "“{text}” is no colour that Boardbank knows. Write one like #d9382f."
    OTHER_CURRENCY = "Sums are marked “{text}”, but the edition's currency is “{name}”."
    CARD_LEFT_OUT = "The card “{name}” of {deck} leads to a square that this board lacks: left out."


class Place(RefusalKind):
    CELL = "Row {row}, column {column} ({name}): {cause}"
    ROW = "Row {row}: {cause}"
    LINE = "Line {line}: {cause}"
    FIELD = "{name}: {cause}"


class Remark(NamedTuple):
    """`field` is for programs: a cell such as E5, or a path such as squares.3.price."""

    field: str
    said: Refusal

    def text(self, voice: Voice) -> str:
        return voice.refusal(self.said)


class Reading(NamedTuple):
    edition: Edition
    warnings: Sequence[Remark] = ()


class BadEdition(Exception):
    def __init__(self, *faults: Remark) -> None:
        super().__init__(*faults)
        self.faults = faults[:MAX_FAULTS]


def of_the_file(said: Refusal) -> Remark:
    return Remark("", said)


def path_of(finding: Finding) -> str:
    if finding.square is not None:
        return f"squares.{finding.square}.{finding.field}"
    return finding.field if finding.card is None else f"{finding.field}.cards.{finding.card}"


def at_path(path: str, cause: Refusal | str) -> Remark:
    return Remark(path, Place.FIELD(name=path, cause=cause))


def quoted(text: str) -> str:
    return text if len(text) <= MAX_QUOTED else text[: MAX_QUOTED - 1] + "…"
