"""Where throws ended, after any card, and where they should in the long run."""

from collections import Counter
from functools import cache, lru_cache

from domain import events as e
from domain.editions.edition import Edition
from domain.play.action import Action
from domain.referee.throws import DOUBLES_ALLOWED
from domain.state.game import Game
from projections.stats.fold import Tally

JAILED = -1
# Cards can lead to cards. What is left after this many is far below a float's precision.
CARDS_IN_A_ROW = 40
SQUARINGS = 40


class Landings(Tally):
    """A throw that leaves a prisoner in jail lands nowhere."""

    def __init__(self) -> None:
        self.counts: Counter[int] = Counter()
        self._resting: int | None = None

    def before(self, game: Game, action: Action, event: e.Event) -> None:
        if isinstance(event, e.DiceThrown) and event.purpose != "rent":
            self._resting = None
        elif isinstance(event, e.TokenMoved | e.Jailed) and game.mode == "full":
            if self._resting is not None:
                self.counts[self._resting] -= 1
            self._resting = event.square
            self.counts[event.square] += 1


@lru_cache(maxsize=32)
def expected_shares(edition: Edition) -> list[float]:
    """For a player who leaves jail at once, with every card as likely as any other.

    It is a Markov chain whose states are a square and the doubles thrown so far in the turn.
    """
    import numpy

    runs = DOUBLES_ALLOWED + 1
    size, endings = len(edition.squares), _endings(edition)
    chain = numpy.zeros((size, runs, size, runs))
    for square, doubles, first, second in numpy.ndindex(size, runs, 6, 6):
        run = doubles + 1 if first == second else 0
        ends = {JAILED: 1.0} if run == runs else endings[(square + first + second + 2) % size]
        for end, chance in ends.items():
            place = (edition.jail, 0) if end == JAILED else (end, run)
            chain[square, doubles, *place] += chance / 36
    # Standing still half of the time changes no share, and lets even an odd board settle.
    steps = (chain.reshape(size * runs, -1) + numpy.eye(size * runs)) / 2
    for _ in range(SQUARINGS):
        steps = steps @ steps
        steps /= steps.sum(axis=1, keepdims=True)
    return [float(share) for share in steps[0].reshape(size, runs).sum(axis=1)]


def _endings(edition: Edition) -> list[dict[int, float]]:
    """For each square landed on, the chance of resting on each square."""

    @cache
    def from_square(number: int, cards_left: int) -> dict[int, float]:
        """A player who may pay or draw is taken to pay."""
        kind = edition.squares[number].kind
        if kind == "go_to_jail":
            return {JAILED: 1.0}
        if not (kind == "chance" or kind == "chest") or not cards_left:
            return {number: 1.0}
        ends: dict[int, float] = {}
        cards = edition.deck(kind).cards
        total = sum(card.copies for card in cards)
        for card in cards:
            if steps := edition.steps_by(card.effect, number):
                after = from_square((number + steps) % len(edition.squares), cards_left - 1)
            else:
                after = {JAILED if card.effect.kind == "jail" else number: 1.0}
            for end, chance in after.items():
                ends[end] = ends.get(end, 0) + chance * card.copies / total
        return ends

    return [from_square(square.square, CARDS_IN_A_ROW) for square in edition.squares]
