"""What a board takes from its base: which base, on what scale, and its cards."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import floor, log10
from statistics import median_low

from api.edition_files.numbers import factor_text
from api.edition_files.remarks import Noted, Remark
from api.i18n.folding import folded
from domain.editions.edition import DeckName, Edition
from domain.editions.inheriting import has_fixed_target

# Prices that are within this factor of the base's are on its scale.
SAME_SCALE = Fraction(5, 2)


def likest(bases: Sequence[Edition], deeds: Collection[tuple[str, int]]) -> Edition:
    """By the deeds' prices and then their names. Of those that are as like, the first."""
    price = median_low([price for _, price in deeds if price] or [0])
    names = {folded(name) for name, _ in deeds}

    def likeness(base: Edition) -> tuple[bool, bool]:
        shared = names & {folded(square.name) for square in base.squares if square.price}
        return 0.6 < price / base.middle_price < 1.6, 2 * len(shared) > min(len(names), 28)

    return max(bases, key=likeness)


def scale_of(prices: Sequence[tuple[int, int]]) -> Fraction:
    """From pairs of a price and the base's: the factor that most share, or else a round one."""
    ratios = [Fraction(ours, theirs) for ours, theirs in prices if ours and theirs]
    ratio = median_low(ratios or [Fraction(1)])
    if 1 / SAME_SCALE < ratio < SAME_SCALE:
        return Fraction(1)
    if ratio.denominator == 1 and 2 * ratios.count(ratio) > len(ratios) > 2:
        return ratio
    power = Fraction(10) ** floor(log10(ratio))
    return min((power * step for step in (1, 2, 5, 10)), key=lambda x: abs(log10(x / ratio)))


def remarks_on_scale(base: Edition, found: Fraction, asked: Fraction) -> Iterator[Remark]:
    if asked != 1:
        yield Remark("scale", Noted.SCALED(base=base.name, factor=factor_text(asked)))
    elif found != 1:
        factor = factor_text(found)
        yield Remark("scale", Noted.OTHER_SCALE(base=base.name, factor=factor), factor)


def without_stray_cards(
    base: Edition, edition: Edition, decks: Collection[DeckName]
) -> tuple[Edition, list[Remark]]:
    """After `with_decks_of`: less the cards that have nowhere to lead, and what became of each."""
    remarks = []
    for name in decks:
        deck, kept = edition.deck(name), []
        for was, card in zip(base.deck(name).cards, deck.cards, strict=True):
            old, new = was.effect.square, card.effect.square
            which = {"effect": was.effect, "edition": base, "deck": deck.name}
            if not edition.has_target(card.effect) or (
                has_fixed_target(card) and edition.squares[new].kind != base.squares[old].kind
            ):
                remarks.append(Remark(f"{name}.{card.id}", Noted.CARD_LEFT_OUT(**which)))
                continue
            kept.append(card)
            if new != old:
                text, target = edition.squares[old].name, edition.squares[new].name
                led = Noted.CARD_LED_ELSEWHERE(**which, text=text, target=target)
                remarks.append(Remark(f"{name}.{card.id}", led))
        edition = edition.with_deck(name, replace(deck, cards=tuple(kept)))
    return edition, remarks
