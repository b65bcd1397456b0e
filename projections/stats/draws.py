"""Where the cards leave a token, when a card may lead to another card.

The paths are as many as the cube of a deck, but they meet again on the same few squares.
"""

from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

from domain.bank.deals.rights import open_rights
from domain.bank.payments import salary_for
from domain.editions.edition import DECKS, Card, DeckName, Edition
from domain.state.game import Game
from domain.state.pieces import Player


class Stop(NamedTuple):
    """On a square that takes effect, or at a card that moves nothing, or with neither."""

    square: int | None = None
    raised_by: int = 0
    card: tuple[DeckName, str] | None = None


# The chance of each stop, under the salary that was earned on the way there.
Stops = dict[int, dict[Stop, float]]
NOWHERE: Stops = {0: {Stop(): 1.0}}


def chained_draws(edition: Edition) -> int:
    """In how many ways a card, drawn on one of its squares, leads to a card square."""
    kinds = [square.kind for square in edition.squares]
    return sum(
        kinds[(start + steps) % len(kinds)] in DECKS
        for deck in DECKS
        for start, kind in enumerate(kinds)
        if kind == deck
        for card in edition.deck(deck).cards
        if (steps := edition.steps_by(card.effect, start))
    )


class Draws:
    """`reshuffled` are the decks whose order the table has not kept."""

    def __init__(self, game: Game, player: Player, reshuffled: frozenset[DeckName]) -> None:
        self._game = game
        self._reshuffled = reshuffled
        self._salaries = [salary_for(game, player, on_go=on_go).total for on_go in (False, True)]
        self._tops: dict[DeckName, list[tuple[float, Card]]] = {}
        self._firsts: dict[int, Stops] = {}
        self._lasts: dict[tuple[int, int], Stops] = {}

    def tops(self, deck: DeckName) -> list[tuple[float, Card]]:
        if deck not in self._tops:
            pile, cards = self._game.piles[deck], self._game.edition.deck(deck).cards
            ids = pile.unseen + pile.seen if deck in self._reshuffled else pile.possible_tops
            counts = Counter(ids)
            self._tops[deck] = [(counts[c.id] / len(ids), c) for c in cards if c.id in counts]
        return self._tops[deck]

    def moved(self, start: int, steps: int) -> tuple[int, int]:
        """The square that is reached, and the salary on the way. No move is longer than a lap."""
        laps, square = divmod(start + steps, len(self._game.edition.squares))
        return square, self._salaries[square == 0] if laps > 0 else 0

    def stops(self, landing: Stop, cards_left: int) -> Stops:
        square = landing.square
        if square is None:
            return {0: {landing: 1.0}}
        kind = self._game.edition.squares[square].kind
        if kind != "chance" and kind != "chest":
            return {0: {landing: 1.0}}
        if not cards_left:
            return NOWHERE
        if (square, cards_left) not in self._lasts:
            firsts = self._after_one_card(kind, square)
            self._lasts[square, cards_left] = self._followed(firsts, cards_left - 1)
        return self._lasts[square, cards_left]

    def _after_one_card(self, deck: DeckName, start: int) -> Stops:
        if start not in self._firsts:
            found: Stops = defaultdict(lambda: defaultdict(float))
            for chance, card in self.tops(deck):
                effect = card.effect
                if steps := self._game.edition.steps_by(effect, start):
                    square, salary = self.moved(start, steps)
                    if effect.kind == "nearest_utility":
                        square = self._first_alike[square]
                    found[salary][Stop(square, effect.factor or effect.multiplier)] += chance
                else:
                    found[0][Stop(card=(deck, card.id))] += chance
            self._firsts[start] = found or NOWHERE
        return self._firsts[start]

    @cached_property
    def _first_alike(self) -> dict[int, int]:
        """Under a card's multiplier, one owner's utilities charge the same, side deals apart."""
        firsts: dict[tuple[str | None, bool], int] = {}
        dealt_in = {square for right in open_rights(self._game) for square in right.squares}
        return {
            number: number
            if number in dealt_in
            else firsts.setdefault((deed.owner, deed.mortgaged), number)
            for number, deed in self._game.deeds.items()
            if deed.face.kind == "utility"
        }

    def _followed(self, firsts: Stops, cards_left: int) -> Stops:
        found: Stops = defaultdict(lambda: defaultdict(float))
        for salary, landings in firsts.items():
            for landing, chance in landings.items():
                for more, stops in self.stops(landing, cards_left).items():
                    sums = found[salary + more]
                    for stop, share in stops.items():
                        sums[stop] += chance * share
        return found
