"""Screens that stay put under the hand, on old phones and poor Wi-Fi too."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP
from tests.support.mishaps import pass_on

pytestmark = pytest.mark.sweep

FAMILY = ["Mum", "Dad", "Kid"]
OLD_PHONE = """
delete AbortSignal.timeout;
delete SubmitEvent.prototype.submitter;
delete HTMLFormElement.prototype.requestSubmit;
for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}
"""


def pass_the_turn(game, screen):
    screen.wait_for(game.do("roll", "Mum", dice=[4, 6])["version"])


def test_a_half_filled_trade_shows_a_new_mortgage_and_is_not_sent_unawares(device, client):
    game = client.new_game(players=FAMILY, setup={"deeds": [{"square": 39, "owner": "Mum"}]})
    dad = device().hold(game.join("Dad")).open("/trade?to=Mum")
    dad.fill("Cash, up to", 400)
    dad.tap("Boardwalk")
    game.do("mortgage", "Mum", square=39)
    assert dad.sees("Mortgaged: Dad pays a fee of $20")
    dad.tap("Offer it to Mum")
    assert dad.sees("nothing was entered")
    dad.tap("Offer it to Mum")
    assert [offer["give"] for offer in game.state["offers"]] == [{"cash": 400}]


def test_an_open_trade_keeps_its_players_when_the_turn_passes(device, client):
    game = client.new_game(players=FAMILY)
    screen = device(LAPTOP).hold(game).open("/trade?from=board")
    pass_the_turn(game, screen)
    screen.page.reload()
    screen.page.get_by_label("Cash, up to").first.fill("100")
    screen.tap("Both agree")
    assert game.cash == {"Mum": 1400, "Dad": 1600, "Kid": 1500}


def test_an_open_payment_keeps_its_payer(device, client):
    game = client.new_game(players=FAMILY)
    screen = device(LAPTOP).hold(game).open("/pay?from=board")
    pass_the_turn(game, screen)
    expect(screen.page.locator('[name="from:text"]:checked')).to_have_value("Mum")


def test_open_deeds_stay_their_owners(device, client):
    game = client.new_game(players=FAMILY, setup={"deeds": [{"square": 39, "owner": "Mum"}]})
    screen = device(LAPTOP).hold(game).open("/deeds?from=board")
    pass_the_turn(game, screen)
    assert screen.sees("Mum", "#deeds > .aside")
    screen.tap("Dark blue")
    screen.tap("Mortgage")
    assert screen.sees("Lift")


def test_a_trade_with_somebody_who_has_left_is_closed_and_not_handed_on(device, client):
    game = client.new_game(players=FAMILY)
    screen = device(LAPTOP).hold(game).open("/trade?from=board")
    game.do("resign", "Dad")
    screen.page.wait_for_url("**/board")


def test_with_just_the_bank_the_chosen_player_stays_chosen_until_another_is_tapped(device, client):
    game = client.new_game(players=FAMILY, mode="bank")
    screen = device(LAPTOP).hold(game).open("/board")
    screen.tap("Kid", "#players")
    screen.tap("History", "#dock")
    screen.tap("Pay", "#dock")
    screen.tap("Bank", "fieldset:nth-of-type(2)")
    screen.fill("Sum", 30)
    screen.tap("Pay", "main")
    screen.tap("Baltic Avenue", "#step")
    screen.press(screen.page.get_by_label("Salary for Dad"))
    screen.tap("Boardwalk", "#step")
    assert game.cash == {"Mum": 1500, "Dad": 1300, "Kid": 1410}


def test_buttons_that_somebody_elses_offer_moves_ignore_taps_for_a_moment(device, client):
    game = client.new_game(players=FAMILY, mode="bank")
    phone = device(settling=True).hold(game.join("Kid")).open()
    phone.page.evaluate("window.setTimeout = () => 0")
    offer = game.do("offer_trade", "Mum", to="Dad", give={"cash": 1}, take={"cash": 2})
    phone.wait_for(offer["version"])
    expect(phone.page.locator("#step")).to_have_css("pointer-events", "none")


def test_a_tab_takes_a_tap_while_somebody_else_throws(device, client):
    game = client.new_game(players=FAMILY)
    phone = device(settling=True).hold(game.join("Kid")).open()
    phone.page.evaluate("window.setTimeout = () => 0")
    phone.control("Pay", "#dock").hover()
    phone.page.mouse.down()
    pass_the_turn(game, phone)
    phone.page.mouse.up()
    phone.page.wait_for_url("**/pay?*")
    expect(phone.page.locator('main [name="opened"]')).to_have_value(str(game.state["version"]))


def test_the_tabs_of_a_player_who_leaves_and_comes_back_follow_the_game(device, client):
    game = client.new_game(players=FAMILY)
    phone = device().hold(game.join("Kid")).open()
    game.do("resign", "Kid")
    expect(phone.control("Pay", "#dock")).to_have_count(0)
    game.do("undo")
    expect(phone.control("Pay", "#dock")).to_have_count(1)


def test_a_rivals_bid_leaves_the_cursor_in_ones_own(device, client):
    game = client.new_game()
    game.do("roll", "Ann", dice=[1, 2])
    game.do("decline", "Ann")
    phone = device().hold(game.join("Ann")).open()
    phone.page.get_by_label("Your bid").click()
    game.do("bid", "Bob", amount=10)
    assert phone.sees("Bob bids $10")
    phone.page.keyboard.type("25\n")
    assert phone.sees("Ann bids $25")
    expect(phone.page.get_by_label("Your bid")).to_have_value("")


def test_somebody_elses_business_leaves_the_speed_die_as_it_was_chosen(device, client):
    setup = {"players": [{"name": "Ann", "passed_go": True}]}
    game = client.new_game(options={"speed_die": True}, setup=setup)
    game.join("Ann")
    banker = device().hold(game).open()
    banker.tap("Enter it for Ann")
    banker.tap("Bus")
    banker.wait_for(game.do("transfer", **{"from": "Bob", "to": "bank", "amount": 1})["version"])
    banker.throw(1, 2)
    assert game.state["awaiting"]["what"] == "move"


@pytest.fixture
def claimable(client):
    setup = {"deeds": [{"square": 3, "owner": "Bob"}]}
    return client.new_game(options={"rent_must_be_claimed": True}, setup=setup)


def test_the_pack_up_sheet_follows_the_game_and_lists_open_claims(device, claimable):
    sheet = device().hold(claimable).open("/paper")
    claimable.do("roll", "Ann", dice=[1, 2])
    assert sheet.sees("Bob may still claim $4 from Ann, for Baltic Avenue")
    sheet.context.set_offline(True)
    assert sheet.sees("This screen is behind")


def test_the_bankers_phone_claims_rent_for_a_player_who_has_a_phone(device, claimable):
    claimable.join("Bob")
    claimable.do("roll", "Ann", dice=[1, 2])
    banker = device().hold(claimable).open()
    banker.tap("Claim rent for Bob")
    banker.tap("Bob claims the rent")
    assert claimable.cash["Bob"] == 1504


def test_an_old_phone_with_no_storage_plays_and_follows_the_game(device, client):
    game = client.new_game()
    phone = device().hold(game.join("Ann"))
    phone.page.add_init_script(OLD_PHONE)
    phone.open().throw(4, 6)
    phone.press(phone.page.get_by_label("Mute"))
    phone.wait_for(game.do("roll", "Bob", dice=[4, 6])["version"])
    phone.context.set_offline(True)
    assert phone.sees("This screen is behind")


def test_a_tap_that_is_sent_again_when_the_wifi_returns_is_named(device, client):
    game = client.new_game(mode="bank")
    phone = device().hold(game.join("Ann")).open()
    phone.context.set_offline(True)
    phone.control("Salary").click()
    assert phone.sees("Finding out whether that went through", "#notice")
    phone.context.set_offline(False)
    assert phone.sees("That went through, once. The bank paid Ann $200", "#notice")


@pytest.mark.parametrize("arrives", [True, False])
def test_after_a_long_silence_the_page_says_whether_the_payment_went_through(
    device, client, arrives
):
    game = client.new_game()
    phone = device().hold(game.join("Ann"))
    phone.page.clock.install()
    phone.open("/pay").tap("Bob")
    phone.fill("Sum", 50)

    def lose(route):
        if arrives and route.request.method == "POST":
            pass_on(client, route.request)
        route.abort()

    phone.page.route("**/g/**", lose)
    for _ in range(2):
        phone.control("Pay", "main").click()
        assert phone.sees("Finding out whether that went through", "#notice")
        phone.page.clock.fast_forward(13_000)
        phone.page.locator("body:not(.sending)").wait_for()
    phone.page.unroute("**/g/**")
    if arrives:
        assert phone.sees("That went through, once. Ann paid Bob $50", "#notice")
    else:
        assert phone.sees("That did not go through", "#notice")
        assert game.cash["Ann"] == 1500
        phone.tap("Pay", "main")
    expect(phone.cash_of("Ann")).to_have_text("$1,450")
    assert game.state["version"] == 3
