"""A board from a sheet, with the rest of its edition from a base."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from api.edition_files.basing import likest, remarks_on_scale, scale_of, without_stray_cards
from api.edition_files.choices import IGNORE, Choices, Survey
from api.edition_files.numbers import Numbers
from api.edition_files.remarks import (
    BadEdition,
    Misread,
    Noted,
    Reading,
    Remark,
    at_path,
    of_the_file,
    path_of,
    quoted,
)
from api.edition_files.rows import Row, as_text, cells_of, column_of
from api.edition_files.sheets.columns import Columns
from api.edition_files.sheets.grids import MAX_ROWS, Grid
from api.edition_files.sheets.kinds import Kinds
from api.edition_files.sheets.lending import NEEDED, Lender
from api.edition_files.sheets.placing import (
    check_numbers,
    in_board_order,
    is_sorted_by_kind,
    places_by_order,
    places_on_base,
)
from api.edition_files.sheets.table import Table, likeness_to_a_board, table_in
from api.edition_files.sheets.tidying import (
    fill_groups_down,
    spread_listed_rents,
    sum_passed_over,
    tidy_sums,
)
from api.edition_files.vocabulary import TEMPLATE
from api.i18n.folding import folded
from api.presentation.drawing.colours import colour_called, colours_for
from api.schemas.editions import OWN_ID
from domain.editions.edition import DECKS, DEED_KINDS, Edition, Square
from domain.editions.faults import Finding, Unplayable, faults_of, oddities_of
from domain.editions.inheriting import with_decks_of
from domain.editions.scaling import scaled
from domain.limits import MAX_SQUARES, MIN_SQUARES


def read_sheet(grid: Grid, base: Edition, name: str, choices: Choices) -> Reading:
    if not any(likeness_to_a_board(grid)):
        raise BadEdition(of_the_file(Misread.NO_BOARD(names=", ".join(TEMPLATE))))
    if any(map(any, grid[MAX_ROWS:])):
        raise BadEdition(of_the_file(Misread.TOO_MANY_ROWS(limit=MAX_ROWS)))
    table = table_in(grid)
    if not table.rows:
        raise BadEdition(of_the_file(Misread.ONLY_HEADINGS()))
    if len(table.rows) > 2 * MAX_SQUARES:
        raise BadEdition(
            of_the_file(
                Unplayable.BOARD_LENGTH(least=MIN_SQUARES, most=MAX_SQUARES, count=len(table.rows))
            )
        )
    return _Sheet(table, choices).read(base, name)


class _Sheet:
    """`_rows` go by their number in the sheet. `_places` says on which square each of them lies."""

    def __init__(self, table: Table, choices: Choices) -> None:
        self._table, self._choices = table, choices
        self._columns = Columns.of(table, choices.columns)
        self._survey = Survey(self._columns.surveyed())
        self._fields = dict(self._columns.places)
        if "group" not in self._fields and "colour" in self._fields:
            self._fields["group"] = self._fields.pop("colour")
        cells = {
            at: {name: row[place] for name, place in self._fields.items()}
            for at, row in table.rows.items()
        }
        self._numbers = Numbers(cell for row in cells.values() for cell in row.values())
        self._rows = {at: Row(row, self._numbers) for at, row in cells.items()}
        spread = [name for row in self._rows.values() for name in spread_listed_rents(row)]
        self._given = {*self._fields, *spread}
        if self._is_ever_filled("rent_hotel") and not self._is_ever_filled("house_cost"):
            self._given.discard("house_cost")
        self._places: dict[int, int] = {}
        self._warnings = list(self._columns.warnings())
        self._doubts = [] if choices.accept_guesses else list(self._columns.doubts())

    def read(self, base: Edition, name: str) -> Reading:
        self._refuse(self._columns.faults)
        self._drop_notes_below()
        base = self._choose_base(base)
        self._find_kinds(base)
        self._tidy()
        same_layout = self._place_rows(base)
        scale = self._scale(base, same_layout)
        squares = self._squares(base, scale, same_layout)
        self._warnings += remarks_on_scale(base, scale, self._choices.scale)
        edition = self._survey.board = self._edition(base, squares, name)
        self._refuse(list(self._faults(edition)))
        self._warnings += self._last_warnings(edition)
        return Reading(edition, self._warnings, scale if scale != 1 else None, self._survey)

    def _is_ever_filled(self, field: str) -> bool:
        return any(row.is_filled(field) for row in self._rows.values())

    def _refuse(self, faults: Sequence[Remark]) -> None:
        if faults:
            said = (*self._columns.not_understood(), *faults)
            raise BadEdition(*said, survey=self._survey)

    def _drop(self, at: int) -> None:
        text = quoted(" ".join(filter(None, self._table.rows[at])))
        self._warnings.append(self._table.remark(at, None, Noted.ROW_IGNORED(text=text)))
        del self._rows[at]

    def _drop_notes_below(self) -> None:
        """A total or a remark has no kind, no group and no square's number."""
        if not any(row.text("kind") or row.text("square") for row in self._rows.values()):
            return
        for at, row in reversed(list(self._rows.items())):
            if row.text("kind") or row.text("group") or row.text("square").isdigit():
                return
            if len(self._rows) > 1:
                self._drop(at)

    def _choose_base(self, base: Edition) -> Edition:
        deeds = [
            (row.text("name"), row.figure("price"))
            for row in self._rows.values()
            if row.figure("price") or "price" not in self._given
        ]
        self._survey.base = chosen = likest([base, *self._choices.other_bases], deeds)
        if chosen is not base:
            self._warnings.append(Remark("base", Noted.BASE_CHOSEN(base=chosen.name)))
        return chosen

    def _find_kinds(self, base: Edition) -> None:
        self._rows = in_board_order(self._rows)
        kinds = Kinds(self._rows, base, self._choices.kinds)
        self._survey.kinds = kinds.unknown()
        self._refuse(kinds.faults)
        if not self._choices.accept_guesses:
            for text, at, kind, _ in (each for each in self._survey.kinds if not each.is_sure):
                asking = Misread.ROW_UNSURE if kind == IGNORE else Misread.KIND_UNSURE
                unsure = asking(text=quoted(text), name=kind)
                doubt = self._table.remark(at, self._fields.get("kind"), unsure)
                self._doubts.append(doubt._replace(guess=f"{text}={kind}"))
        self._refuse(self._doubts)
        if worked_out := kinds.worked_out():
            names = ", ".join(f"“{quoted(each.text)}” = {each.kind}" for each in worked_out)
            self._warnings.append(of_the_file(Noted.KINDS_WORKED_OUT(names=names)))
        for at, kind in kinds.found.items():
            self._rows[at].cells["kind"] = kind
            if kind == IGNORE:
                self._drop(at)
        self._refuse([] if self._rows else [of_the_file(Misread.ONLY_HEADINGS())])

    def _tidy(self) -> None:
        tidy_sums(self._rows.values())
        if fill_groups_down(self._rows.values()):
            self._warnings.append(of_the_file(Noted.GROUPS_FILLED_DOWN()))
        for at, row in self._rows.items():
            if passed := sum_passed_over(row):
                noted = Noted.CELL_IGNORED(text=quoted(passed[1]))
                self._warnings.append(self._table.remark(at, self._fields.get(passed[0]), noted))

    def _place_rows(self, base: Edition) -> bool:
        """Whether the board has its deeds where the base has them."""
        kinds = [row.text("kind") for row in self._rows.values()]
        is_numbered = (
            "square" in self._fields and self._fields["square"] not in self._columns.by_cells
        )
        if not is_numbered and is_sorted_by_kind(kinds, base):
            self._places = places_by_order(self._rows, base)
            self._warnings.append(of_the_file(Noted.SORTED_BY_KIND(base=base.name)))
            return True
        if {"go", "jail"} & set(kinds):
            if check_numbers(self._rows):
                self._warnings.append(of_the_file(Noted.NUMBERED_FROM_ONE()))
            self._places = {at: place for place, at in enumerate(self._rows)}
            return _deeds_among(kinds) == _deeds_among([square.kind for square in base.squares])
        self._places = places_on_base(self._rows, base)
        homeless = (at for at in self._rows if at not in self._places)
        unplaced = Misread.NO_PLACE_ON_BASE(base=base.name)
        self._refuse([self._table.remark(at, None, unplaced) for at in homeless][:3])
        names = ", ".join(map(str, sorted(self._places.values())))
        self._warnings.append(of_the_file(Noted.LAID_OVER_BASE(base=base.name, names=names)))
        return True

    def _scale(self, base: Edition, same_layout: bool) -> Fraction:
        deeds = {
            self._places[at]: row.figure("price")
            for at, row in self._rows.items()
            if row.text("kind") in DEED_KINDS
        }
        return scale_of(
            [
                (price, base.squares[place].price if same_layout else base.middle_price)
                for place, price in deeds.items()
            ]
        )

    def _squares(self, base: Edition, scale: Fraction, same_layout: bool) -> list[Square]:
        """The base's deeds follow the sheet's scale, and its taxes the one that was asked for."""
        pairs = zip(
            scaled(base, scale).squares, scaled(base, self._choices.scale).squares, strict=True
        )
        theirs = tuple(deed if deed.price else other for deed, other in pairs)
        lender = Lender(replace(base, squares=theirs), self._given, same_layout=same_layout)
        if not same_layout:
            missing = (name for name in NEEDED if name not in self._given)
            self._refuse([of_the_file(Misread.COLUMN_MISSING(fields=(name,))) for name in missing])
        board = {square.square: _as_row(square) for square in theirs if same_layout}
        board |= {self._places[at]: row for at, row in self._rows.items()}
        borrowers = [
            at
            for at, row in self._rows.items()
            if lender.complete(row, self._places[at], list(board.values()))
        ]
        self._warnings += [*lender.remarks(), *self._columns.doubt_those_passed_over(borrowers)]
        self._survey.columns = self._columns.surveyed()
        return _with_one_spelling([row.square(place) for place, row in sorted(board.items())])

    def _edition(self, base: Edition, squares: list[Square], name: str) -> Edition:
        given = {
            group: colour
            for at, place in self._places.items()
            if (group := squares[place].group) and (colour := self._colour(at))
        }
        rest = scaled(base, self._choices.scale)
        edition = replace(
            rest,
            id=OWN_ID,
            name=name or base.name,
            currency=self._choices.currency or base.currency,
            squares=tuple(squares),
            colours=colours_for(squares, base.colours | given),
            derived=base.derived and _figures(squares) == _figures(base.squares),
            short_sums=base.short_sums or self._numbers.has_short_sums,
        )
        edition, remarks = without_stray_cards(rest, with_decks_of(rest, edition, DECKS), DECKS)
        self._warnings += remarks
        return edition

    def _colour(self, at: int) -> str | None:
        text = self._rows[at].text("colour")
        if text and not colour_called(text):
            ignored = Noted.COLOUR_IGNORED(text=quoted(text))
            self._warnings.append(self._table.remark(at, self._fields["colour"], ignored))
        return colour_called(text)

    def _row_on(self, square: int | None) -> int | None:
        return next((at for at, place in self._places.items() if place == square), None)

    def _faults(self, edition: Edition) -> Iterator[Remark]:
        """What only follows from a cell that could not be read is not said as well."""
        is_in_order = not any("square" in row.faults for row in self._rows.values())
        for finding in faults_of(edition):
            if (at := self._row_on(finding.square)) is None:
                yield self._located(finding)
            elif is_in_order or finding.field != "kind":
                row, column = self._rows[at], column_of(finding)
                if not (column == "mortgage" and "price" in row.faults):
                    row.faults.setdefault(column, finding.remark)
        for at, row in sorted(self._rows.items()):
            for column in sorted(row.faults, key=lambda name: self._fields.get(name, 0)):
                yield self._table.remark(at, self._fields.get(column), row.faults[column])
            for place in self._columns.strays():
                if (cell := self._table.rows[at][place]).isdigit():
                    yield self._table.remark(
                        at, place, Misread.CELL_WITHOUT_COLUMN(text=quoted(cell))
                    )

    def _last_warnings(self, edition: Edition) -> Iterator[Remark]:
        if edition.of_kind("street") and not edition.takes_buildings:
            yield of_the_file(Noted.NO_BUILDINGS())
        for sign in sorted(self._numbers.currencies - {edition.currency}):
            yield of_the_file(Noted.OTHER_CURRENCY(text=sign, name=edition.currency))
        yield from map(self._located, oddities_of(edition))

    def _located(self, finding: Finding) -> Remark:
        if at := self._row_on(finding.square):
            return self._table.remark(at, self._fields.get(column_of(finding)), finding.remark)
        if finding.square is None and finding.card is None:
            return of_the_file(finding.remark)
        return at_path(path_of(finding), finding.remark)


def _as_row(square: Square) -> Row:
    return Row(as_text(cells_of(square)), Numbers())


def _deeds_among(kinds: Sequence[str]) -> list[str]:
    return [kind if kind in DEED_KINDS else "" for kind in kinds]


def _figures(squares: Sequence[Square]) -> list[Square]:
    return [replace(square, name="", group=None) for square in squares]


def _with_one_spelling(squares: list[Square]) -> list[Square]:
    """“Light Blue” and “light-blue” are one group, spelled as most of its streets have it."""
    spellings: dict[str, list[str]] = {}
    for square in squares:
        if square.group:
            spellings.setdefault(folded(square.group) or square.group, []).append(square.group)
    usual = {each: max(found, key=found.count) for found in spellings.values() for each in found}
    return [replace(s, group=usual[s.group]) if s.group else s for s in squares]
