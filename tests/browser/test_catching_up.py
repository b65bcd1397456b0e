"""Forgotten and wrong throws, put right with a finger."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP, NARROW_PHONE

THREE = ["Ann", "Bob", "Mia"]
SETUP = {"deeds": [{"square": 5, "owner": "Mia"}], "players": [{"name": "Ann", "position": 35}]}


def tap_square(banker, name):
    square = banker.page.locator(".picker").get_by_role("link", name=name)
    box = square.bounding_box()
    assert min(box["width"], box["height"]) >= 44
    banker.press(square)


def positions(game):
    return [player["position"] for player in game.state["players"]]


@pytest.mark.parametrize(
    ("size", "tail"), [(NARROW_PHONE, ""), pytest.param(LAPTOP, "/board", marks=pytest.mark.sweep)]
)
def test_three_missed_throws_take_five_taps_and_one_undo(device, client, size, tail):
    game = client.new_game(players=THREE, setup=SETUP)
    banker = device(size).hold(game).open(tail)
    banker.tap("We got ahead")
    for name in ("Baltic Avenue", "Reading Railroad", "Income Tax"):
        tap_square(banker, name)
    assert banker.sees("Bob paid Mia $25")
    banker.tap("Enter 3 stops")
    expect(banker.cash_of("Ann")).to_have_text("$1,640")
    assert banker.taps == 5
    assert banker.page.url == banker.root + banker.game_path + tail
    assert (game.cash, game.state["version"]) == ({"Ann": 1640, "Bob": 1475, "Mia": 1325}, 3)
    banker.tap("Undo")
    expect(banker.cash_of("Mia")).to_have_text("$1,500")


@pytest.mark.sweep
def test_a_draft_outlives_back_a_reload_and_a_redraw_and_is_entered_once(device, client):
    game = client.new_game(players=THREE, setup=SETUP)
    banker = device(NARROW_PHONE).hold(game).open("/ahead")
    for name in ("Baltic Avenue", "Reading Railroad", "Vermont Avenue"):
        tap_square(banker, name)
    expect(banker.page.locator("#stop-2")).to_be_in_viewport(ratio=1)
    banker.page.go_back()
    banker.page.reload()
    game.do("mortgage", "Mia", square=5)
    assert banker.sees("No rent", "#stop-1")
    banker.tap("Enter 2 stops")
    expect(banker.cash_of("Ann")).to_have_text("$1,640")
    banker.page.go_back()
    assert banker.sees("All of these stops are in the ledger now")
    expect(banker.page.locator("#dock button")).to_have_count(0)


def test_a_wrong_throw_is_put_right_and_the_later_ones_take_a_tap_each(device, client):
    game = client.new_game(players=THREE)
    game.do("roll", "Ann", dice=[1, 2])
    game.do("buy", "Ann")
    game.do("roll", "Bob", dice=[3, 4])
    game.do("card", "Bob", card="speeding")
    game.do("roll", "Mia", dice=[4, 6])
    mia = device().hold(game.join("Mia")).open()
    banker = device().hold(game).open("/actions/3/what-if")
    banker.throw(2, 4)
    assert banker.sees("Ann bought Baltic Avenue", "#changed")
    banker.tap("Go back and enter them again")
    banker.tap("Yes, take these back")
    banker.tap("Yes, enter this")
    banker.tap("Buy")
    banker.tap("Bob threw 3 and 4", "#again")
    banker.page.reload()
    banker.tap("Bob drew", "#again")
    mia.tap("Mia threw 4 and 6", "#again")
    assert banker.sees("Ann bought Baltic Avenue", "#passed-over[open]")
    assert (positions(game), game.cash) == ([6, 7, 10], {"Ann": 1400, "Bob": 1485, "Mia": 1500})


@pytest.mark.sweep
def test_that_was_mias_throw(device, client):
    game = client.new_game(players=["Ann", "Mia", "Bob"], setup={"deeds": SETUP["deeds"]})
    game.do("roll", "Ann", dice=[1, 4])
    game.do("roll", "Mia", dice=[4, 6])
    banker = device(NARROW_PHONE).hold(game).open("/actions/3/what-if")
    banker.tap("That was Mia's throw")
    banker.tap("Go back and enter them again")
    banker.tap("Yes, take these back")
    tap_square(banker, "Income Tax")
    banker.tap("Enter 1 stop")
    banker.tap("Mia threw 1 and 4", "#again")
    banker.tap("Bob threw 4 and 6", "#again")
    expect(banker.page.locator("#again form")).to_have_count(0)
    assert (positions(game), game.cash) == ([4, 5, 10], {"Ann": 1300, "Mia": 1500, "Bob": 1500})


@pytest.mark.sweep
def test_a_token_and_a_deed_are_tapped_on_the_board_and_need_no_typing(device, client):
    game = client.new_game(players=THREE, setup=SETUP)
    banker = device(LAPTOP).hold(game).open("/disagree?from=board")
    banker.press(banker.page.get_by_role("link", name="Ann's token"))
    assert banker.sees("Where does Ann stand?")
    banker.page.go_back()
    tap_square(banker, "Reading Railroad")
    banker.tap("Bob")
    banker.tap("Preview")
    banker.tap("Yes, rule so")
    assert banker.sees("The board shows otherwise", ".centre")
    assert game.state["deeds"][2]["owner"] == "Bob"
