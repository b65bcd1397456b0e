"""The same edition in other money."""

from dataclasses import replace
from fractions import Fraction
from typing import Any, TypeVar

from domain.editions.edition import Deck, Edition, Note, Square
from domain.editions.faults import MAX_SUPPLY

T = TypeVar("T", bound=Any)


def scaled(edition: Edition, factor: Fraction) -> Edition:
    def times(amount: int) -> int:
        """Rounded to the nearest, but what cost something never becomes free."""
        return max(int(amount * factor + Fraction(1, 2)), 1) if amount > 0 else amount

    def with_sums(part: T, *names: str) -> T:
        return replace(part, **{name: times(getattr(part, name)) for name in names})

    def square(old: Square) -> Square:
        new = with_sums(old, "price", "mortgage", "house_cost", "amount")
        if old.mortgage == old.price // 2:
            new = replace(new, mortgage=new.price // 2)
        return new.with_rates(tuple(map(times, old.rates)))

    def deck(old: Deck) -> Deck:
        sums = ("amount", "multiplier", "house", "hotel")
        cards = (replace(card, effect=with_sums(card.effect, *sums)) for card in old.cards)
        return Deck(old.name, tuple(cards))

    return replace(
        with_sums(edition, "starting_cash", "salary", "jail_fine"),
        notes=_notes(edition.notes, factor),
        squares=tuple(map(square, edition.squares)),
        chance=deck(edition.chance),
        chest=deck(edition.chest),
    )


def _notes(notes: tuple[Note, ...], factor: Fraction) -> tuple[Note, ...]:
    """Those that do not come out whole are changed into ones, so that the deal still adds up."""
    small = [note for note in notes if (value := note.value * factor) % 1 or value == 1]
    whole = [replace(note, value=int(note.value * factor)) for note in notes if note not in small]
    if not small:
        return tuple(whole)
    dealt = int(sum(note.value * note.dealt for note in small) * factor)
    in_box = int(sum(note.value * (note.in_box or 0) for note in small) * factor)
    return (*whole, Note(1, min(dealt, MAX_SUPPLY), min(in_box, MAX_SUPPLY) or None))
