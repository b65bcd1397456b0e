from itertools import pairwise

from api.presentation.drawing.charts import PIN, RIGHT, TOKEN, LineChart

NAMES = "ABCDEFGH"


def test_tokens_stand_clear_of_the_lines_and_of_each_other():
    chart = LineChart([1, 2], [dict.fromkeys(NAMES, 12.5), dict.fromkeys(NAMES, 0)], (0, 100))
    assert chart.ticks == [0, 20, 40, 60, 80, 100]
    across, down = zip(*(token.spot for token in chart.tokens(NAMES).values()), strict=True)
    assert min(across) - TOKEN / 2 > RIGHT
    assert all(lower - upper >= TOKEN for upper, lower in pairwise(sorted(down)))
    assert chart.top <= min(down) < max(down) <= chart.bottom


def test_a_line_that_ends_early_has_its_token_there():
    chart = LineChart([1, 2, 3], [{"A": 5, "B": 5}, *[{"A": 9, "B": 0}] * 2], ends={"B": 2})
    assert chart.tokens("AB")["B"].spot == chart.points("B")[-1] == (chart.x(2), chart.y(0))


def test_pins_stand_above_the_lines_and_never_overlap():
    chart = LineChart([1, 100], [{"A": 0}, {"A": 100}], pinned=range(70, 100))
    across, down = zip(*(pin.spot for pin in chart.pins.values()), strict=True)
    assert max(down) + PIN / 2 < chart.y(100)
    assert all(right - left > PIN - 0.2 for left, right in pairwise(across))


def test_a_games_rounds_are_labelled_from_end_to_end():
    assert LineChart([2, 298], [{}, {}]).evenly_spaced == [2, 76, 150, 224, 298]
