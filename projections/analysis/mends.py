"""What corrections did to the chances, so that each counts with the action that it mends."""

from itertools import pairwise
from typing import NamedTuple

from domain.rulings.corrections import Corrected
from projections.analysis.estimates import Estimate, Estimator, Start
from projections.analysis.positions import Course


class Mends(NamedTuple):
    """`changes` go by the mended action, and `corrections` are the actions that made them."""

    changes: dict[int, Estimate]
    corrections: set[int]


def mends_in(course: Course, estimator: Estimator, play_outs: int) -> Mends:
    mended = _first_mistakes(course)
    if not mended:
        return Mends({}, set())
    changes: dict[int, Estimate] = {}
    for turn, (before, after) in zip(course.turns[1:], pairwise(course.positions()), strict=True):
        if number := mended.get(turn.action.number):
            change = estimator.change(Start.of(before), Start.of(after), play_outs)
            changes[number] = changes.get(number, Estimate.zero()) + change
    return Mends(changes, set(mended))


def _first_mistakes(course: Course) -> dict[int, int]:
    """By correction. One that mends a correction mends what that one did."""
    analysed = {turn.action.number for turn in course.turns[1:]}
    mended: dict[int, int] = {}
    for turn in course.turns:
        for event in turn.action.events:
            if isinstance(event, Corrected) and event.mends and event.mends in analysed:
                mended[turn.action.number] = mended.get(event.mends, event.mends)
    return mended
