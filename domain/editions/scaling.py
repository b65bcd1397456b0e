"""The same edition in other money."""

from dataclasses import replace
from fractions import Fraction
from typing import Any, TypeVar

from domain.editions.edition import Deck, Edition, Square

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

    notes = {times(note.value): with_sums(note, "value") for note in edition.notes}
    return replace(
        with_sums(edition, "starting_cash", "salary", "jail_fine"),
        notes=tuple(notes.values()),
        squares=tuple(map(square, edition.squares)),
        chance=deck(edition.chance),
        chest=deck(edition.chest),
    )
