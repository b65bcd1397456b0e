"""The bar and the graph of the chances of winning."""

from collections.abc import Iterator, Sequence

from api.presentation.drawing.charts import LineChart
from projections.analysis.answers import ChancesAt, Decision, PlayerChance, Swing
from projections.stats.fortunes import thinned

DECISIONS_SHOWN = 30


def stacked(players: Sequence[PlayerChance]) -> Iterator[tuple[str, float, float]]:
    """Each one's name, left edge and width, in per cent."""
    left = 0.0
    for player in players:
        if player.chance:
            yield player.name, round(100 * left, 1), round(100 * player.chance, 1)
        left += player.chance


def chances_chart(points: list[ChancesAt], moments: Sequence[Swing], height: int) -> LineChart:
    """`moments` are in the order of their pins. Each keeps its step, however long the game."""
    pinned = [swing.action for swing in moments]
    marked = {place for place, point in enumerate(points) if point.action in pinned}
    shown = thinned(points, keep=marked | {place - 1 for place in marked})
    rows = [{name: 100 * chance for name, chance in each.chances.items()} for each in shown]
    return LineChart([each.action for each in shown], rows, (0, 100), pinned=pinned, height=height)


def weightiest(decisions: Sequence[Decision]) -> list[Decision]:
    """In the order of the game. What a player left undone again and again is listed once."""
    listed: dict[object, Decision] = {}
    for each in sorted(decisions, key=lambda each: -abs(each.change)):
        habit = each.better.kind if each.kind == "wait" and each.better else each.action
        listed.setdefault((each.player, each.kind, habit), each)
    return sorted(list(listed.values())[:DECISIONS_SHOWN], key=lambda each: each.action)
