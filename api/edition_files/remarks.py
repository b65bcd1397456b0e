"""What there is to say about an edition that somebody wrote, and where."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from api.edition_files.choices import Survey
from api.edition_files.vocabulary import heading_of
from api.i18n.voice import Voice
from api.presentation.problem_document import FieldError
from api.presentation.wording.boards import board_name
from api.presentation.wording.cards import effect_text
from domain.editions.edition import Edition
from domain.editions.faults import Finding
from domain.refusals import Refusal, RefusalKind

MAX_QUOTED = 40
MAX_FAULTS = 1000


class Misread(RefusalKind):
    """Faults of a file or a cell, which come before any fault of the edition itself."""

    NOT_AN_EDITION = (
        "This is no TOML, CSV, xlsx or ods file. Save it as one of those, with no password."
    )
    UNKNOWN_ENCODING = "The file's letters cannot be told for sure. Save it as UTF-8."
    EMPTY_FILE = "The file holds nothing. Download a template from any edition, and type over it."
    OTHER_JSON = (
        "This is JSON, but of another shape than a Boardbank edition. Save the board as a sheet, "
        "or get a template from any edition's page or from “boardbank edition export”."
    )
    CURLY_QUOTES = "This has curly quotes. Type straight ones in their place."
    LOOSE_NUMBER = "Write a number in digits alone, like 1400, or put quotes round it."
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
    NO_BOARD = "No board was found. It needs a row for each square, and columns such as: {names}."
    ONLY_HEADINGS = "The sheet has headings, but no squares below them. Add a row for each."
    TOO_MANY_ROWS = "The sheet runs past row {limit}. Delete what lies below the board."
    COLUMN_MISSING = "No column was found for {fields}. Add it, or say which one it is."
    COLUMN_TWICE = "Two columns were both said to be {fields}. Pass over one of them."
    NO_HEADINGS = "No row names the columns, so they were guessed from their cells."
    HEADINGS_UNKNOWN = "These headings were not understood: {names}."
    COLUMN_UNSURE = "This looks like {fields}. Confirm that, or say what it is."
    KIND_UNSURE = "“{text}” looks like the kind “{name}”. Confirm that, or say what it is."
    ROW_UNSURE = "This row seems to be no square. Confirm that, or say what kind it is."
    NO_SUCH_COLUMN = "No column is called “{text}”. Name it by its heading, or by its letter."
    NO_SUCH_FIELD = "A column cannot be “{text}”. Use {choices}."
    NOT_A_PAIR = "“{text}” lacks an equals sign. Write it like Preis=price."
    NO_PLACE_ON_BASE = (
        "The sheet has no start and no jail, so it is laid over {base}, where this row has no "
        "certain place. Give each row its square's number there, or list the whole board."
    )
    NAMES_MISCOUNTED = (
        "The names in this list come to {number}. It needs {all} for all the squares, "
        "{deeds} for the deeds, or {streets} for the streets."
    )
    TAX_TWICE = "This tax has two different sums. Keep one of them."
    NOT_CALCULATED = (
        "This formula has no stored value. Open the workbook in a spreadsheet program, and save it."
    )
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
    NUMBER_TWICE = "Square {number} is also in row {row}. Renumber one of them."
    NUMBER_MISSING = "There is no square {number}. Add it, or renumber the later ones."


class Noted(RefusalKind):
    """What was assumed or passed over in reading a file."""

    ENCODING_GUESSED = "The file was read as {name}. If names look wrong, save it as UTF-8."
    COLUMN_IGNORED = "The column “{text}” is no part of a board, and was passed over."
    COLUMN_TAKEN_FOR = "The column “{text}” was read as {fields}, from its cells."
    UNIT_IGNORED = "The column “{text}” was read as it stands, and not in thousands or millions."
    KINDS_WORKED_OUT = "Kinds were worked out from names, figures and places: {names}."
    ROW_IGNORED = "“{text}” is no square, and was passed over."
    CELL_IGNORED = "“{text}” was passed over. That comes from the edition and its rules."
    BASE_CHOSEN = "The sheet is most like {base}, which supplies its cards, cash and rules."
    LAID_OVER_BASE = (
        "The sheet fills these squares of {base}: {names}. All the other squares come from there."
    )
    COLUMNS_FROM_BASE = "The sheet has no column for {fields}, so that comes from {base}."
    RENTS_FROM_BASE = (
        "The sheet has no column for {fields}. Those rents follow {base}, "
        "in proportion to the sheet's own."
    )
    FIGURES_PASSED_OVER = (
        "This was passed over. If it holds any of the figures that were borrowed, say which."
    )
    GROUPS_FILLED_DOWN = "A street with no group was given that of the street above it."
    SORTED_BY_KIND = (
        "The rows are sorted by kind, so each was given the place that it has in {base}."
    )
    RATES_FROM_BASE = "The sheet gives one rent or none for {names}. The others follow {base}."
    CELLS_FROM_BASE = "What the sheet leaves blank for {names} comes from {base}."
    NO_BUILDINGS = "The sheet has no rents or prices for houses, so its streets cannot be built on."
    OTHER_SCALE = (
        "The prices are about {factor} times those of {base}. "
        "Its cash, salary, fine, taxes and cards can be scaled to match."
    )
    SCALED = "The cash, salary, fine, taxes and cards of {base} were multiplied by {factor}."
    SHEET_IGNORED = "The sheet “{text}” holds a board too, and was passed over."
    NUMBERED_FROM_ONE = "The squares are numbered from 1. Boardbank counts them from 0."
    COLOUR_IGNORED = "“{text}” is no colour that Boardbank knows. Write one like #d9382f."
    OTHER_CURRENCY = "Sums are marked “{text}”, but the edition's currency is “{name}”."
    CARD_LED_ELSEWHERE = (
        "The card “{name}” of {deck} would land on {text} on this board. "
        "It leads to {target} instead."
    )
    CHANGED_MEANWHILE = (
        "This edition was changed elsewhere while you typed. Save again to replace those changes."
    )
    CARD_MOVED = "A card led to {text}. It now leads to {target}."
    CARD_REMOVED = "A card led to {text}, and was removed with it."
    CARD_LEFT_OUT = "The card “{name}” of {deck} leads to a square that this board lacks: left out."


class Place(RefusalKind):
    CELL = "Row {row}, column {column} ({name}): {cause}"
    COLUMN = "Column {column} ({name}): {cause}"
    ROW = "Row {row}: {cause}"
    LINE = "Line {line}: {cause}"
    FIELD = "{name}: {cause}"


class Remark(NamedTuple):
    """`field` is for programs: a cell such as E5, or a path such as squares.3.price.

    `guess` is the choice that would confirm what it asks about, such as `E=price`.
    """

    field: str
    said: Refusal
    guess: str = ""

    def text(self, voice: Voice) -> str:
        return voice.refusal(_in_words_of(voice, self.said))

    def for_programs(self, voice: Voice) -> FieldError:
        error = FieldError(field=self.field, message=self.text(voice))
        return error | {"guess": self.guess} if self.guess else error


def _in_words_of(voice: Voice, said: Refusal) -> Refusal:
    """A field goes by its heading in the reader's own template, and a card by its effect."""
    details = dict(said.details)
    if isinstance(cause := details.get("cause"), Refusal):
        details["cause"] = _in_words_of(voice, cause)
    if "fields" in details:
        details["fields"] = listed(heading_of(x, voice.language.code) for x in details["fields"])
    if "base" in details:
        details["base"] = board_name(voice, details["base"])
    if effect := details.pop("effect", None):
        details["name"] = effect_text(Voice(voice.language, details.pop("edition")), effect)
    return said.kind(**details)


class Reading(NamedTuple):
    """`scale_offered` would bring the base's sums into line with the file's prices."""

    edition: Edition
    warnings: Sequence[Remark] = ()
    scale_offered: Fraction | None = None
    survey: Survey | None = None


class BadEdition(Exception):
    def __init__(self, *faults: Remark, survey: Survey | None = None) -> None:
        super().__init__(*faults)
        self.faults, self.survey = faults[:MAX_FAULTS], survey


def of_the_file(said: Refusal) -> Remark:
    return Remark("", said)


def path_of(finding: Finding) -> str:
    if finding.square is not None:
        return f"squares.{finding.square}.{finding.field}"
    return finding.field if finding.card is None else f"{finding.field}.cards.{finding.card}"


def at_path(path: str, cause: Refusal | str) -> Remark:
    return Remark(path, Place.FIELD(name=path, cause=cause))


def listed(texts: Iterable[str]) -> str:
    return ", ".join(f"“{quoted(text)}”" for text in dict.fromkeys(texts))


def quoted(text: str) -> str:
    return text if len(text) <= MAX_QUOTED else text[: MAX_QUOTED - 1] + "…"
