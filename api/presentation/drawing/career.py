"""The charts of a player's page. Along the bottom are their games, from before the first."""

from collections.abc import Mapping

from api.presentation.drawing.charts import LineChart
from projections.analysis.answers import Way
from projections.career import Career
from projections.standings import FIRST_RATING
from projections.stats.fortunes import thinned

HEIGHT = 170


def rating_chart(career: Career) -> LineChart:
    points = thinned([(0, FIRST_RATING), *((each.number, each.rating) for each in career.outings)])
    rows = [{career.standing.name: rating} for _, rating in points]
    return LineChart([number for number, _ in points], rows, height=HEIGHT)


def play_chart(ways: Mapping[int, Way]) -> LineChart:
    """Running totals in percentage points. `ways` go by the game's number, oldest first."""
    rows = [{"dice": 0.0, "own": 0.0}]
    for way in ways.values():
        last = rows[-1]
        rows.append({"dice": last["dice"] + 100 * way.dice, "own": last["own"] + 100 * way.own})
    return LineChart([min(ways) - 1, *ways], rows, height=HEIGHT)
