"""Other phones act, fingers tap twice and people go Back, and the screen stays of use."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP, PHONE_ON_ITS_SIDE, SMALL_PHONE

pytestmark = pytest.mark.sweep

READING = {"deeds": [{"square": 5, "owner": "Ann"}]}
SCROLLED = "(box) => Math.round(box.scrollTop)"
# Whether anything is ignoring taps at the moment that a redraw or a refusal is done.
NOTE_SETTLING = """(selector) => new MutationObserver(() => {
  window.hasSettled ||= document.querySelector(selector).classList.contains("settling");
}).observe(document.body, { attributes: true, subtree: true })"""


def pay(game, amount):
    return game.do("transfer", **{"from": "Ann", "to": "Bob", "amount": amount})["version"]


def long_game(client):
    game = client.new_game()
    for amount in range(1, 41):
        pay(game, amount)
    return game


def test_a_phone_on_its_side_has_a_claim_and_every_throw_in_view(device, client):
    game = client.new_game(options={"rent_must_be_claimed": True}, setup=READING)
    game.do("roll", "Ann", dice=[4, 6])
    game.do("roll", "Bob", dice=[2, 3])
    phone = device(PHONE_ON_ITS_SIDE).hold(game.join("Ann")).open()
    wanted = "#claims button, #step h2, #step button, #purse .cash"
    assert phone.layout_faults("outOfView", "sideways", of=wanted) == []


def test_with_just_the_bank_a_small_phone_still_shows_the_others(device, client):
    phone = device(SMALL_PHONE).hold(client.new_game(mode="bank").join("Ann")).open()
    assert phone.layout_faults("outOfView", of="#players .cash") == []


def test_above_the_dice_an_offer_keeps_its_heading_and_a_challenge_is_seen(device, client):
    game = client.new_game(setup=READING)
    game.do("offer_trade", "Bob", to="Ann", give={"cash": 100}, take={"deeds": [5]})
    phone = device(SMALL_PHONE).hold(game.join("Ann")).open()
    assert phone.layout_faults("outOfView", of="#offers :is(summary, .accept), #step button") == []
    phone.wait_for(game.do("challenge", "Bob", action=2, note="Why?")["version"])
    expect(phone.page.locator(".settling")).to_have_count(0)
    assert phone.layout_faults("outOfView", of="#disputes summary") == []


def test_what_a_shrinking_sheet_uncovers_ignores_a_second_tap(device, client):
    phone = device(settling=True).hold(client.new_game().join("Ann")).open()
    phone.page.evaluate(NOTE_SETTLING, ".overview")
    phone.throw(1, 3)
    phone.wait_for(3)
    assert phone.page.evaluate("window.hasSettled")


def test_a_keypad_that_an_error_has_moved_ignores_a_second_tap(device, client):
    phone = device(settling=True).hold(client.new_game().join("Ann")).open("/pay")
    phone.tap("Bob")
    phone.fill("Sum", 5000)
    phone.page.evaluate(NOTE_SETTLING, "#payment form")
    phone.tap("Pay", "main")
    phone.page.locator(".field-error").wait_for()
    assert phone.page.evaluate("window.hasSettled")


def test_the_error_of_a_bid_goes_when_another_is_made(device, client):
    game = client.new_game()
    game.do("roll", "Ann", dice=[1, 2])
    game.do("decline", "Ann")
    game.do("bid", "Bob", amount=30)
    phone = device().hold(game.join("Ann")).open()
    phone.fill("Your bid", 4)
    phone.tap("Bid", "#step")
    assert phone.sees("The bid stands at $30")
    phone.wait_for(game.do("bid", "Bob", amount=50)["version"])
    expect(phone.page.locator(".field-error")).to_have_count(0)
    expect(phone.page.get_by_label("Your bid")).to_have_value("4")


def auction(client):
    setup = {"deeds": [{"square": 5, "owner": "Bob"}]}
    game = client.new_game(players=["Ann", "Bob", "Cat"], setup=setup)
    game.do("roll", "Ann", dice=[1, 2])
    game.do("decline", "Ann")
    game.do("bid", "Cat", amount=30)
    return game


def test_the_error_of_a_bid_goes_with_ones_own_raise(device, client):
    phone = device().hold(auction(client).join("Bob")).open()
    phone.fill("Your bid", 4)
    phone.tap("Bid", "#step")
    assert phone.sees("The bid stands at $30")
    phone.tap("$40", "#raises")
    phone.wait_for(6)
    assert phone.page.locator(".field-error").count() == 0


@pytest.mark.parametrize("tail", ["", "/groups/5"])
def test_undo_does_not_appear_where_somebody_has_just_tapped_out_of_turn(device, client, tail):
    game = auction(client)
    phone = device().hold(game.join("Bob")).open(tail)
    dock = phone.page.locator("#dock").bounding_box()
    phone.tap("Mortgage" if tail else "$40", "main")
    expect(phone.page.locator("#undo")).to_be_enabled()
    assert phone.page.locator("#dock").bounding_box() == dock


def test_a_phone_with_nothing_to_tap_has_no_row_for_undo(device, client):
    game = client.new_game(players=["Ann", "Bob", "Cat"])
    game.do("roll", "Ann", dice=[1, 3])
    expect(device().hold(game.join("Cat")).open().page.locator("#undo")).to_be_hidden()


def test_the_choice_of_any_square_opens_at_its_heading(device, client):
    setup = {"players": [{"name": "Ann", "passed_go": True}]}
    game = client.new_game(options={"speed_die": True}, setup=setup)
    game.do("roll", "Ann", dice=[3, 3], speed=3)
    phone = device(SMALL_PHONE).hold(game.join("Ann")).open()
    assert phone.layout_faults("outOfView", of="#step :is(h2, .tile:first-of-type)") == []


def test_a_squares_card_lies_whole_over_the_dice_which_ignore_a_second_tap_on_close(device, client):
    phone = device(SMALL_PHONE, settling=True).hold(client.new_game().join("Ann")).open()
    phone.press(phone.page.locator('#board a[href="?square=24"]'))
    assert phone.sees("Mortgage value", "#peek")
    assert phone.layout_faults("outOfView", of="#peek :is(h2, dd, .button)") == []
    phone.page.evaluate(NOTE_SETTLING, ".sheet")
    phone.press(phone.page.locator("#peek [data-closes]"))
    assert phone.page.evaluate("window.hasSettled")


def test_with_just_the_bank_a_laptop_has_every_deed_in_view(device, client):
    game = client.new_game(players=["Ann", "Bob", "Cat", "Dan"], mode="bank")
    laptop = device(LAPTOP).hold(game).open("/board")
    assert laptop.layout_faults("outOfView", "brokenWords", of="#step :is(h2, .tile)") == []


@pytest.mark.parametrize("size", [SMALL_PHONE, LAPTOP])
def test_the_replay_has_everybodys_cash_in_view_with_the_board(device, client, size):
    screen = device(size).hold(auction(client)).open("/replay/3")
    assert screen.layout_faults("outOfView", of="#balances li") == []
    expect(screen.page.locator("#board svg.board")).to_be_in_viewport(ratio=0.99)
    expect(screen.page.locator("#balances li")).to_have_text(["$1,500"] * 3)


def test_history_keeps_its_place_through_news_and_back(device, client):
    game = long_game(client)
    phone = device().hold(game).open("/history")
    line = phone.page.locator('.entries a[href$="/actions/12"]')
    line.scroll_into_view_if_needed()
    place = line.bounding_box()["y"]
    phone.wait_for(pay(game, 99))
    assert abs(line.bounding_box()["y"] - place) < 2
    phone.press(line)
    phone.page.wait_for_url("**/actions/12")
    phone.page.go_back()
    assert abs(line.bounding_box()["y"] - place) < 2


def test_the_replays_list_stays_where_it_was_scrolled_to(device, client):
    game = long_game(client)
    phone = device().hold(game).open("/replay/40")
    moves = phone.page.locator("#moves")
    assert moves.evaluate(SCROLLED) > 100
    moves.evaluate("(list) => new Promise((done) => { list.onscroll = done; list.scrollTop = 50 })")
    phone.wait_for(pay(game, 99))
    assert moves.evaluate(SCROLLED) == 50


def test_the_keyboard_stays_on_its_square_when_the_board_is_redrawn(device, client):
    game = client.new_game()
    screen = device(LAPTOP).hold(game).open("/board")
    square = screen.page.locator("#board a").first
    square.focus()
    screen.wait_for(game.do("roll", "Ann", dice=[1, 3])["version"])
    expect(square).to_be_focused()
