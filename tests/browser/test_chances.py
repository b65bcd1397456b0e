"""The panels that fill themselves in."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP, SMALL_PHONE

ORANGES = {"deeds": [{"square": square, "owner": "Ann"} for square in (16, 18, 19)]}


def test_the_bar_comes_with_the_switch_and_follows_the_game_and_a_draft_is_judged(device, client):
    game = client.new_game(setup=ORANGES)
    phone = device().hold(game.join("Ann")).open()
    game.do("change_rules", options={"show_chances": True})
    bar = phone.page.locator(".chances-now")
    before = bar.inner_text()
    game.do("transfer", **{"from": "Ann", "to": "Bob", "amount": 1450})
    expect(bar).not_to_have_text(before, use_inner_text=True)
    game.do("undo")
    expect(bar).to_have_text(before, use_inner_text=True)

    phone.open("/trade")
    for name in ("St. James Place", "Tennessee Avenue", "New York Avenue"):
        phone.page.get_by_label(name).check()
    assert phone.sees("Very one-sided, in Bob's favour.")
    phone.page.locator('[name="give.cash:number"]').fill("9999")
    assert phone.sees("$9,999", ".awaited")
    assert phone.errors == []


def test_with_just_the_bank_the_bar_pushes_no_deed_off_a_phone(device, client):
    players = ["Ann", "Bob", "Cat", "Dan"]
    game = client.new_game(players=players, mode="bank", options={"show_chances": True})
    phone = device().hold(game).open()
    phone.page.locator(".chances-now").wait_for()
    expect(phone.page.locator("#step .tile").last).to_be_in_viewport(ratio=1)


def test_back_from_the_replay_finds_the_report_as_it_was_left(device, client):
    game = client.new_game(setup=ORANGES)
    game.do("trade", "Ann", to="Bob", give={"deeds": [16, 18, 19]})
    game.do("end")
    phone = device(size=SMALL_PHONE).hold(game).open("/report")
    phone.wait_for_panels()
    phone.page.get_by_text("Good and bad decisions").click()
    link = phone.page.locator(".fold .moment-link").first
    link.evaluate("link => link.scrollIntoView({block: 'center'})")
    place = link.bounding_box()["y"]
    link.click()
    phone.page.wait_for_url("**/replay/*")
    phone.page.go_back()
    expect(link).to_be_in_viewport()
    assert link.bounding_box()["y"] == pytest.approx(place, abs=2)


@pytest.mark.sweep
def test_the_report_fills_in_and_its_graph_drives_the_replay(device, client):
    game = client.new_game(setup=ORANGES)
    game.do("roll", "Ann", dice=[4, 6])
    gift = game.do("trade", "Ann", to="Bob", give={"deeds": [16, 18, 19]})["version"]
    game.do("end")
    screen = device(size=LAPTOP).hold(game).open()
    assert screen.sees("Bob would probably have won")
    screen.tap("The story of the game")
    assert screen.sees("for nothing. Ann's chance fell from")
    screen.page.locator(".story-of-chances .strip").first.click()
    screen.page.wait_for_url("**/replay/2")
    screen.page.locator("#chances text.moment").last.click()
    screen.page.wait_for_url(f"**/replay/{gift}")
    assert screen.errors == []
