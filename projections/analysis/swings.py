"""The moments that decided a game."""

from collections.abc import Sequence

from projections.analysis.answers import ChancesAt, Swing
from projections.analysis.estimates import Estimate, tidy
from projections.analysis.grading import ERRORS_TO_GRADE

MOST_MOMENTS = 6
SMALLEST_MOMENT = 0.05


def swing_of(
    number: int, names: Sequence[str], actors: Sequence[str], change: Estimate, after: Estimate
) -> Swing | None:
    """It is told of a player who acted and lost, unless somebody else's chance moved far more."""

    def weight(seat: int) -> float:
        is_losing_actor = names[seat] in actors and change.mean(seat) < 0
        return abs(change.mean(seat)) * (1 + (names[seat] in actors) + is_losing_actor)

    seat = max(range(len(names)), key=weight)
    if abs(change.mean(seat)) <= ERRORS_TO_GRADE * change.error(seat):
        return None
    before = min(max(after.mean(seat) - change.mean(seat), 0), 1)
    return Swing(number, names[seat], tidy(before), after.mean(seat))


def deciding(swings: Sequence[Swing], points: Sequence[ChancesAt]) -> list[Swing]:
    """The largest first, where one that the game never took back counts double.

    What a player left undone again and again is told once.
    """
    places = {point.action: place for place, point in enumerate(points)}

    def weight(swing: Swing) -> float:
        later = [point.chances[swing.player] for point in points[places[swing.action] :]]
        size = swing.after - swing.before
        kept = (sum(later) / len(later) - swing.before) / size
        return abs(size) * (1 + min(max(kept, 0), 1))

    told: dict[int | str, Swing] = {}
    large = (each for each in swings if abs(each.after - each.before) > SMALLEST_MOMENT)
    for swing in sorted(large, key=weight, reverse=True):
        told.setdefault(swing.player if swing.left_undone else swing.action, swing)
    return list(told.values())[:MOST_MOMENTS]
