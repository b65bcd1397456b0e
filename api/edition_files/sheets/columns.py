"""Which column is which: as the person says, as heading and cells agree, or as the cells look."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

from api.edition_files.choices import IGNORE, Column
from api.edition_files.numbers import figure_in
from api.edition_files.remarks import Misread, Noted, Remark, listed, of_the_file, quoted
from api.edition_files.rows import SUMS
from api.edition_files.sheets.cells import Cells
from api.edition_files.sheets.headings import HOTEL_RENT, fields_headed, is_called_a_rent
from api.edition_files.sheets.sums import guessed_sums
from api.edition_files.sheets.table import Table, letter_of
from api.edition_files.vocabulary import OWNED, RENTS, SCALES, column_headed
from api.i18n.folding import folded

FIELDS = ("square", "name", "kind", "group", "colour", *SUMS, "amount", *OWNED)
ROWS_SHOWN = 6
# “Number” may merely count the rows, which “Position” or “Casilla” does not.
OF_A_PLACE = ("pos", "squ", "til", "cas", "поз", "пол", "квад")


@dataclass
class Columns:
    """`places` has each field's column. Those in `unsure` wait for a person's word."""

    table: Table
    places: dict[str, int] = field(default_factory=dict)
    unsure: set[int] = field(default_factory=set)
    chosen: set[int] = field(default_factory=set)
    by_cells: set[int] = field(default_factory=set)
    faults: list[Remark] = field(default_factory=list)

    @classmethod
    def of(cls, table: Table, said: Mapping[str | int, str]) -> "Columns":
        columns = cls(table)
        columns._take_as_said(said)
        columns._take_by_headings()
        columns._take_by_cells()
        return columns

    def __post_init__(self) -> None:
        self._cells = [Cells(self.table.column(at)) for at in range(len(self.table.headings))]

    def field_at(self, place: int) -> str:
        return next((name for name, at in self.places.items() if at == place), IGNORE)

    def _free(self) -> list[int]:
        taken = {*self.places.values(), *self.chosen}
        return [place for place in range(len(self._cells)) if place not in taken]

    def _take_as_said(self, said: Mapping[str | int, str]) -> None:
        for called, text in said.items():
            place = self._called(called)
            name = text if text in (*FIELDS, IGNORE) else column_headed(text)
            if place is None:
                self.faults.append(of_the_file(Misread.NO_SUCH_COLUMN(text=quoted(str(called)))))
            elif name is None:
                unknown = Misread.NO_SUCH_FIELD(text=quoted(text), choices=(*FIELDS, IGNORE))
                self.faults.append(of_the_file(unknown))
            elif name in self.places:
                self.faults.append(
                    self.table.remark(None, place, Misread.COLUMN_TWICE(fields=(name,)))
                )
            elif name != IGNORE:
                self.places[name] = place
            if place is not None:
                self.chosen.add(place)

    def _called(self, called: str | int) -> int | None:
        headings = self.table.headings
        if isinstance(called, int):
            return called if called < len(headings) else None
        places = range(len(headings))
        for names, wanted in (
            (headings, called),
            (list(map(folded, headings)), folded(called)),
            (list(map(letter_of, places)), called.upper()),
            ([str(place + 1) for place in places], called),
        ):
            if wanted and wanted in names:
                return names.index(wanted)
        return None

    def _take_by_headings(self) -> None:
        meanings = self._meanings()
        for place in sorted(meanings, key=lambda at: self._doubtfulness(at, meanings[at])):
            fitting = [name for name in meanings[place] if self._cells[place].fit(name)]
            if not fitting and meanings[place][0] in ("name", "kind"):
                fitting = [meanings[place][0]]
            if name := next((name for name in fitting if name not in self.places), None):
                self.places[name] = place
            elif fitting and self._are_rivals(rival := self.places[fitting[0]], place, meanings):
                self.unsure |= {rival, place}

    def _meanings(self) -> dict[int, tuple[str, ...]]:
        headings = self.table.headings
        found = {at: meant for at in self._free() if (meant := fields_headed(headings[at]))}
        for place, meant in found.items():
            is_before_two_houses = found.get(place + 1) == ("rent_2",)
            if (
                meant == ("house_cost",)
                and is_before_two_houses
                and ("rent_1",) not in found.values()
            ):
                found[place] = ("rent_1",)
        costs = [self._cells[at] for at, meant in found.items() if meant == ("house_cost",)]
        # “Hotel” beside “House” can be what one costs.
        found = {
            at: meant
            for at, meant in found.items()
            if meant != (HOTEL_RENT,)
            or is_called_a_rent(headings[at])
            or not any(map(self._cells[at].are_multiples_of, costs))
        }
        # Rents may be numbered from 0 or from 1, and the last may be called the hotel's.
        rents = sorted({meant[0] for meant in found.values() if meant[0].startswith("rent")})
        named = dict(zip(rents, RENTS, strict=True)) if len(rents) == len(RENTS) else {}
        named = {"rent_5": HOTEL_RENT} | named
        found = {at: tuple(named.get(name, name) for name in meant) for at, meant in found.items()}
        return {at: meant for at, meant in found.items() if meant[0] in FIELDS}

    def _doubtfulness(self, place: int, meant: tuple[str, ...]) -> tuple[bool, ...]:
        """Of two columns that claim one field, the plainer heading gets it."""
        heading, cells = self.table.headings[place], self._cells[place]
        is_a_mere_number = meant[0] == "square" and not folded(heading).startswith(OF_A_PLACE)
        has_remark = "(" in heading and not any(map(str.isdigit, heading))
        is_unfit = not cells.fit(meant[0]) or not cells.filled
        return is_unfit, is_a_mere_number, column_headed(heading) is None, has_remark

    def _are_rivals(self, rival: int, place: int, meanings: dict[int, tuple[str, ...]]) -> bool:
        if (
            meanings.get(rival) != meanings[place]
            or self._cells[rival].all == self._cells[place].all
        ):
            return False
        return self._doubtfulness(rival, meanings[rival]) == self._doubtfulness(
            place, meanings[place]
        )

    def _take_by_cells(self) -> None:
        for place in self._free():
            cells = self._cells[place]
            if cells.count_the_rows:
                # Out of order, it may be a rank and not a place.
                figures = [figure for figure in map(figure_in, cells.filled) if figure is not None]
                self._take("square", place, is_sure=figures == sorted(figures))
            elif cells.are_kinds:
                self._take("kind", place, is_sure=True)
            elif cells.are_colours and "colour" not in self.places:
                self._take("group", place, is_sure=True)
            elif rent := cells.first_rent_listed:
                self._take(rent, place, is_sure=is_called_a_rent(self.table.headings[place]))
        texts = [place for place in self._free() if self._cells[place].is_text]
        names = [place for place in texts if self._cells[place].are_names]
        for place in names:
            self._take("name", place, is_sure=len(names) == 1)
        for place in (place for place in texts if self._cells[place].repeated >= 0.5):
            cells = self._cells[place]
            if len(set(cells.filled)) > 2 and len(cells.filled) == len(cells.all):
                self._take("kind", place)
            if len(set(cells.filled)) > 1 and "colour" not in self.places:
                self._take("group", place)
        self._take_sums()

    def _take_sums(self) -> None:
        sums = {name: place for name, place in self.places.items() if name in SUMS}
        figures = {
            place: [figure_in(cell) or 0 for cell in self._cells[place].all]
            for place in (*sums.values(), *self._free())
        }
        guessed = guessed_sums(figures, sums)
        for name, place in guessed.items():
            # Half the price is the mortgage in any case.
            is_sure = name == "mortgage" and all(
                half in (0, price // 2)
                for half, price in zip(
                    figures[place], figures[(sums | guessed)["price"]], strict=True
                )
            )
            self._take(name, place, is_sure=is_sure)

    def _take(self, name: str, place: int, *, is_sure: bool = False) -> None:
        if name not in self.places and place in self._free():
            self.places[name] = place
            self.by_cells.add(place)
            if not is_sure:
                self.unsure.add(place)

    def _in_use(self) -> list[int]:
        return [
            at for at, cells in enumerate(self._cells) if any(cells.all) or self.table.headings[at]
        ]

    def surveyed(self) -> list[Column]:
        return [
            Column(
                place,
                letter_of(place),
                self.table.headings[place],
                [quoted(cell) for cell in self._cells[place].all[:ROWS_SHOWN]],
                self.field_at(place),
                place not in self.unsure,
            )
            for place in self._in_use()
        ]

    def not_understood(self) -> Iterator[Remark]:
        headings = self.table.headings
        if unknown := list(
            filter(None, (headings[at] for at in sorted({*self.by_cells, *self._free()})))
        ):
            yield of_the_file(Misread.HEADINGS_UNKNOWN(names=listed(unknown)))
        elif self.by_cells and not any(headings):
            yield of_the_file(Misread.NO_HEADINGS())

    def doubts(self) -> Iterator[Remark]:
        for place in sorted(self.unsure):
            name = self.field_at(place)
            doubt = self.table.remark(None, place, Misread.COLUMN_UNSURE(fields=(name,)))
            yield doubt._replace(guess=f"{letter_of(place)}={name}")

    def warnings(self) -> Iterator[Remark]:
        for place in self._in_use():
            title, name = self.table.title(place), self.field_at(place)
            if place in self.by_cells:
                yield of_the_file(Noted.COLUMN_TAKEN_FOR(text=title, fields=(name,)))
            elif name == IGNORE and place not in self.chosen:
                yield of_the_file(Noted.COLUMN_IGNORED(text=title))
            if name in SUMS and SCALES.search(self.table.headings[place]):
                yield of_the_file(Noted.UNIT_IGNORED(text=title))

    def doubt_those_passed_over(self, rows: Collection[int]) -> Iterator[Remark]:
        """These rows borrowed figures, which may stand in a column that was not understood."""
        for place in self._free():
            if any(figure_in(self.table.rows[at][place]) for at in rows):
                self.unsure.add(place)
                yield self.table.remark(None, place, Noted.FIGURES_PASSED_OVER())

    def strays(self) -> list[int]:
        """Past the last heading, where an unquoted comma in a number pushes the end of its row."""
        headed = [place for place, heading in enumerate(self.table.headings) if heading]
        return [place for place in self._free() if headed and place > headed[-1]]
