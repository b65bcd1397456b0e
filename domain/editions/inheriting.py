"""One edition's cards on another board, where a square's number may mean something else."""

from collections.abc import Iterable
from dataclasses import replace

from domain.editions.edition import EFFECT_FIELDS, Card, DeckName, Edition


def with_decks_of(base: Edition, edition: Edition, decks: Iterable[DeckName]) -> Edition:
    """A deck that was called what its squares are is called what they are now."""
    for name in decks:
        cards = tuple(_led_alike(base, edition, card) for card in base.deck(name).cards)
        edition = edition.with_deck(name, replace(base.deck(name), cards=cards))
        names = {square.name for square in edition.of_kind(name)}
        if base.is_named_after_squares(name) and len(names) == 1:
            edition = edition.with_deck_name(name, names.pop())
    return edition


def has_fixed_target(card: Card) -> bool:
    return "square" in EFFECT_FIELDS[card.effect.kind]


def _led_alike(base: Edition, edition: Edition, card: Card) -> Card:
    """To the square of that name, or else to one of that kind, as far along among its like."""
    if not has_fixed_target(card) or not edition.has_target(card.effect):
        return card
    was = base.squares[card.effect.square]
    alike, were_alike = edition.of_kind(was.kind), base.of_kind(was.kind)
    named = [square for square in alike if square.name == was.name]
    if len(named) == 1:
        target = named[0]
    elif not alike or edition.squares[was.square].kind == was.kind:
        return card
    else:
        target = alike[were_alike.index(was) * len(alike) // len(were_alike)]
    return replace(card, effect=replace(card.effect, square=target.square))
