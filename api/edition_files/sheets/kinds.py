"""The kind of each row: as its cell or the person says, or from its figures, name and place."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from api.edition_files.choices import IGNORE, UnknownKind
from api.edition_files.remarks import Misread, Remark, of_the_file, quoted
from api.edition_files.rows import SUMS, SUMS_OF, Row
from api.edition_files.sheets.placing import places_by_number
from api.edition_files.vocabulary import KINDS, kind_called, kind_named_in
from api.i18n.folding import folded
from api.presentation.drawing.colours import colour_called
from domain.editions.builtin import BUILT_IN, built_in
from domain.editions.edition import DECKS, DEED_KINDS, Edition

CORNERS = ("go", "jail", "free_parking", "go_to_jail")
TOTALS = {"total", "totals", "sum", "average", "mean", "suma", "общо"}


class Kinds:
    """`rows` are in the board's order. One whose kind is IGNORE is no square."""

    def __init__(self, rows: Mapping[int, Row], base: Edition, said: Mapping[str, str]) -> None:
        self._rows, self._base = rows, base
        self._said = {folded(text) or text: kind for text, kind in said.items()}
        self._has_prices = any(row.figure("price") for row in rows.values())
        self.found: dict[int, str] = {}
        self.faults = list(self._check(said))
        self._take_cells()
        self._unknown = [at for at in rows if at not in self.found]
        self._take_as_said()
        self._chosen = set(self.found)
        self._take_own_signs()
        self._take_places_on_base()
        self._take_corners()
        self._take_likes()
        self._unsure = [at for at in rows if at not in self.found]
        for at in self._unsure:
            self.found[at] = self._guess(at)

    def _check(self, said: Mapping[str, str]) -> Iterator[Remark]:
        for kind in said.values():
            if kind != IGNORE and not kind_called(kind):
                yield of_the_file(Misread.UNKNOWN_KIND(text=quoted(kind), choices=(*KINDS, IGNORE)))

    def _name(self, at: int) -> str:
        return self._rows[at].text("name") or f"#{at}"

    def _said_of(self, text: str) -> str | None:
        kind = self._said.get(folded(text) or text, "")
        return kind if kind == IGNORE else kind_called(kind)

    def _take_cells(self) -> None:
        """But “property” may stand for a station too, and “jail” for the way there."""
        jails = sum(kind_called(row.text("kind")) == "jail" for row in self._rows.values())
        for at, row in self._rows.items():
            kind = kind_called(row.text("kind"))
            if kind == "street" and not _looks_like_a_street(row):
                is_doubtful = self._by_words(row) in ("station", "utility")
            else:
                is_doubtful = kind == "jail" and jails > 1 and self._by_words(row) == "go_to_jail"
            if kind and not is_doubtful:
                self.found[at] = self._said_of(row.text("kind")) or kind

    def _take_as_said(self) -> None:
        for at in self._unknown:
            row = self._rows[at]
            if kind := self._said_of(self._name(at)) or self._said_of(row.text("kind")):
                self.found[at] = kind

    def _left(self) -> dict[int, Row]:
        return {at: row for at, row in self._rows.items() if at not in self.found}

    def _take_own_signs(self) -> None:
        for at, row in self._left().items():
            if folded(row.text("name")) in TOTALS and not row.text("kind"):
                self.found[at] = IGNORE
            elif kind := "street" if _looks_like_a_street(row) else self._by_words(row):
                self.found[at] = kind

    def _by_words(self, row: Row) -> str | None:
        name = row.text("name")
        exact = kind_called(row.text("group")) or _known_names().get(folded(name))
        loose = (kind_called(name), kind_named_in(row.text("kind")), kind_named_in(name))
        return exact or next((kind for kind in loose if kind and self._could_be(row, kind)), None)

    def _could_be(self, row: Row, kind: str) -> bool:
        sums = sum(map(row.is_filled, SUMS))
        if kind in DEED_KINDS:
            return row.is_filled("price") or not self._has_prices
        return sums <= {"tax": 2, "go": 1, "jail": 1}.get(kind, 0)

    def _take_places_on_base(self) -> None:
        """If every row that is known is of the base's kind there, so are the others."""
        rows = {at: row for at, row in self._rows.items() if self.found.get(at) != IGNORE}
        squares = self._base.squares
        lists = (
            squares,
            [square for square in squares if square.price],
            self._base.of_kind("street"),
        )
        in_order = (
            {at: square.square for at, square in zip(rows, each, strict=True)}
            for each in lists
            if len(each) == len(rows)
        )
        for places in (*places_by_number(rows, self._base), *in_order):
            kinds = {at: squares[place].kind for at, place in places.items()}
            if all(
                self.found[at] == kind if at in self.found else self._could_be(rows[at], kind)
                for at, kind in kinds.items()
            ):
                self.found |= kinds
                return

    def _sharing_a_cell(self) -> list[list[int]]:
        sharing: dict[str, list[int]] = {}
        for at in self._unknown:
            sharing.setdefault(folded(self._rows[at].text("kind")), []).append(at)
        return [rows for text, rows in sharing.items() if text]

    def _take_corners(self) -> None:
        """Four rows of one kind, the first of them where the board begins."""
        for rows in self._sharing_a_cell():
            corners = dict(zip(rows, CORNERS, strict=False))
            agree = all(self.found.get(at, kind) == kind for at, kind in corners.items())
            if len(rows) == len(CORNERS) and rows[0] == next(iter(self._rows)) and agree:
                self.found |= corners

    def _take_likes(self) -> None:
        """A letter that is a station in one row is one in the others."""
        for rows in self._sharing_a_cell():
            kinds = {self.found[at] for at in rows if at in self.found}
            if len(kinds) == 1 and (kind := kinds.pop()) in SUMS_OF:
                self.found |= {at: kind for at in rows if self._could_be(self._rows[at], kind)}

    def _guess(self, at: int) -> str:
        row = self._rows[at]
        if _is_a_note(row, list(self._rows.values())):
            return IGNORE
        price, rent = row.figure("price"), row.figure("rent")
        if row.is_filled("price") and row.text("group"):
            return "street"
        if price and rent and rent != price:
            return "station" if 10 * rent >= price else "utility"
        if price or rent or row.figure("amount"):
            return "tax"
        twins = (other for other in self._unsure if _label(self._rows[other]) == _label(row))
        missing = (kind for kind in self._likeliest(at) if kind not in self.found.values())
        deck = next((kind for kind in map(self.found.get, twins) if kind in DECKS), None)
        return deck or next(missing, "free_parking")

    def _likeliest(self, at: int) -> Sequence[str]:
        """A quarter of the way round is a corner."""
        side, rest = divmod(4 * list(self._rows).index(at), len(self._rows))
        return (CORNERS[side],) if rest == 0 else (*reversed(DECKS), *CORNERS[1:])

    def unknown(self) -> list[UnknownKind]:
        """One for each text of a kind's cell, or where that is no help, for each name."""
        kinds_of_text: dict[str, set[str]] = {}
        for at, row in self._rows.items():
            kinds_of_text.setdefault(row.text("kind"), set()).add(self.found[at])
        found: dict[str, UnknownKind] = {}
        for at in self._unknown:
            row, kind, is_sure = self._rows[at], self.found[at], at not in self._unsure
            text = row.text("kind")
            if not text or len(kinds_of_text[text]) > 1:
                text = "" if kind == "street" and _looks_like_a_street(row) else self._name(at)
            if text and (text not in found or not is_sure):
                found[text] = UnknownKind(text, at, kind, is_sure)
        return list(found.values())

    def worked_out(self) -> list[UnknownKind]:
        return [each for each in self.unknown() if each.row not in self._chosen]


def _label(row: Row) -> str:
    return row.text("kind") or row.text("name")


def _looks_like_a_street(row: Row) -> bool:
    group = row.text("group")
    has_colour = not group.startswith("#") and colour_called(group) and row.figure("price")
    return bool(has_colour or row.figure("house_cost") or row.figure("rent_hotel"))


def _is_a_note(row: Row, rows: Sequence[Row]) -> bool:
    """It lacks the kind or the number that most rows have."""
    usual = [
        name for name in ("kind", "square") if 2 * sum(bool(x.text(name)) for x in rows) > len(rows)
    ]
    return bool(usual) and not any(map(row.text, usual))


@cache
def _known_names() -> dict[str, str]:
    squares = (square for name in BUILT_IN for square in built_in(name).squares)
    return {folded(square.name): square.kind for square in squares}
