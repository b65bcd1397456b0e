"""The analysis of a game: the chances after each action, and who or what moved them.

A choice is measured on the same dice before and after it. The dice get all that the choices leave
of the way from the start to the end, so the parts add up.
"""

from collections.abc import Callable, Iterator
from math import ceil

from projections.analysis.answers import (
    Analysis,
    Better,
    ChancesAt,
    Decision,
    Errors,
    Grade,
    LeftOut,
    Swing,
    Way,
)
from projections.analysis.choices import Chosen, bots_choice, choices_in
from projections.analysis.estimates import Estimate, Estimator, Start, tidy
from projections.analysis.positions import Course, Position, Turn
from projections.analysis.prices import fairness_of
from projections.playouts.effort import FEWEST_PLAY_OUTS

# With the share that is done, and the first graph once.
Progress = Callable[[float, list[ChancesAt] | None], None]

# A longer game gets half the play-outs for each doubling, so that none takes longer than this one.
ACTIONS_IN_FULL = 600
FIRST_POINTS = 30
FIRST_GRAPHS_SHARE = 0.05
# A choice gets up to three times the play-outs, until its error is half a point in 2,000.
MOST_BATCHES = 3
VARIANCE_A_BATCH = 0.05
MOST_TRADES_PRICED = 8

# A grade needs so many errors, since a game has a hundred choices.
ERRORS_TO_GRADE = 3
GRADES: tuple[tuple[float, Grade], ...] = (
    (-0.10, "blunder"),
    (-0.05, "mistake"),
    (-0.02, "inaccuracy"),
    (0.10, "excellent"),
    (0.02, "good"),
)
ALWAYS_LISTED = ("trade", "decline", "bid", "build")
# Doing nothing is graded only if the player alone could have done better.
OMISSIONS = ("wait", "pass")
NEVER_GRADED = ("resign", "bankrupt")

MOST_MOMENTS = 6
SMALLEST_MOMENT = 0.05


def grade_of(change: float, error: float) -> Grade | None:
    if abs(change) <= ERRORS_TO_GRADE * error:
        return None
    return next((grade for least, grade in GRADES if change / least >= 1), None)


def analyse(estimator: Estimator, course: Course, progress: Progress) -> Analysis:
    tally = _Tally(estimator, course)
    progress(FIRST_GRAPHS_SHARE, tally.first_graph())
    walk = zip(course.turns, course.positions(), strict=True)
    for done, (turn, position) in enumerate(walk):
        progress(FIRST_GRAPHS_SHARE + (1 - FIRST_GRAPHS_SHARE) * done / len(course.turns), None)
        tally.add(turn, position)
    return tally.analysis()


def _point(turn: Turn, position: Position, found: Estimate) -> ChancesAt:
    chances = {name: found.mean(seat) for seat, name in enumerate(position.game.players)}
    return ChancesAt(turn.action.number, turn.round, chances)


class _Tally:
    def __init__(self, estimator: Estimator, course: Course) -> None:
        self._estimator, self._course = estimator, course
        halvings = ((len(course.turns) - 1) // ACTIONS_IN_FULL).bit_length()
        self._count = max(estimator.play_outs >> halvings, FEWEST_PLAY_OUTS)
        self._points: list[ChancesAt] = []
        self._decisions: list[Decision] = []
        self._swings: list[Swing] = []
        self._left_out: list[LeftOut] = [] if course.is_whole else ["early_actions"]
        self._trades_priced = 0
        self._position = Position(course.start, course.turns[0].throws_left)
        self._start = Start.of(self._position)
        self._first = self._last = estimator.chances(self._start, self._count)
        self._own = self._chosen = Estimate.zero()

    def first_graph(self) -> list[ChancesAt]:
        turns = self._course.turns
        stride = ceil(len(turns) / FIRST_POINTS)
        return [
            _point(turn, position, self._estimator.chances(Start.of(position), self._count))
            for place, (turn, position) in enumerate(
                zip(turns, self._course.positions(), strict=True)
            )
            if place % stride == 0 or place == len(turns) - 1
        ]

    def add(self, turn: Turn, position: Position) -> None:
        start = Start.of(position)
        found = self._estimator.chances(start, self._count)
        if self._points:
            players: list[str] = []
            for chosen in choices_in(turn.action, self._position, self._start, start):
                self._judge(turn, chosen, position)
                players = chosen.players
            self._note_swing(turn, position, found, players)
        self._points.append(_point(turn, position, found))
        self._left_out += position.left_out
        if self._estimator.reaches_horizon(start, self._count):
            self._left_out.append("horizon")
        self._position, self._start, self._last = position, start, found

    def _judge(self, turn: Turn, chosen: Chosen, after: Position) -> None:
        change = self._estimator.change(chosen.before, chosen.after, self._count)
        batches = min(ceil(change.errors.max() ** 2 * self._count / VARIANCE_A_BATCH), MOST_BATCHES)
        if batches > 1:
            change = self._estimator.change(chosen.before, chosen.after, batches * self._count)
        seats = {name: list(after.game.players).index(name) for name in chosen.players}
        self._chosen += change
        self._own += change.only_of(seats.values())
        for name, seat in seats.items():
            gain, error = change.mean(seat), change.error(seat)
            grade = None if chosen.kind in NEVER_GRADED else grade_of(gain, error)
            better = self._better(chosen, name, after) if grade and gain < 0 else None
            if chosen.kind in ALWAYS_LISTED or (better if chosen.kind in OMISSIONS else grade):
                number = turn.action.number
                self._decisions.append(
                    Decision(number, name, chosen.kind, gain, error, grade, better)
                )

    def _better(self, chosen: Chosen, name: str, after: Position) -> Better | None:
        if chosen.kind != "trade":
            return bots_choice(chosen, self._position.game, name)
        self._trades_priced += 1
        if self._trades_priced > MOST_TRADES_PRICED:
            return Better("refuse")
        fairness = fairness_of(self._estimator, self._position, after, chosen.players)
        return Better(
            "refuse", amount=(fairness.even_cash or None) if fairness.loser == name else None
        )

    def _note_swing(
        self, turn: Turn, after: Position, found: Estimate, choosers: list[str]
    ) -> None:
        """It is told of the player who acted, unless somebody else's chance moved far more."""
        change, names = found - self._last, list(after.game.players)
        actors = choosers or [getattr(turn.action.command, "player", "")]

        def weight(seat: int) -> float:
            is_losing_actor = names[seat] in actors and change.mean(seat) < 0
            return abs(change.mean(seat)) * (1 + (names[seat] in actors) + is_losing_actor)

        seat = max(range(len(names)), key=weight)
        if abs(change.mean(seat)) > max(SMALLEST_MOMENT, ERRORS_TO_GRADE * change.error(seat)):
            before = self._last.mean(seat)
            self._swings.append(Swing(turn.action.number, names[seat], before, found.mean(seat)))

    def _moments(self) -> list[Swing]:
        """A swing counts as far as it lasted: one that the game later took back decided nothing."""
        places = {point.action: place for place, point in enumerate(self._points)}

        def weight(swing: Swing) -> float:
            later = [point.chances[swing.player] for point in self._points[places[swing.action] :]]
            size = swing.after - swing.before
            kept = (sum(later) / len(later) - swing.before) / size
            return abs(size) * (1 + min(max(kept, 0), 1))

        return sorted(self._swings, key=weight, reverse=True)[:MOST_MOMENTS]

    def _ways(self) -> Iterator[Way]:
        others, dice = self._chosen - self._own, self._last - self._first - self._chosen
        parts = (self._first, dice, self._own, others, self._last)
        for seat, name in enumerate(self._position.game.players):
            start, _, own, by_others, end = (part.mean(seat) for part in parts)
            errors = Errors(*(part.error(seat) for part in parts))
            yield Way(name, start, tidy(end - start - own - by_others), own, by_others, end, errors)

    def analysis(self) -> Analysis:
        return Analysis(
            self._course.version,
            self._count,
            self._points,
            self._decisions,
            list(self._ways()),
            self._moments(),
            list(dict.fromkeys(self._left_out)),
        )
