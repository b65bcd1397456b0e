"""Screens that follow the game, and taps that count once."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP
from tests.support.client import HOST_KEY

GIFT = {"from": "Ann", "to": "Bob", "amount": 50}


@pytest.fixture
def game(client):
    return client.new_game(setup={"deeds": [{"square": 39, "owner": "Bob"}]})


def deaf(phone, game):
    """Its stream fails and its timers stand still, so its screen falls behind."""
    phone.page.route("**/stream", lambda route: route.abort())
    phone.page.clock.install(time=0)
    phone.page.clock.pause_at(1)
    phone.hold(game).open()
    # Only until the new page takes taps.
    phone.page.clock.run_for(350)
    return phone


def test_a_double_tap_does_not_throw_for_the_next_player(device, game):
    tablet = device(settling=True).hold(game).open()
    tablet.page.locator("body:not(.arriving)").wait_for()
    # The clock stands still, so the second tap is as quick as a finger's.
    tablet.page.clock.install(time=0)
    tablet.page.clock.pause_at(1)
    box = tablet.page.locator('[data-dice="46"]').bounding_box()
    place = (box["x"] + 10, box["y"] + 10)
    tablet.page.mouse.dblclick(*place)
    assert tablet.sees("Bob to throw", "#step")
    tablet.page.locator("body:not(.sending)").wait_for()
    tablet.page.mouse.click(*place)
    tablet.page.clock.run_for(1000)
    tablet.throw(1, 2)
    assert game.state["awaiting"] == {"what": "buy", "player": "Bob", "square": 3}


def test_a_tap_whose_answer_was_lost_is_sent_again_and_counts_once(device, client):
    game, sent = client.new_game(mode="bank"), []
    tablet = device().hold(game).open()

    def lose_the_first_answer(route):
        sent.append(route.request)
        if len(sent) > 1:
            return route.continue_()
        kept = {"content-type": route.request.headers["content-type"]}
        headers = kept | {"Cookie": f"boardbank={game.token}"}
        client.post(f"/g/{game.id}/act", route.request.post_data_buffer, None, headers).expect(303)
        return route.abort()

    tablet.page.route("**/act", lose_the_first_answer)
    tablet.press(tablet.page.get_by_label("Salary for Ann"))
    assert (len(sent), game.cash["Ann"]) == (2, 1700)


def test_a_tap_on_a_stale_screen_is_refused_and_the_screen_catches_up(device, game):
    tablet = deaf(device(), game)
    game.do("roll", "Ann", dice=[5, 5])
    tablet.throw(1, 2)
    assert tablet.sees("The game had moved on", "#notice")
    assert tablet.sees("Standing on Jail")
    assert game.state["version"] == 3


def test_somebody_elses_business_does_not_spoil_a_throw(device, game):
    tablet = deaf(device(), game)
    game.do("mortgage", "Bob", square=39)
    tablet.throw(1, 2)
    assert game.state["awaiting"]["what"] == "buy"


def test_a_payment_that_another_device_just_made_asks_first(device, game):
    phone = device().hold(game.join("Ann")).open("/pay")
    game.do("transfer", **GIFT)
    phone.wait_for(3)
    phone.tap("Bob")
    phone.fill("Sum", 50)
    phone.tap("Pay", "main")
    assert phone.sees("Another device has just entered this")
    assert game.cash["Ann"] == 1450
    phone.tap("Yes, once more")
    expect(phone.cash_of("Ann")).to_have_text("$1,400")


def test_a_half_filled_form_survives_news_and_refusals(device, game):
    phone = device().hold(game.join("Ann")).open("/trade")
    phone.page.get_by_label("Cash, up to").first.fill("9000")
    phone.tap("Boardwalk")
    game.do("transfer", **GIFT)
    phone.wait_for(3)
    phone.tap("Offer it to Bob")
    assert phone.sees("That takes $9,000, and Ann has $1,450", "#terms")
    expect(phone.page.get_by_label("Boardwalk")).to_be_checked()


def test_a_phone_that_lost_wifi_says_so_and_catches_up(device, game):
    phone = device().hold(game.join("Bob")).open()
    phone.context.set_offline(True)
    assert phone.sees("This screen is behind")
    game.do("transfer", **GIFT)
    phone.context.set_offline(False)
    expect(phone.cash_of("Bob")).to_have_text("$1,550")
    expect(phone.page.locator("#behind")).to_be_hidden()
    expect(phone.page.locator("#announcer")).to_contain_text("Ann paid Bob $50")


def test_money_in_and_out_sound_different_until_muted(device, game):
    phone = device().hold(game.join("Bob"))
    phone.page.add_init_script(
        "window.notes = [];"
        "OscillatorNode.prototype.start = function () { notes.push(this.frequency.value) };"
        "OscillatorNode.prototype.stop = () => {};"
    )
    phone.open().page.locator("h1").click()
    phone.wait_for(game.do("transfer", **GIFT)["version"])
    phone.wait_for(game.do("transfer", **GIFT | {"from": "Bob", "to": "Ann"})["version"])
    phone.press(phone.page.get_by_label("Mute"))
    phone.wait_for(game.do("transfer", **GIFT)["version"])
    first, second, third, fourth = phone.page.evaluate("notes")
    assert first < second
    assert third > fourth


@pytest.mark.sweep
def test_a_seat_moves_to_a_new_phone_and_the_old_one_is_shut_out(device, game):
    old = device().hold(game.join("Ann")).open()
    new, banker = device(), device().hold(game).open("/seats")
    new.page.goto(f"/j/{game.join_code}")
    expect(new.control("Ann")).to_contain_text("ask for this seat")
    banker.tap("Move to a new phone")
    banker.tap("Yes, move the seat")
    link = banker.page.get_by_label("Or send this link").input_value()
    new.page.goto(link)
    new.tap("Play as Ann on this device")
    new.throw(1, 2)
    assert old.sees("Your seat was moved to another phone")
    assert banker.sees("The new phone now has Ann's seat")
    old.page.goto(link)
    assert old.sees("already been used")


def test_the_hosts_link_recovers_a_game(device, own_server):
    game = own_server.client.new_game(players=["Xenia", "Yuri"])
    laptop = device(LAPTOP, own_server)
    laptop.page.goto(f"/host?key={HOST_KEY}")
    assert HOST_KEY not in laptop.page.url
    laptop.tap("Open as banker")
    assert laptop.sees("Xenia to throw", "#step")
    laptop.page.keyboard.type("12")
    laptop.wait_for(3)
    assert game.state["players"][0]["position"] == 3


def test_a_game_can_be_played_with_scripts_off(device, game):
    phone = device(java_script_enabled=False).hold(game).open()
    phone.page.locator('[data-dice="12"]').click()
    phone.page.get_by_role("button", name="Buy").click()
    expect(phone.cash_of("Ann")).to_have_text("$1,440")


def test_language_and_appearance_follow_the_browser_until_chosen(device):
    phone = device(locale="ca-ES", color_scheme="dark")
    phone.page.goto("/")
    expect(phone.page.locator("html")).to_have_attribute("lang", "ca")
    expect(phone.page.locator("html")).to_have_css("color-scheme", "dark")
    phone.tap("English")
    phone.tap("Light")
    expect(phone.page.locator("html")).to_have_attribute("lang", "en")
    expect(phone.page.locator("html")).to_have_css("color-scheme", "light")
