"""The charts of a player's page. Along the bottom are their games, from before the first."""

from api.presentation.drawing.charts import LineChart
from projections.career import Career, LuckShare
from projections.standings import FIRST_RATING
from projections.stats.fortunes import thinned

HEIGHT = 170


def rating_chart(career: Career) -> LineChart:
    points = thinned([(0, FIRST_RATING), *((each.number, each.rating) for each in career.outings)])
    rows = [{career.standing.name: rating} for _, rating in points]
    return LineChart([number for number, _ in points], rows, height=HEIGHT)


def luck_chart(career: Career) -> tuple[LineChart, list[float]]:
    """In per cent, with the spread at each place."""
    points = thinned([(0, LuckShare(0, 0)), *career.luck_so_far.items()])
    rows = [{career.standing.name: 100 * luck.total} for _, luck in points]
    spreads = [100 * luck.spread for _, luck in points]
    reach = -spreads[-1], spreads[-1]
    return LineChart([number for number, _ in points], rows, reach, height=HEIGHT), spreads
