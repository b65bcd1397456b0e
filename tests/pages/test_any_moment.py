"""Whatever a table has got itself into, its screens can be drawn."""

import pytest

from tests.support.phone import Phone
from tests.support.stored_games import stored
from tests.support.unruly import quarrel
from tests.support.varied import house_game

TAILS = ("", "/board", "/deeds", "/groups/1", "/groups/5", "/history", "/statement?account=Ann")
MOMENTS = 5


def draw_every_screen(server, timeline):
    length = timeline.game.version
    for number in range(length, 1, -max(length // MOMENTS, 1)):
        game = stored(server, timeline.actions[:number])
        for holder in game, game.join():
            phone = Phone(server.client, holder.token)
            for tail in (*TAILS, f"/replay/{number // 2}", f"/actions/{number}/what-if"):
                assert phone.get(f"/g/{game.id}{tail}").status < 500, (number, tail)


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(4))
def test_the_screens_of_a_table_that_quarrels(server, seed):
    draw_every_screen(server, quarrel(seed, 250))


@pytest.mark.sweep
@pytest.mark.parametrize("seed", [0, 2, 3, 5])
def test_the_screens_of_other_boards_and_house_rules(server, seed):
    draw_every_screen(server, house_game(seed).play(200))
