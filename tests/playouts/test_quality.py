"""The chances come true, and the bots play well."""

import pytest

from projections.analysis.estimates import Estimator
from tests.support.judging import POSITIONS, calibration, errors_on, share_won_against_simple_bots

pytestmark = pytest.mark.sweep


@pytest.mark.skipif(not POSITIONS.exists(), reason="the positions are no part of the project")
def test_on_another_programs_games_the_error_is_under_half_that_of_net_worth(engine):
    ours, of_net_worth = errors_on(
        Estimator(engine, 500), POSITIONS.read_text("utf-8").splitlines()
    )
    assert ours <= 0.45 * of_net_worth


def test_on_the_bots_own_games_a_chance_comes_true_as_often_as_it_says(engine):
    bands = calibration(engine, Estimator(engine, 200), games=400)
    assert len(bands) == 8
    assert max(band.errors_off for band in bands) < 3, bands


@pytest.mark.parametrize(("players", "games", "wins"), [(2, 16, 13), (4, 60, 24)])
def test_a_bot_clearly_beats_simple_ones(players, games, wins):
    """An equal would win as many about once in a hundred tries."""
    assert share_won_against_simple_bots(games, players) >= wins / games
