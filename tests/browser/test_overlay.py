"""The overlay, with nobody at it."""

import pytest

from tests.api.helpers import GIFT
from tests.support.browser import LAPTOP
from tests.support.client import RemoteGame

pytestmark = pytest.mark.sweep

BACKGROUNDS = """() => ["html", "body", "main"].map(
  (name) => getComputedStyle(document.querySelector(name)).backgroundColor)"""


def test_eight_players_millions_fit_their_cards(device, client):
    names = [f"Player with a long name {number}" for number in range(8)]
    built = [{"square": 1, "buildings": 4}, {"square": 3, "buildings": 5}]
    setup = {"deeds": [deed | {"owner": names[0]} for deed in built]}
    game = client.new_game(players=names, options={"starting_cash": 15_000_000}, setup=setup)
    video = device({"width": 1920, "height": 1080})
    video.page.goto(game.post("/watch-link").json["overlay"])
    sums = video.page.locator(".cash")
    assert sums.evaluate_all("all => all.map((x) => x.scrollWidth - x.clientWidth)") == [0] * 8
    assert video.page.locator(".built").all_inner_texts() == ["4", "1"]


def test_it_follows_the_table_through_a_restart_and_a_rematch_until_withdrawn(device, own_server):
    game, video = own_server.client.new_game(), device(LAPTOP, own_server, color_scheme="dark")
    video.page.goto(game.post("/watch-link").json["overlay"])
    assert video.page.evaluate(BACKGROUNDS) == ["rgba(0, 0, 0, 0)"] * 3
    game.do("roll", "Ann", dice=[1, 2])
    game.do("buy", "Ann")
    assert video.sees("$1,440", ".seats")
    assert video.sees("Baltic Avenue", "#latest .glance")

    own_server.kill()
    assert video.sees("Reconnecting")
    own_server.start()
    game.act(GIFT).expect(201)
    assert video.sees("$1,441", ".seats")
    assert video.page.locator("#behind").is_hidden()

    game.do("end")
    assert video.sees("Ann won")
    rematch = RemoteGame(game.client, game.post("/rematch").json["id"], game.token)
    assert video.sees("Not started")
    rematch.do("start", first="Bob")
    assert video.sees("Bob", "[aria-current]")

    game.client.request("DELETE", f"{rematch.path}/watch-link", None, game.token).expect(200)
    assert video.sees("no longer shows")
    assert video.page.locator(".seats").count() == 0
