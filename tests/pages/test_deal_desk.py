"""The trade form, and what an offer shows, with no scripts."""

import pytest

from tests.support.phone import Phone
from tests.support.terms import immunity, leg, loan, share

DEEDS = [
    *({"square": square, "owner": "Ann"} for square in (1, 3, 6)),
    *({"square": square, "owner": "Bob"} for square in (8, 9)),
    {"square": 5, "owner": "Cat", "mortgaged": True},
]


@pytest.fixture
def game(client):
    players = ["Ann", "Bob", "Cat"]
    return client.new_game(players=players, setup={"deeds": DEEDS}, options={"side_deals": True})


@pytest.fixture
def ann(client, game):
    return Phone(client, game.join("Ann").token)


def test_a_dollar_for_a_deed_is_shown_for_what_it_is(game, ann):
    game.do("offer_trade", "Bob", to="Ann", give={"cash": 1}, take={"deeds": [3, 6]})
    page = ann.read(f"/g/{game.id}")
    assert page.count('<article class="deed') == 2
    assert "This completes “Light blue” for Bob." in page
    assert "This breaks up “Brown”, of which Ann has all." in page
    assert "Ann gives $160 and gets $1." in page.split('class="lopsided"')[1][:99]
    assert "primary" not in page.split('id="offers"')[1].split('id="claims"')[0]


def test_a_fair_offer_has_the_green_button(game, ann):
    game.do("offer_trade", "Bob", to="Ann", give={"cash": 80}, take={"deeds": [6]})
    offer = ann.read(f"/g/{game.id}").split('id="offers"')[1].split('id="claims"')[0]
    assert "Gives $100, gets $80" in offer.split("primary")[1].split("</button>")[0]


def test_a_counter_offer_begins_as_the_whole_offer(game, ann):
    legs = [leg("Ann", "Cat", cash=5, deeds=[1, 3]), leg("Cat", "Bob", deeds=[5])]
    terms = [loan("Cat", "Bob", laps=2), immunity("Ann", 8, 9), share("Cat", 6, percent=30)]
    sides = {"to": "Cat", "give": {"cash": 9}, "others": ["Ann"], "legs": legs, "terms": terms}
    number = game.do("offer_trade", "Bob", **sides)["version"]
    ann.tap(f"/g/{game.id}/trade?to=Bob&with=Cat&counters={number}", "Offer it to Bob and Cat")
    [answer] = game.state["offers"]
    assert (answer["player"], answer["terms"]) == ("Ann", terms)
    assert answer["legs"] == [legs[0], leg("Bob", "Cat", cash=9), legs[1]]


def test_a_counter_to_an_offer_that_has_gone_is_an_offer_like_any_other(game, ann):
    number = game.do("offer_trade", "Bob", to="Ann", give={"cash": 1}, take={"deeds": [6]})[
        "version"
    ]
    game.do("reject_trade", "Bob", offer=number)
    typed = {"take.cash:number": "150"}
    ann.tap(f"/g/{game.id}/trade?to=Bob&counters={number}", "Offer it to Bob", typed)
    [answer] = game.state["offers"]
    assert (answer["give"], answer["take"]) == ({"deeds": [6]}, {"cash": 150})


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ({"terms[1].repay:number": "50"}, "Say how much Bob borrows"),
        ({"terms[2].landings:number": "2"}, "Tick the deeds that Ann"),
        ({"terms[4].squares:numbers": "8"}, "how many per cent of the rent Ann gets"),
        ({"terms[2].squares:numbers": "1"}, "Ann would own Mediterranean Avenue"),
        (
            {"terms[4].squares:numbers": "8", "terms[4].percent:number": "150%"},
            "A share of rent is",
        ),
        ({"terms[1].amount:number": "5", "terms[1].laps:number": "0"}, "A loan falls due after"),
        ({}, "Put some cash"),
    ],
)
def test_a_term_that_is_half_filled_in_is_refused_and_not_dropped(game, ann, typed, told):
    form = ann.form(f"/g/{game.id}/trade?to=Bob", "Offer it to Bob")
    assert told in ann.post(form.action, form.fields | typed).text
    assert game.state["offers"] == []


def test_open_deals_are_on_the_screens_and_packing_up_pauses(client, game, ann):
    game.do("trade", "Ann", to="Bob", terms=[loan(laps=2), immunity("Bob", 1)])
    banker = Phone(client, game.token)
    sheet = banker.read(banker.tap(f"/g/{game.id}/more", "Pack up"))
    for page in (ann.read(f"/g/{game.id}"), sheet):
        assert "Bob has $250 to pay back to Ann, due after 2 more salaries for Bob." in page
        assert "Bob lands free on Mediterranean Avenue, for good." in page
    assert game.state["paused"]


def test_a_right_over_ones_deeds_is_told_in_ones_own_box_and_gets_no_green_button(game, ann):
    sides = {"give": {"cash": 100}, "take": {"deeds": [6]}}
    game.do("offer_trade", "Bob", to="Ann", terms=[share("Bob", 1, percent=100)], **sides)
    offer = ann.read(f"/g/{game.id}").split('id="offers"')[1].split('id="claims"')[0]
    own_box = offer.split('class="appraisal')[-1]
    assert "at Ann's cost: Bob gets 100% of the rent of Mediterranean Avenue" in own_box
    assert "primary" not in offer


@pytest.mark.parametrize(("cash", "is_asked_about"), [("1", True), ("90", False)])
def test_a_table_without_phones_sees_a_lopsided_trade_first(client, game, cash, is_asked_about):
    banker, typed = Phone(client, game.token), {"give.cash:number": cash, "take.deeds:numbers": "6"}
    page = banker.tap(f"/g/{game.id}/trade?player=Bob&to=Ann", "Both agree: trade now", typed)
    if is_asked_about:
        assert "Ann gives $100 and gets $1." in banker.read(page)
        assert game.cash["Ann"] == 1500
        banker.tap(page, "Yes, enter this")
    assert game.cash["Ann"] == 1500 + int(cash)


@pytest.mark.parametrize(
    ("answer", "open_deals"),
    [("Pay the loan back instead −$250", 0), ("It is another payment: enter it", 1)],
)
def test_a_payment_to_ones_lender_leads_to_a_question(game, ann, answer, open_deals):
    game.do("trade", "Bob", to="Ann", terms=[loan("Bob", "Ann")])
    question = ann.tap(f"/g/{game.id}/pay", "Pay", {"to:text": "Bob", "amount:number": "250"})
    assert game.cash["Ann"] == 1700
    ann.tap(question, answer)
    assert (game.cash["Ann"], len(game.state["deals"])) == (1450, open_deals)


def test_an_offer_names_the_rights_that_it_would_end_for_an_outsider(game, ann):
    game.do("trade", "Cat", to="Ann", give={"cash": 50}, terms=[immunity("Cat", 6)])
    game.do("offer_trade", "Bob", to="Ann", give={"cash": 80}, take={"deeds": [3]})
    assert "This ends for any deed" not in ann.read(f"/g/{game.id}")
    game.do("offer_trade", "Bob", to="Ann", give={"cash": 80}, take={"deeds": [6]})
    assert ann.read(f"/g/{game.id}").count("This ends for any deed that changes hands: Cat") == 1


def test_the_report_says_why_a_defaulted_loan_brought_nothing(game, ann):
    game.do("trade", "Ann", to="Bob", terms=[loan("Ann", "Bob")])
    assert "what a bankrupt handed over" not in ann.read(f"/g/{game.id}/report")
    game.do("resign", "Bob")
    assert "what a bankrupt handed over" in ann.read(f"/g/{game.id}/report")
