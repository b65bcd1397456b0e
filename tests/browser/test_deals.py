"""Deals between phones, and payments read aloud."""

import pytest
from playwright.sync_api import expect

from tests.support.terms import immunity

pytestmark = pytest.mark.sweep

DEEDS = [{"square": 39, "owner": "Ann"}, {"square": 5, "owner": "Bob"}]
# This Chromium has no voice, so it is lent one that takes notes.
VOICE = """
const voices = [{ lang: "en_GB", localService: true }];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => voices,
  speak(utterance) {
    setTimeout(() => { window.said(utterance.text.trim()); utterance.onend?.(); }, 0);
  },
} });
"""


def test_three_phones_strike_a_deal_with_a_loan(device, client):
    names = ["Ann", "Bob", "Cat"]
    game = client.new_game(players=names, setup={"deeds": DEEDS}, options={"side_deals": True})
    ann, bob, cat = (device().hold(game.join(name)).open() for name in names)
    for control in ("Trade", "More parties"):
        ann.tap(control)
    ann.tap("Cat", within="details")
    ann.page.get_by_label("Boardwalk").first.select_option("Bob")
    ann.page.get_by_label("Reading Railroad").first.select_option("Cat")
    ann.tap("Add a loan")
    ann.tap("A loan to Ann")
    ann.page.get_by_label("Lent by").first.select_option("Cat")
    ann.fill("Sum lent", 300)
    ann.fill("To pay back", 330)
    ann.tap("Offer it to Bob and Cat")

    assert cat.sees("Cat lends Ann $300, for $330 back")
    cat.tap("Counter-offer")
    cat.fill("To pay back", 360)
    cat.tap("Offer it to Ann and Bob")
    assert bob.sees("for $360 back")
    expect(bob.page.locator(".offer .deed")).to_have_count(2)
    for phone in (bob, ann):
        assert game.cash == dict.fromkeys(names, 1500)
        phone.wait_for(game.state["version"])
        phone.tap("Accept")
        # Terms that are only seconds old are asked about.
        if "/confirm" in phone.page.url:
            phone.tap("Yes, accept")

    cat.tap("Side deals")
    assert cat.sees("Ann has $360 to pay back to Cat", within="#open-deals")
    assert [player["net_worth"] for player in game.state["players"]] == [1440, 1900, 1760]
    ann.tap("Side deals")
    ann.tap("Pay it back")
    expect(cat.cash_of("Cat")).to_have_text("$1,560")
    assert game.state["deals"] == []


@pytest.mark.parametrize(
    ("asked", "told"),
    [
        ({"take": {"deeds": [39]}}, "Gives $400, gets $1"),
        ({"terms": [immunity("Bob", 39)]}, "Also gives up rent"),
    ],
)
def test_accept_is_never_in_view_without_what_it_costs(device, client, asked, told):
    game = client.new_game(setup={"deeds": DEEDS}, options={"side_deals": True})
    game.do("offer_trade", "Bob", to="Ann", give={"cash": 1}, **asked)
    # It is her throw, so the dice pad leaves room for little else.
    ann = device({"width": 360, "height": 640}).hold(game.join("Ann")).open()
    ann.control("Accept").scroll_into_view_if_needed()
    expect(ann.control("Accept").get_by_text(told)).to_be_in_viewport(ratio=1)


def half_typed_trade(device, client):
    names = ["Ann", "Bob", "Cat"]
    game = client.new_game(players=names, setup={"deeds": DEEDS}, options={"side_deals": True})
    ann = device().hold(game.join("Ann")).open()
    for control in ("Trade", "Add a loan", "A loan to Bob"):
        ann.tap(control)
    ann.fill("Sum lent", 300)
    ann.fill("Cash, up to", 25)
    ann.page.get_by_label("Boardwalk").first.check()
    ann.page.get_by_label("Reading Railroad").first.check()
    return game, ann


def accept_the_offer(game, *names):
    (offer,) = game.state["offers"]
    for name in names:
        game.do("accept_trade", name, offer=offer["offer"])
    return {deed["square"]: deed["owner"] for deed in game.state["deeds"] if deed["owner"]}


def test_a_half_typed_trade_stays_when_a_party_is_added(device, client):
    game, ann = half_typed_trade(device, client)
    ann.tap("More parties")
    ann.tap("Cat", within="details")
    expect(ann.page.get_by_label("Sum lent").filter(visible=True)).to_have_value("300")
    ann.fill("Cash to Cat", 10)
    ann.tap("Offer it to Bob and Cat")
    assert accept_the_offer(game, "Bob", "Cat") == {5: "Ann", 39: "Bob"}
    assert game.cash == {"Ann": 1165, "Bob": 1825, "Cat": 1510}


def test_what_was_meant_for_the_wrong_player_goes_to_the_right_one(device, client):
    game, ann = half_typed_trade(device, client)
    ann.tap("Cat", within="main .tabs")
    ann.tap("Offer it to Cat")
    assert accept_the_offer(game, "Cat") == {5: "Bob", 39: "Cat"}
    assert game.cash == {"Ann": 1175, "Bob": 1500, "Cat": 1825}

    ann.tap("Trade")
    expect(ann.page.get_by_label("Cash, up to").first).to_have_value("")


def test_a_device_that_asks_for_it_reads_each_payment_once(device, client):
    game = client.new_game()
    game.do("transfer", **{"from": "Bob", "to": "Ann", "amount": 1})
    phone, said = device().hold(game.join("Ann")), []
    phone.context.expose_function("said", said.append)
    phone.context.add_init_script(VOICE)
    phone.open("/more").tap("This device reads")
    phone.tap("Play")
    phone.wait_for(game.do("roll", "Ann", dice=[1, 3])["version"])
    phone.page.reload()
    phone.page.locator("#mute").click()
    phone.wait_for(game.do("roll", "Bob", dice=[1, 3])["version"])
    phone.page.locator("#mute").click()
    phone.wait_for(game.do("transfer", **{"from": "Bob", "to": "Ann", "amount": 7})["version"])
    phone.page.evaluate("new Promise((done) => setTimeout(done, 50))")
    assert said == [
        "This device reads each payment aloud",
        "Ann paid the bank $200: Income Tax",
        "Bob paid Ann $7: free payment",
    ]


def test_a_browser_with_no_voice_is_not_offered_one(device, client):
    phone = device().hold(client.new_game())
    phone.context.add_init_script(VOICE.replace("en_GB", "de-DE"))
    expect(phone.open("/more").page.locator("#reading-aloud")).to_be_hidden()
