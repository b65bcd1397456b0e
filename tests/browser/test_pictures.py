"""What moves, or opens in place, on the playing screens."""

import re

import pytest
from playwright.sync_api import expect

from domain.editions.builtin import built_in
from tests.support.browser import LAPTOP, PHONE, SMALL_PHONE

pytestmark = pytest.mark.sweep

BROWNS = [{"square": square, "owner": "Bob"} for square in (1, 3)]
NOTE_JOURNEYS = """
window.journeys = [];
const animate = Element.prototype.animate;
Element.prototype.animate = function (frames, options) {
  journeys.push([this.dataset.pawn, frames.length - 1, options.duration]);
  return animate.call(this, frames, options);
};
"""
RUNNING = "document.getAnimations().length"


def test_a_token_travels_square_by_square_and_briefly(device, client):
    game = client.new_game()
    screen = device(LAPTOP).hold(game)
    screen.context.add_init_script(NOTE_JOURNEYS)
    screen.open("/board").throw(4, 6)
    screen.wait_for(3)
    [(colour, squares, milliseconds)] = screen.page.evaluate("journeys")
    assert (colour, squares) == ("red", 10)
    assert milliseconds <= 700


def test_nothing_moves_for_whoever_asks_for_less_motion(device, client):
    game = client.new_game()
    screen = device(LAPTOP, reduced_motion="reduce").hold(game)
    screen.context.add_init_script(NOTE_JOURNEYS)
    screen.open("/board").throw(1, 3)
    screen.wait_for(3)
    assert screen.page.evaluate(f"[journeys, {RUNNING}]") == [[], 0]
    game.do("end")
    screen.wait_for(4)
    expect(screen.page.locator(".confetti")).to_be_hidden()


def test_the_middle_shows_the_deed_the_auction_and_the_money(device, client):
    game = client.new_game()
    screen = device(LAPTOP).hold(game).open("/board")
    middle = screen.page.locator("#spotlight")
    screen.throw(1, 2)
    expect(middle).to_contain_text(re.compile(r"Baltic Avenue.*For sale\s*\$60", re.S))
    assert middle.locator(".die").count() == 2
    game.do("decline", "Ann")
    game.do("bid", "Bob", amount=35)
    expect(middle).to_contain_text(re.compile(r"Auction\s*\$35\s*Bob"), timeout=20_000)
    game.do("close_auction")
    expect(middle.locator(".flow")).to_have_text(
        re.compile(r"Bob\s*\$35\s*Bank\s*Baltic Avenue at auction"), timeout=20_000
    )


def test_a_laptop_has_the_board_beside_its_controls_without_asking(device, client):
    page = device(LAPTOP).hold(client.new_game().join("Ann")).open().page
    board, pad = (page.locator(part).bounding_box() for part in ("svg.board", ".dice-pad"))
    assert board["width"] > 700
    assert board["x"] + board["width"] <= pad["x"]


@pytest.mark.parametrize(("size", "part"), [(LAPTOP, ".band"), (PHONE, ".cell")])
def test_a_street_has_its_groups_colour(device, client, size, part):
    page = device(size).hold(client.new_game()).open("/board").page
    red, green, blue = bytes.fromhex(built_in("classic-us").colours["brown"][1:])
    street = page.locator("#board").get_by_label("Baltic Avenue").locator(part)
    expect(street).to_have_css("fill", f"rgb({red}, {green}, {blue})")


def test_a_square_shows_its_card_in_place_and_the_card_follows_the_game(device, client):
    game = client.new_game(setup={"deeds": BROWNS})
    phone = device(PHONE).hold(game.join("Ann")).open("/board")
    phone.press(phone.page.locator("#board").get_by_label("Community Chest").first)
    phone.press(phone.page.locator("#peek").get_by_label("Baltic Avenue"))
    assert phone.sees("Bob", "#peek")
    game.do("mortgage", "Bob", square=3)
    assert phone.sees("Mortgaged", "#peek")
    phone.page.keyboard.press("Escape")
    expect(phone.page.locator("#peek")).to_be_hidden()
    assert phone.page.url.endswith("/board")


@pytest.mark.parametrize("scripts", [True, False])
def test_the_speed_die_moves_every_total_on(device, client, scripts):
    lapped = {"players": [{"name": "Ann", "passed_go": True}]}
    game = client.new_game(options={"speed_die": True}, setup=lapped)
    phone = device(SMALL_PHONE, java_script_enabled=scripts).hold(game).open()
    square = phone.page.locator(".ruler").get_by_text("Reading Railroad")
    expect(square).to_be_hidden()
    phone.page.locator('label:has([value="2"])').click()
    expect(square).to_be_visible()
    key = phone.page.locator('[data-dice="12"]').bounding_box()
    assert key["y"] < square.bounding_box()["y"] < key["y"] + key["height"]
    phone.throw(1, 2)
    assert phone.sees("Buy", "#step")
    assert game.state["players"][0]["position"] == 5


def test_the_replay_jumps_to_a_key_moment_or_a_move_and_copies_its_link(device, client):
    game = client.new_game(setup={"deeds": [{"square": 1, "owner": "Ann"}]})
    game.do("roll", "Ann", dice=[1, 2])
    game.do("buy", "Ann")
    game.do("roll", "Bob", dice=[4, 6])
    phone = device().hold(game).open("/replay/2")
    expect(phone.page.locator("#later-key")).to_contain_text("Ann completed “Brown”")
    phone.tap("Next key moment")
    expect(phone.page.locator("#moves [aria-current]")).to_contain_text("Ann bought Baltic Avenue")
    phone.press(phone.page.locator("#move-5"))
    expect(phone.page).to_have_url(re.compile("/replay/5$"))
    expect(phone.page.locator("#earlier-key")).to_contain_text("Ann completed “Brown”")
    phone.tap("Copy")
    assert phone.sees("The link is copied.")
    phone.open("/history").tap("Find")
    phone.page.get_by_label("At least").press("ControlOrMeta+v")
    expect(phone.page.get_by_label("At least")).to_have_value(f"{phone.root}/g/{game.id}/replay/5")


def test_pay_has_room_for_ordinary_names(device, client):
    names = ["Alexandrina", "Grandma Josephine", "Jean-Christophe", "Bob"]
    page = device(SMALL_PHONE).hold(client.new_game(players=names)).open("/pay").page
    is_cut = "(names) => names.map((name) => name.scrollWidth > name.clientWidth)"
    assert page.locator(".chip bdi").evaluate_all(is_cut) == [False] * 8


def test_a_phone_names_its_time_zone_to_the_server(device, client):
    phone = device(timezone_id="Asia/Tokyo").hold(client.new_game()).open()
    expect(phone.open("/actions/2").page.locator("time").first).to_contain_text("JST")
