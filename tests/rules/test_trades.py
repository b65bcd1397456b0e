import pytest

from domain.play.situation import outdated
from tests.support.table import (
    BALTIC,
    BOARDWALK,
    BROWNS,
    JAIL,
    MEDITERRANEAN,
    READING,
    THREE,
    Table,
    has,
    owns,
    refused,
)


def test_two_players_trade_any_mix_once_both_agree():
    table = Table(ann=owns(BALTIC, READING) + has(release_cards=1), bob=owns(BOARDWALK))
    offer = table.ann.offers(
        "Bob",
        give={"cash": 100, "deeds": [BALTIC, READING], "release_cards": 1},
        take={"cash": 30, "deeds": [BOARDWALK]},
    )
    assert (table.cash, table.ann.deeds) == ([1500, 1500], [BALTIC, READING])
    table.bob.accepts(offer)
    assert (table.ann.deeds, table.bob.deeds) == ([BOARDWALK], [BALTIC, READING])
    assert (table.cash, table.ann.release_cards, table.bob.release_cards) == ([1430, 1570], 0, 1)


def test_an_offer_holds_nobody_up_and_outlasts_a_throw():
    table = Table()
    offer = table.ann.offers("Bob", give={"cash": 10})
    table.ann.lands_on(JAIL)
    table.bob.accepts(offer)
    assert table.cash == [1490, 1510]


def test_only_the_player_asked_accepts():
    table = Table(players=THREE)
    offer = table.ann.offers("Bob", take={"cash": 10})
    for answer in (table.ann.accepts, table.cat.accepts, table.cat.rejects):
        with refused("offer_for_another"):
            answer(offer)


@pytest.mark.parametrize(
    ("who", "answer"), [("Bob", "accept_trade"), ("Bob", "reject_trade"), ("Ann", "reject_trade")]
)
def test_an_accepted_rejected_or_withdrawn_offer_is_closed(who, answer):
    table = Table()
    offer = table.ann.offers("Bob", give={"cash": 10})
    table.seat(who).does(answer, offer=offer)
    with refused("offer_not_open"):
        table.bob.accepts(offer)


def test_an_answer_must_name_an_offer():
    table = Table()
    with refused("offer_not_open"):
        table.bob.accepts(2)
    with refused("unknown_action"):
        table.bob.accepts(3)


def test_a_new_offer_replaces_only_its_makers_last_to_the_same_player():
    table = Table(players=THREE)
    old = table.ann.offers("Bob", give={"cash": 1})
    to_cat = table.ann.offers("Cat", give={"cash": 20})
    from_bob = table.bob.offers("Ann", give={"cash": 300})
    new = table.ann.offers("Bob", give={"cash": 4})
    with refused("offer_not_open"):
        table.bob.accepts(old)
    table.cat.accepts(to_cat)
    table.ann.accepts(from_bob)
    table.bob.accepts(new)
    assert table.cash == [1776, 1204, 1520]


@pytest.mark.parametrize("side", ["give", "take"])
@pytest.mark.parametrize(
    ("goods", "code"),
    [
        ({"cash": 1501}, "not_enough_cash"),
        ({"deeds": [BOARDWALK]}, "not_owner"),
        ({"release_cards": 1}, "not_enough_release_cards"),
    ],
)
def test_each_must_have_what_they_give(side, goods, code):
    with refused(code):
        Table().ann.offers("Bob", **{side: goods})


def test_cash_received_in_a_trade_does_not_count_towards_cash_given():
    with refused("not_enough_cash"):
        Table(ann=has(cash=10)).ann.offers("Bob", give={"cash": 50}, take={"cash": 100})


def test_a_streets_group_must_be_free_of_buildings():
    table = Table(ann=owns(BALTIC) + owns(MEDITERRANEAN, buildings=1))
    with refused("sell_buildings_first"):
        table.ann.offers("Bob", give={"deeds": [BALTIC]})


@pytest.mark.parametrize(
    ("meanwhile", "code"),
    [
        (lambda table: table.ann.builds(MEDITERRANEAN), "sell_buildings_first"),
        (lambda table: table.ann.trades("Cat", give={"deeds": [BALTIC]}), "not_owner"),
        (lambda table: table.bob.transfers("Bob", "bank", 1), "not_enough_cash"),
        (lambda table: table.ann.mortgages(BALTIC), "mortgaged_not_traded"),
    ],
)
def test_an_offer_is_checked_again_when_it_is_accepted(meanwhile, code):
    table = Table(players=THREE, ann=owns(*BROWNS), trade_mortgaged=False)
    offer = table.ann.offers("Bob", give={"deeds": [BALTIC]}, take={"cash": 1500})
    meanwhile(table)
    with refused(code):
        table.bob.accepts(offer)


CHANGES = {
    "the taker mortgages": lambda table: table.bob.mortgages(BOARDWALK),
    "the maker mortgages": lambda table: table.ann.mortgages(BALTIC),
    "the maker lifts": lambda table: table.ann.lifts(READING),
    "the banker amends": lambda table: table.banker.does("amend_deed", square=READING, price=900),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_an_offer_whose_deed_has_changed_is_outdated_though_the_rules_still_take_it(change):
    table = Table(ann=owns(BALTIC) + owns(READING, mortgaged=True), bob=owns(BOARDWALK))
    terms = {"give": {"cash": 400, "deeds": [BALTIC, READING]}, "take": {"deeds": [BOARDWALK]}}
    offer = table.ann.offers("Bob", **terms)
    change(table)
    assert outdated(table.timeline, table.game, offer)
    table.bob.accepts(offer)
    assert table.ann.deeds == [BOARDWALK]


def test_an_offer_holds_once_its_deed_is_as_it_was_whatever_became_of_others():
    table = Table(bob=owns(BALTIC, BOARDWALK))
    offer = table.ann.offers("Bob", give={"cash": 400}, take={"deeds": [BOARDWALK]})
    table.bob.mortgages(BALTIC)
    table.bob.mortgages(BOARDWALK)
    table.bob.lifts(BOARDWALK)
    assert not outdated(table.timeline, table.game, offer)
    table.bob.accepts(offer)
    assert (table.ann.cash, table.ann.deeds) == (1100, [BOARDWALK])


@pytest.mark.parametrize("switches", [{"rules": "bulgarian"}, {"trade_mortgaged": False}])
def test_a_mortgaged_deed_is_not_traded_where_the_switch_is_off(switches):
    table = Table(bob=owns(BALTIC, mortgaged=True) + owns(MEDITERRANEAN), **switches)
    with refused("mortgaged_not_traded"):
        table.ann.offers("Bob", take={"deeds": [BALTIC]})
    table.ann.trades("Bob", take={"deeds": [MEDITERRANEAN]})


@pytest.mark.parametrize(
    "switches", [{}, {"rules": "superpoly"}, {"rules": "bulgarian", "trade_mortgaged": True}]
)
def test_elsewhere_a_mortgaged_deed_is_traded(switches):
    table = Table(bob=owns(BALTIC, mortgaged=True), **switches)
    table.ann.trades("Bob", take={"deeds": [BALTIC]})
    assert (table.ann.deeds, table.ann.cash) == ([BALTIC], 1497)


def test_the_cash_of_a_trade_can_pay_its_fee():
    table = Table(ann=owns(READING, mortgaged=True), bob=has(cash=0))
    table.ann.trades("Bob", give={"deeds": [READING], "cash": 10})
    assert (table.bob.cash, table.debts) == (0, [])


def test_a_trade_needs_two_players_and_something_to_trade():
    table = Table(ann=owns(BALTIC))
    with refused("trading_with_oneself"):
        table.ann.offers("ann", give={"cash": 1})
    with refused("unknown_player"):
        table.ann.offers("bank", give={"deeds": [BALTIC]})
    with refused("empty_trade"):
        table.ann.offers("Bob", give={"cash": 0})
    with refused("repeated_square"):
        table.ann.offers("Bob", give={"deeds": [BALTIC, BALTIC]})


def test_the_banker_enters_an_agreed_trade_in_one_go_under_the_same_checks():
    table = Table(ann=owns(BALTIC))
    terms = {"player": "Ann", "to": "Bob", "give": {"deeds": [BALTIC]}}
    with refused("not_enough_cash"):
        table.banker.does("trade", **terms, take={"cash": 1501})
    table.banker.does("trade", **terms, take={"cash": 90})
    assert (table.bob.deeds, table.cash) == ([BALTIC], [1590, 1410])


def test_a_trade_closes_every_offer_of_the_same_terms_and_no_other():
    table = Table(players=("Ann", "Bob", "Cat"))
    offer = table.ann.offers("Bob", give={"cash": 100}, take={"cash": 1})
    mirrored = table.bob.offers("Ann", give={"cash": 1}, take={"cash": 100})
    other = table.ann.offers("Cat", give={"cash": 100}, take={"cash": 1})
    table.banker.does("trade", player="Bob", to="Ann", give={"cash": 1}, take={"cash": 100})
    with refused("offer_not_open"):
        table.bob.accepts(offer)
    with refused("offer_not_open"):
        table.ann.accepts(mirrored)
    table.cat.accepts(other)
    assert table.cash == [1302, 1599, 1599]
