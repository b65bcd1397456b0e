"""“Rules in force” shows the clock that is really running."""

import re

from tests.support.phone import Phone


def time_limit(game):
    page = Phone(game.client, game.token).read(f"/g/{game.id}/rules")
    return re.search(r'id="time_limit_minutes".*?<b>(.*?)</b>', page, re.S)[1]


def test_the_time_limit_follows_the_clock(client):
    game = client.new_game(start=False, options={"time_limit_minutes": 90})
    assert time_limit(game) == "90"
    game.do("start", first="Ann")
    assert time_limit(game) == "90"
    game.do("set_clock", minutes=20)
    assert time_limit(game) == "20"
    game.do("set_clock", minutes=0)
    assert time_limit(game) == "No"
    game.do("undo")
    assert time_limit(game) == "20"
