"""What a choice won or lost for each who made it, its grade, and the better choice."""

from collections.abc import Container, Iterator
from math import ceil

from domain.bank.auctions import BidPlaced
from domain.bank.deeds import DeedBought
from domain.play.action import Action
from domain.state.game import Game
from projections.analysis.answers import Better, Decision, Grade
from projections.analysis.choices import Chosen, bots_choice
from projections.analysis.estimates import Estimate, Estimator
from projections.analysis.positions import Position
from projections.analysis.prices import fairness_of, worth_of

# A choice gets up to three times the play-outs, until its error is half a point in 2,000.
MOST_BATCHES = 3
VARIANCE_A_BATCH = 0.05
MOST_PRICED = 12

# A grade needs so many errors, since a game has a hundred choices.
ERRORS_TO_GRADE = 3
# By whole percentage points, as they are shown.
GRADES: tuple[tuple[int, Grade], ...] = (
    (-10, "blunder"),
    (-5, "mistake"),
    (-2, "inaccuracy"),
    (10, "excellent"),
    (2, "good"),
)
ALWAYS_LISTED = ("trade", "decline", "bid", "build")
# Doing nothing is graded only if the player alone could have done better.
OMISSIONS = ("wait", "pass")
NEVER_GRADED = ("resign", "bankrupt")


def grade_of(change: float, error: float) -> Grade | None:
    if abs(change) <= ERRORS_TO_GRADE * error:
        return None
    return next((grade for least, grade in GRADES if round(100 * change) / least >= 1), None)


class Grader:
    """For one game, since only so many of its bad trades and bids get their right price."""

    def __init__(self, estimator: Estimator, play_outs: int, corrected: Container[int]) -> None:
        self._estimator = estimator
        # Their sums are not the ones that were meant.
        self._corrected = corrected
        self._play_outs = play_outs
        self._priced = 0

    def change_by(self, chosen: Chosen) -> Estimate:
        count = self._play_outs
        change = self._estimator.change(chosen.before, chosen.after, count)
        batches = min(ceil(change.errors.max() ** 2 * count / VARIANCE_A_BATCH), MOST_BATCHES)
        if batches <= 1:
            return change
        return self._estimator.change(chosen.before, chosen.after, batches * count)

    def decisions(
        self, action: Action, chosen: Chosen, change: Estimate, before: Position, after: Position
    ) -> Iterator[Decision]:
        for name in chosen.players:
            seat = list(after.game.players).index(name)
            gain, error = change.mean(seat), change.error(seat)
            grade = None if chosen.kind in NEVER_GRADED else grade_of(gain, error)
            better = (
                self._better(action, chosen, name, before, after) if grade and gain < 0 else None
            )
            if chosen.kind in ALWAYS_LISTED or (better if chosen.kind in OMISSIONS else grade):
                yield Decision(action.number, name, chosen.kind, gain, error, grade, better)

    def _better(
        self, action: Action, chosen: Chosen, name: str, before: Position, after: Position
    ) -> Better | None:
        kind = {"trade": "refuse", "bid": "stop", "pass": "bid"}.get(chosen.kind)
        if kind is None:
            return bots_choice(chosen, before.game, name)
        self._priced += 1
        if self._priced > MOST_PRICED or action.number in self._corrected:
            return Better(kind)
        if chosen.kind == "trade":
            fairness = fairness_of(self._estimator, before, after, chosen.players)
            return Better(kind, amount=fairness.even_cash if fairness.loser == name else None)
        square, price = _standing_price(action, before.game)
        worth = worth_of(self._estimator, before, name, square).worth
        # A bid below the deed's worth is still bad if less would have won it.
        if worth is None or (worth >= price if kind == "stop" else worth <= price):
            return Better(kind, [square])
        is_short = kind == "bid" and worth > before.game.players[name].cash
        return Better(kind, [square], worth, must_be_raised=is_short)


def _standing_price(action: Action, before: Game) -> tuple[int, int]:
    """The deed, and what this action bid or paid. With just the bank there is only the sale."""
    for event in action.events:
        match event:
            case BidPlaced(square=square, bid=price) | DeedBought(square=square, price=price):
                return square, price
    return before.auctions[0].square, 0
