"""The analysis of a game: the chances after each action, and who or what moved them.

A choice is measured on the same dice before and after it. The dice get all that the choices leave
of the way from the start to the end, so the parts add up.
"""

from collections.abc import Callable, Iterator

from domain.play.action import Action
from projections.analysis.answers import (
    Analysis,
    Better,
    ChancesAt,
    Decision,
    Errors,
    LeftOut,
    Swing,
    Way,
)
from projections.analysis.choices import choices_in
from projections.analysis.estimates import Estimate, Estimator, Start, tidy
from projections.analysis.grading import Grader
from projections.analysis.mends import mends_in
from projections.analysis.positions import Course, Position, Turn
from projections.analysis.swings import deciding, swing_of
from projections.playouts.effort import FEWEST_PLAY_OUTS
from projections.stats.fortunes import thinned

# With the share that is done, and the first graph once.
Progress = Callable[[float, list[ChancesAt] | None], None]

# A longer game gets half the play-outs for each doubling, so that none takes longer than this one.
ACTIONS_IN_FULL = 600
FIRST_POINTS = 30
FIRST_GRAPHS_SHARE = 0.05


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
        self._mends = mends_in(course, estimator, self._count)
        self._grader = Grader(estimator, self._count, self._mends.changes)
        self._position = Position(course.start, course.turns[0].throws_left)
        self._start = Start.of(self._position)
        self._first = self._last = estimator.chances(self._start, self._count)
        self._own = self._chosen = Estimate.zero()

    def first_graph(self) -> list[ChancesAt]:
        turns = self._course.turns
        shown = set(thinned([turn.action.number for turn in turns], FIRST_POINTS))
        return [
            _point(turn, position, self._estimator.chances(Start.of(position), self._count))
            for turn, position in zip(turns, self._course.positions(), strict=True)
            if turn.action.number in shown
        ]

    def add(self, turn: Turn, position: Position) -> None:
        start = Start.of(position)
        found = self._estimator.chances(start, self._count)
        if self._points and turn.action.number not in self._mends.corrections:
            self._explain(turn.action, position, start, found)
        self._points.append(_point(turn, position, found))
        self._left_out += position.left_out
        if self._estimator.reaches_horizon(start, self._count):
            self._left_out.append("horizon")
        self._position, self._start, self._last = position, start, found

    def _explain(self, action: Action, position: Position, start: Start, found: Estimate) -> None:
        names, seated = list(position.game.players), len(self._position.game.players)
        mend = self._mends.changes.get(action.number, Estimate.zero())
        meant = found + mend
        actors, unexplained = [getattr(action.command, "player", "")], meant - self._last
        passers: list[str] = []
        for chosen in choices_in(action, self._position, self._start, start):
            change = self._grader.change_by(chosen)
            if chosen.kind != "wait":
                change += mend
            # Somebody who joins late starts here.
            self._first += change.only_of(range(seated, len(names)))
            self._chosen += change.only_of(range(seated))
            self._own += change.only_of([names.index(name) for name in chosen.players])
            decisions = list(
                self._grader.decisions(action, chosen, change, self._position, position)
            )
            self._decisions += decisions
            if chosen.kind == "wait":
                unexplained -= change
                self._swings += map(self._omission, decisions)
            else:
                actors = chosen.players
                passers = actors if chosen.kind == "pass" else []
        if swing := swing_of(action.number, names[:seated], actors, unexplained, meant):
            if swing.player in passers and swing.after < swing.before:
                swing.left_undone = Better("bid")
            self._swings.append(swing)

    def _omission(self, decision: Decision) -> Swing:
        before = self._points[-1].chances[decision.player]
        after = tidy(max(before + decision.change, 0))
        return Swing(decision.action, decision.player, before, after, decision.better)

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
            deciding(self._swings, self._points, [turn.action for turn in self._course.turns]),
            list(dict.fromkeys(self._left_out)),
        )
