"""What would stop a game from being played on an edition. Every fault is listed, with its place."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from domain.editions.edition import (
    DECKS,
    EFFECT_FIELDS,
    OTHER_DECK,
    Card,
    DeckName,
    Edition,
    Effect,
    Square,
)
from domain.editions.switches import RULE_SETS
from domain.limits import (
    HOTEL,
    MAX_CARDS,
    MAX_NAME,
    MAX_SQUARES,
    MAX_SUM,
    MIN_SQUARES,
)
from domain.refusals import Refusal, RefusalKind
from domain.shapes import Whole, fields_of
from domain.text import is_printable

MAX_CURRENCY = 8
MAX_SUPPLY = 1000
MAX_NOTES = 20
HEX_COLOUR = re.compile("#[0-9a-fA-F]{6}")


class Unplayable(RefusalKind):
    BAD_TEXT = "Give it a name of 1 to {limit} characters, on one line."
    BAD_NUMBER = "Give a whole number from {least} to {most}."
    BOARD_LENGTH = "A board has {least} to {most} squares, and this one has {count}."
    MISNUMBERED = "Squares are numbered from 0 with no gap, so this one should be {number}."
    GO_FIRST = "The first square, and no other, must be of the kind “go”."
    ONE_JAIL = "A board needs exactly one square of the kind “jail”, and this one has {count}."
    NO_DEEDS = "A board needs at least one street, station or utility."
    RENT_MISSING = "A street needs six rents: unbuilt, with one to four houses, and with a hotel."
    HOUSE_COST_MISSING = "A street with rents for houses needs the price of a house."
    PARTLY_BUILDABLE = "Other streets of the group “{name}” take houses, so this one must too."
    RATES_MISSING = "Give the rent for owning one, and then for each further one, up to six."
    MORTGAGE_OVER_PRICE = "A mortgage cannot be more than the price."
    BAD_COLOUR = "Write the colour of “{name}” like #d9382f."
    UNKNOWN_RULE_SET = "Name the rule set {choices}."
    EMPTY_DECK = "This deck is drawn from, so it needs a card that is not a release card."
    TOO_MANY = "There can be at most {limit}."
    REPEATED_NOTE = "Two notes have the same value. Keep one of them."
    REPEATED_CARD = "Two cards are called “{name}”. Rename one, or give it copies."
    CARD_LEADS_NOWHERE = (
        "The card “{name}” leads to a square that this board lacks. Change or remove it."
    )


class Odd(RefusalKind):
    """Playable, but more likely a slip than meant."""

    RENT_FALLS = "The rent falls here, from {least} to {most}."
    LONE_STREET = "This is the only street of the group “{name}”. Is the group misspelled?"
    HOUSE_COSTS_DIFFER = "A house costs another sum on other streets of the group “{name}”."
    OUT_OF_SCALE = (
        "The dearest deed costs {most}, and players start with {least}. Is the scale right?"
    )
    SALARY_OUT_OF_SCALE = "The salary is {number}, and a usual deed costs {most}. Is that right?"
    FINE_OUT_OF_SCALE = "The jail fine is {number}, and a usual deed costs {most}. Is that right?"
    CARDS_OUT_OF_SCALE = (
        "The cards of “{name}” move at most {number}, and a usual deed costs {most}. Is that right?"
    )
    NOTHING_DUE = "This is 0. Is that meant?"
    TINY_SUM = "This is only {least}, and another square costs {most}. Are zeros missing?"
    RATES_SHORT = (
        "The board has {count} of this kind, so the last rent also serves for owning more."
    )


class Finding(NamedTuple):
    """`field` is an edition's, or with `square` that square's, or with `card` a deck's name."""

    remark: Refusal
    field: str
    square: int | None = None
    card: int | None = None


Findings = Iterator[Finding]


def faults_of(edition: Edition) -> Findings:
    yield from _general(edition)
    yield from _board(edition)
    for place, square in enumerate(edition.squares[:MAX_SQUARES]):
        for remark, field in faults_of_square(square, place):
            yield Finding(remark, field, place)
    for deck in DECKS:
        yield from _deck(edition, deck)


def _text(value: str | None, limit: int = MAX_NAME) -> Iterator[Refusal]:
    if not value or not value.strip() or len(value) > limit or not is_printable(value):
        yield Unplayable.BAD_TEXT(limit=limit)


def _number(value: int, least: int, most: int = MAX_SUM) -> Iterator[Refusal]:
    if not least <= value <= most:
        yield Unplayable.BAD_NUMBER(least=least, most=most)


def _general(edition: Edition) -> Findings:
    checks = {
        "id": _text(edition.id),
        "name": _text(edition.name),
        "currency": _text(edition.currency, MAX_CURRENCY),
        "starting_cash": _number(edition.starting_cash, 1),
        "salary": _number(edition.salary, 0),
        "jail_fine": _number(edition.jail_fine, 0),
        "houses": _number(edition.houses, 0, MAX_SUPPLY),
        "hotels": _number(edition.hotels, 0, MAX_SUPPLY),
        "notes": _notes(edition),
    }
    for field, remarks in checks.items():
        yield from (Finding(remark, field) for remark in remarks)
    if edition.rules not in RULE_SETS:
        yield Finding(Unplayable.UNKNOWN_RULE_SET(choices=tuple(RULE_SETS)), "rules")
    for group, colour in edition.colours.items():
        if not HEX_COLOUR.fullmatch(colour):
            yield Finding(Unplayable.BAD_COLOUR(name=group), "colours")


def _notes(edition: Edition) -> Iterator[Refusal]:
    if len(edition.notes) > MAX_NOTES:
        yield Unplayable.TOO_MANY(limit=MAX_NOTES)
    if len({note.value for note in edition.notes}) < len(edition.notes):
        yield Unplayable.REPEATED_NOTE()
    for note in edition.notes[:MAX_NOTES]:
        yield from _number(note.value, 1)
        yield from _number(note.dealt, 0, MAX_SUPPLY)
        yield from _number(note.in_box or 0, 0, MAX_SUPPLY)


def _board(edition: Edition) -> Findings:
    count, jails = len(edition.squares), len(edition.of_kind("jail"))
    if not MIN_SQUARES <= count <= MAX_SQUARES:
        length = Unplayable.BOARD_LENGTH(least=MIN_SQUARES, most=MAX_SQUARES, count=count)
        yield Finding(length, "squares")
    elif not edition.groups:
        yield Finding(Unplayable.NO_DEEDS(), "squares")
    if jails != 1:
        yield Finding(Unplayable.ONE_JAIL(count=jails), "squares")
    buildable = {square.group for square in edition.squares if square.takes_buildings}
    for place, square in enumerate(edition.squares[:MAX_SQUARES]):
        if square.group and square.group in buildable and not square.takes_buildings:
            yield Finding(Unplayable.PARTLY_BUILDABLE(name=square.group), "house_cost", place)


def faults_of_square(square: Square, place: int) -> Iterator[tuple[Refusal, str]]:
    checks = {"name": _text(square.name)}
    if square.square != place:
        yield Unplayable.MISNUMBERED(number=place), "square"
    if (square.kind == "go") != (place == 0):
        yield Unplayable.GO_FIRST(), "kind"
    if square.kind == "tax":
        checks["amount"] = _number(square.amount, 1)
    if square.kind in ("street", "station", "utility"):
        checks |= {"price": _number(square.price, 1), "mortgage": _number(square.mortgage, 0)}
        if square.mortgage > square.price > 0:
            yield Unplayable.MORTGAGE_OVER_PRICE(), "mortgage"
        if square.takes_buildings and len(square.rates) != HOTEL + 1:
            yield Unplayable.RENT_MISSING(), "rents"
        elif square.kind == "street" and not square.takes_buildings and len(square.rates) > 1:
            yield Unplayable.HOUSE_COST_MISSING(), "house_cost"
        elif not 1 <= len(square.rates) <= HOTEL + 1:
            yield Unplayable.RATES_MISSING(), "rents"
        checks |= {f"rents.{at}": _number(rate, 0) for at, rate in enumerate(square.rates)}
    if square.kind == "street":
        checks |= {"group": _text(square.group), "house_cost": _number(square.house_cost, 0)}
    for field, remarks in checks.items():
        yield from ((remark, field) for remark in remarks)


def _deck(edition: Edition, name: DeckName) -> Findings:
    deck = edition.deck(name)
    yield from (Finding(remark, name) for remark in _text(deck.name))
    leads_here = (
        card.effect.kind == "pay_or_draw" for card in edition.deck(OTHER_DECK[name]).cards
    )
    can_run_out = all(card.effect.kind == "release" for card in deck.cards)
    if can_run_out and (edition.of_kind(name) or any(leads_here)):
        yield Finding(Unplayable.EMPTY_DECK(), name)
    if sum(card.copies for card in deck.cards) > MAX_CARDS:
        yield Finding(Unplayable.TOO_MANY(limit=MAX_CARDS), name)
    seen = set()
    for place, card in enumerate(deck.cards[:MAX_CARDS]):
        if card.id in seen:
            yield Finding(Unplayable.REPEATED_CARD(name=card.id), name, card=place)
        seen.add(card.id)
        yield from (Finding(remark, name, card=place) for remark in _card(edition, card))


def _card(edition: Edition, card: Card) -> Iterator[Refusal]:
    yield from _text(card.id)
    yield from _number(card.copies, 1, MAX_CARDS)
    for name, shape, *_ in fields_of(Effect):
        is_used = name in EFFECT_FIELDS[card.effect.kind]
        if is_used and isinstance(shape, Whole) and shape.means != "square":
            yield from _number(getattr(card.effect, name), shape.least, shape.most)
    if not edition.has_target(card.effect):
        yield Unplayable.CARD_LEADS_NOWHERE(name=card.id)


def _out_of_scale(edition: Edition) -> Findings:
    usual = edition.middle_price

    def is_far_off(figure: int) -> bool:
        return figure > 0 and not usual / 40 <= figure <= usual * 10

    if is_far_off(edition.salary):
        yield Finding(Odd.SALARY_OUT_OF_SCALE(number=edition.salary, most=usual), "salary")
    if is_far_off(edition.jail_fine):
        yield Finding(Odd.FINE_OUT_OF_SCALE(number=edition.jail_fine, most=usual), "jail_fine")
    for name in DECKS:
        deck = edition.deck(name)
        largest = max((card.effect.amount for card in deck.cards), default=0)
        if edition.of_kind(name) and is_far_off(largest):
            yield Finding(Odd.CARDS_OUT_OF_SCALE(name=deck.name, number=largest, most=usual), name)


def oddities_of(edition: Edition) -> Findings:
    """For an edition that has no faults."""
    kinds = Counter(square.kind for square in edition.squares)
    dearest = max(square.price for square in edition.squares)
    if not dearest <= edition.starting_cash <= 40 * dearest:
        yield Finding(Odd.OUT_OF_SCALE(most=dearest, least=edition.starting_cash), "starting_cash")
    yield from _out_of_scale(edition)
    for square in edition.squares:
        if 0 < 100 * (figure := square.price or square.amount) < dearest:
            yield Finding(Odd.TINY_SUM(least=figure, most=dearest), "price", square.square)
    for number, group in edition.groups.items():
        square = edition.squares[number]
        for field, figure in (("mortgage", square.mortgage), ("rents.0", square.rates[0])):
            if not figure and square.price > 1:
                yield Finding(Odd.NOTHING_DUE(), field, number)
        for at, (less, more) in enumerate(zip(square.rates, square.rates[1:], strict=False), 1):
            if more < less:
                yield Finding(Odd.RENT_FALLS(least=less, most=more), f"rents.{at}", number)
        if square.kind == "utility" and 0 < 1000 * square.rates[0] < square.price:
            yield Finding(Odd.TINY_SUM(least=square.rates[0], most=dearest), "rents.0", number)
        if square.kind != "street":
            if len(square.rates) < kinds[square.kind] and number == group[0]:
                yield Finding(Odd.RATES_SHORT(count=kinds[square.kind]), "rents", number)
        elif len(group) == 1:
            yield Finding(Odd.LONE_STREET(name=square.group), "group", number)
        elif square.house_cost != edition.squares[group[0]].house_cost:
            yield Finding(Odd.HOUSE_COSTS_DIFFER(name=square.group), "house_cost", number)
