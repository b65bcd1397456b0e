"""Where throws ended, after any card, and where they should in the long run."""

from collections import Counter
from functools import lru_cache

from domain.bank.dice import DiceThrown
from domain.bank.jail import Jailed
from domain.editions.edition import Edition
from domain.events import Event
from domain.play.action import Action
from domain.referee.catching_up import TokenStopped
from domain.referee.movement import TokenMoved
from domain.referee.throws import DOUBLES_ALLOWED
from domain.state.game import Game
from projections.tallies import Tally

JAILED = -1
# Cards can lead to cards. What is left after this many is far below a float's precision.
CARDS_IN_A_ROW = 40
SQUARINGS = 40


class Landings(Tally):
    """A throw that leaves a prisoner in jail lands nowhere, and nor does one that was missed."""

    def __init__(self) -> None:
        self.counts: Counter[int] = Counter()
        self._resting: int | None = None
        self._was_missed = False

    def before(self, game: Game, action: Action, event: Event) -> None:
        if isinstance(event, DiceThrown) and event.purpose != "rent":
            self._resting, self._was_missed = None, False
        elif isinstance(event, TokenStopped):
            self._was_missed = True
        elif (
            isinstance(event, TokenMoved | Jailed) and game.mode == "full" and not self._was_missed
        ):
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
    """For each square landed on, the chance of resting on each square.

    A player who may pay or draw is taken to pay.
    """
    import numpy

    # After one card, a token either draws again or rests. The last column is JAILED.
    size = len(edition.squares)
    onward, rests = numpy.zeros((size, size)), numpy.zeros((size, size + 1))
    undrawn = numpy.eye(size, size + 1)
    for number, kind in enumerate(square.kind for square in edition.squares):
        if kind == "go_to_jail":
            undrawn[number, [number, JAILED]] = 0, 1
        if not (kind == "chance" or kind == "chest"):
            rests[number] = undrawn[number]
            continue
        cards = edition.deck(kind).cards
        total = sum(card.copies for card in cards)
        for card in cards:
            chance = card.copies / total
            if steps := edition.steps_by(card.effect, number):
                onward[number, (number + steps) % size] += chance
            else:
                rests[number, JAILED if card.effect.kind == "jail" else number] += chance
    ends = undrawn
    for _ in range(CARDS_IN_A_ROW):
        ends = rests + onward @ ends
    places = (*range(size), JAILED)
    return [{end: p for end, p in zip(places, row, strict=True) if p} for row in ends.tolist()]
