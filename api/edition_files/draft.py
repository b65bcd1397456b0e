"""An edition as the editor's form holds it: all text, and perhaps not yet playable."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from api.edition_files.numbers import Numbers, factor_in
from api.edition_files.remarks import Misread, Noted
from api.edition_files.rows import SUMS, SUMS_OF, Row, as_text, cells_of, column_of, tidied
from api.edition_files.vocabulary import kind_called
from api.edition_files.writing import fingerprint
from api.presentation.drawing.colours import colours_for
from api.schemas.editions import OWN_ID
from domain.editions.edition import (
    DECKS,
    DEED_KINDS,
    EFFECT_FIELDS,
    Card,
    Deck,
    Edition,
    Effect,
    EffectKind,
    Note,
    Square,
)
from domain.editions.faults import HEX_COLOUR, MAX_NOTES, Finding, faults_of
from domain.editions.scaling import scaled
from domain.limits import MAX_CARDS, MAX_SQUARES, MIN_SQUARES
from domain.plain import plain
from domain.refusals import Refusal

Cells = dict[str, str]

TEXTS = ("name", "currency", "rules")
FLAGS = ("derived", "short_sums")
FIGURES = ("starting_cash", "salary", "jail_fine", "houses", "hotels")
LONGEST = {
    "squares": MAX_SQUARES,
    "colours": MAX_SQUARES,
    "notes": MAX_NOTES,
    "chance": MAX_CARDS,
    "chest": MAX_CARDS,
}
FIELD = re.compile(rf"({'|'.join(LONGEST)})\.([0-9]{{1,3}})\.(\w+)")
NUMBERING = re.compile(r"[0-9]{1,2}[.):]? ")
CHANGE = re.compile(rf"(add|remove|up|down) ({'|'.join(LONGEST)}) (-?[0-9]{{1,3}})")


def _names_in(pasted: str) -> list[str]:
    """One a line, or a single line of them. They may be numbered."""
    text = pasted.strip()
    mark = next((mark for mark in "\n\t;" if mark in text), ",")
    names = list(filter(None, map(tidied, text.split(mark, 10 * MAX_SQUARES))))
    is_numbered = all(map(NUMBERING.match, names))
    return [NUMBERING.sub("", name, count=1) for name in names] if is_numbered else names


@dataclass
class Draft:
    """A form's field is named like `salary` or `squares.3.price`, and so is its fault.

    Its sums stay as they were typed. The multiplier is applied to the edition that is read from it.
    """

    general: Cells
    lists: dict[str, list[Cells]]
    faults: dict[str, Refusal] = field(default_factory=dict)
    news: list[Refusal] = field(default_factory=list)
    factor: Fraction = Fraction(1)

    @classmethod
    def of_edition(cls, edition: Edition) -> "Draft":
        general = {name: str(getattr(edition, name)) for name in TEXTS + FIGURES}
        general |= {name: "yes" for name in FLAGS if getattr(edition, name)}
        lists = {
            "squares": [as_text(cells_of(square)) for square in edition.squares],
            "colours": [{"group": g, "colour": colour} for g, colour in edition.colours.items()],
            "notes": [as_text(plain(note)) for note in edition.notes],
        }
        for deck in DECKS:
            # With no name of its own, a deck follows its squares.
            name = general[f"{deck}_was"] = edition.deck(deck).name
            general[f"{deck}_name"] = "" if edition.is_named_after_squares(deck) else name
            lists[deck] = [
                as_text({"id": card.id, "copies": card.copies, **plain(card.effect)})
                for card in edition.deck(deck).cards
            ]
        return cls(general, lists)

    @classmethod
    def of_form(cls, form: Mapping[str, str]) -> "Draft":
        general: Cells = {}
        rows: dict[str, dict[int, Cells]] = {name: {} for name in LONGEST}
        for name, typed in form.items():
            if found := FIELD.fullmatch(name):
                rows[found[1]].setdefault(int(found[2]), {})[found[3]] = tidied(typed)
            else:
                general[name] = tidied(typed)
        lists = {
            name: [cells for _, cells in sorted(numbered.items())][: LONGEST[name]]
            for name, numbered in rows.items()
        }
        return cls(general, lists)

    def take_names(self, pasted: str, first: int | None) -> None:
        """For all the squares, the deeds or the streets. Any other number go from `first` on.

        From a street they go to the streets after it, and leave the other squares as they are.
        """
        names, squares = _names_in(pasted), self.lists["squares"]
        deeds = [cells for cells in squares if cells.get("kind") in DEED_KINDS]
        streets = [cells for cells in deeds if cells.get("kind") == "street"]
        lists = [each for each in (squares, deeds, streets) if len(each) == len(names)]
        if not lists and first is not None and 0 <= first < len(squares):
            rest = squares[first:]
            if rest[0].get("kind") == "street":
                rest = [cells for cells in rest if cells.get("kind") == "street"]
            lists = [rest] if len(names) <= len(rest) else []
        self.general["pasted"] = "\n".join(names) if names and not lists else ""
        if self.general["pasted"]:
            counts = {"all": len(squares), "deeds": len(deeds), "streets": len(streets)}
            self.faults["pasted"] = Misread.NAMES_MISCOUNTED(number=len(names), **counts)
        for cells, name in zip(lists[0] if lists else (), names, strict=False):
            cells["name"] = name

    def take_sums_of(self, edition: Edition) -> None:
        """The multiplier is worked into the fields, unless a sum could not be read."""
        if all(name == "name" for name in self.faults):
            multiplied = Draft.of_edition(edition)
            self.general |= {name: multiplied.general[name] for name in FIGURES} | {
                "multiplier": ""
            }
            self.lists, self.factor = multiplied.lists, Fraction(1)

    def check_still_based_on(self, stored: Edition, edited: Edition) -> None:
        """Another tab or phone may have saved since. That is said once."""
        began_as, now = self.general.get("began_as"), fingerprint(stored)
        if began_as and now not in (began_as, fingerprint(edited)):
            self.general["began_as"] = now
            self.faults["began_as"] = Noted.CHANGED_MEANWHILE()

    def change(self, asked: str) -> str | None:
        """Add, remove or move a row, and return the name of the one to show."""
        found = CHANGE.fullmatch(asked)
        if not found:
            return None
        how, name, place = found[1], found[2], int(found[3])
        rows, squares_before = self.lists[name], list(self.lists["squares"])
        fewest = MIN_SQUARES if name == "squares" else 0
        if how == "add" and len(rows) < LONGEST[name]:
            place = min(max(place + 1, 0), len(rows))
            rows.insert(place, self._new_row(name, place))
        elif how == "remove" and len(rows) > fewest and 0 <= place < len(rows):
            del rows[place]
        elif how in ("up", "down") and 0 <= place < len(rows):
            other = min(max(place + (1 if how == "down" else -1), 0), len(rows) - 1)
            rows[place], rows[other], place = rows[other], rows[place], other
        self._follow_squares(squares_before)
        return f"{name}.{min(place, len(rows) - 1)}" if rows else name

    def _new_row(self, name: str, place: int) -> Cells:
        if name == "squares":
            streets = [row for row in self.lists[name][:place] if row.get("kind") == "street"]
            return (streets[-1] if streets else {"kind": "street"}) | {"name": ""}
        return {"kind": "collect", "copies": "1"} if name in DECKS else {"dealt": "0"}

    def _follow_squares(self, before: list[Cells]) -> None:
        """A card follows its square. If that is gone, it takes the nearest of its kind, or goes."""
        squares = self.lists["squares"]
        now = {id(row): place for place, row in enumerate(squares)}
        numbered = {str(place): row for place, row in enumerate(before)}
        for cards in (self.lists[deck] for deck in DECKS):
            for card in [card for card in cards if card.get("square") in numbered]:
                was = numbered[card["square"]]
                alike = [at for at, row in enumerate(squares) if row.get("kind") == was.get("kind")]
                nearest = min(alike, key=lambda at: abs(at - int(card["square"])), default=None)
                place = now.get(id(was), nearest)
                card["square"] = "" if place is None else str(place)
                if id(was) in now or card.get("kind") not in ("advance", "back_to"):
                    continue
                if place is None:
                    cards.remove(card)
                    self.news.append(Noted.CARD_REMOVED(text=was.get("name", "")))
                else:
                    target = squares[place].get("name", "")
                    self.news.append(Noted.CARD_MOVED(text=was.get("name", ""), target=target))

    def read(self) -> Edition:
        """It can always be drawn, but it is playable only if `faults` stays empty."""
        general = Row(self.general, Numbers())
        squares = tuple(self._square(place) for place in range(len(self.lists["squares"])))
        chosen = {
            row.get("group", ""): row["colour"]
            for row in self.lists["colours"]
            if HEX_COLOUR.fullmatch(row.get("colour", ""))
        }
        parts: dict[str, Any] = {
            **{name: general.text(name) for name in TEXTS},
            **{name: general.number(name) for name in FIGURES},
            **{deck: Deck(self._deck_name(deck, squares), self._cards(deck)) for deck in DECKS},
            **{name: bool(general.text(name)) for name in FLAGS},
        }
        colours = colours_for(squares, chosen)
        self.lists["colours"] = [{"group": g, "colour": colour} for g, colour in colours.items()]
        edition = Edition(OWN_ID, notes=self._notes(), colours=colours, squares=squares, **parts)
        try:
            self.factor = factor_in(self.general.get("multiplier") or "1")
        except Refusal as fault:
            self.faults["multiplier"] = fault
        edition = scaled(edition, self.factor)
        self.faults |= general.faults
        for finding in faults_of(edition):
            self.faults.setdefault(field_of(finding), finding.remark)
        return edition

    def _note(self, name: str, place: int, row: Row) -> None:
        self.faults |= {f"{name}.{place}.{column}": fault for column, fault in row.faults.items()}

    def _square(self, place: int) -> Square:
        # The form keeps the figures of the kind that a square had before, out of sight.
        cells = self.lists["squares"][place]
        kind = kind_called(cells.get("kind", ""))
        unused = set(SUMS) - set(SUMS_OF.get(kind or "go", ()))
        row = Row({name: text for name, text in cells.items() if name not in unused}, Numbers())
        square = row.square(place)
        self._note("squares", place, row)
        return square

    def _deck_name(self, deck: str, squares: tuple[Square, ...]) -> str:
        was = self.general.get(f"{deck}_was", "")
        renamed = (each.name for each in squares if each.kind == deck and each.name != was)
        return self.general.get(f"{deck}_name") or next(filter(None, renamed), was)

    def _cards(self, deck: str) -> tuple[Card, ...]:
        cards = []
        for place, cells in enumerate(self.lists[deck]):
            row = Row(cells, Numbers())
            kind: EffectKind = next((k for k in EFFECT_FIELDS if k == row.text("kind")), "collect")
            effect = Effect(kind, **{name: row.number(name) for name in EFFECT_FIELDS[kind]})
            cards.append(Card(row.text("id"), effect, row.number("copies")))
            self._note(deck, place, row)
        return tuple(cards)

    def _notes(self) -> tuple[Note, ...]:
        notes = []
        for place, cells in enumerate(self.lists["notes"]):
            row = Row(cells, Numbers())
            in_box = row.number("in_box") if row.text("in_box") else None
            notes.append(Note(row.number("value"), row.number("dealt"), in_box))
            self._note("notes", place, row)
        return tuple(notes)


def field_of(finding: Finding) -> str:
    if finding.square is not None:
        return f"squares.{finding.square}.{column_of(finding)}"
    return finding.field if finding.card is None else f"{finding.field}.{finding.card}"
