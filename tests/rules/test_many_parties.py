"""Trades among three or more, and counter-offers."""

import pytest

from projections.appraisal import appraise
from tests.support.table import (
    BALTIC,
    BOARDWALK,
    BROWNS,
    FOUR,
    MEDITERRANEAN,
    PARK_PLACE,
    READING,
    Table,
    has,
    jailed,
    owns,
    refused,
)
from tests.support.terms import immunity, leg, loan

ROUND = {
    "give": {"deeds": [BALTIC]},
    "others": ["Cat"],
    "legs": [leg("Bob", "Cat", deeds=[READING]), leg("cat", "ann", cash=100)],
}


def three(**more):
    openings = {"ann": owns(BALTIC), "bob": owns(READING, mortgaged=True), "cat": has()}
    return Table(players=FOUR, **openings | more)


def test_nothing_moves_until_the_last_party_accepts():
    table = three()
    offer = table.ann.offers("Bob", **ROUND)
    table.cat.accepts(offer)
    assert (table.cash, table.state["offers"][0]["accepted"]) == ([1500] * 4, ["Cat"])
    with refused("already_accepted"):
        table.cat.accepts(offer)
    for outsider in (table.ann, table.dan):
        with refused("offer_for_another"):
            outsider.accepts(offer)
    table.bob.accepts(offer)
    assert (table.bob.deeds, table.cat.deeds) == ([BALTIC], [READING])
    assert (table.cash, table.state["offers"]) == ([1600, 1500, 1390, 1500], [])


def test_it_is_checked_whole_at_each_acceptance():
    table = three()
    offer = table.ann.offers("Bob", **ROUND)
    table.cat.accepts(offer)
    table.cat.transfers("Cat", "bank", 1450)
    with refused("not_enough_cash"):
        table.bob.accepts(offer)
    assert (table.ann.deeds, table.bob.deeds) == ([BALTIC], [READING])


@pytest.mark.parametrize("way_out", ["rejects", "resigns"])
def test_any_party_can_end_it_even_after_accepting(way_out):
    table = three()
    offer = table.ann.offers("Bob", **ROUND)
    table.cat.accepts(offer)
    table.cat.rejects(offer) if way_out == "rejects" else table.cat.resigns()
    with refused("offer_not_open"):
        table.bob.accepts(offer)


@pytest.mark.parametrize(
    ("code", "trade"),
    [
        ("not_a_party", ROUND | {"others": []}),
        ("idle_party", ROUND | {"others": ["Cat", "Dan"]}),
        ("repeated_party", ROUND | {"others": ["Cat", "bob"]}),
        ("repeated_leg", ROUND | {"legs": [*ROUND["legs"], leg("Ann", "Bob", cash=1)]}),
        ("repeated_square", ROUND | {"legs": [leg("Ann", "Cat", deeds=[BALTIC])]}),
        ("not_owner", ROUND | {"legs": [leg("Cat", "Ann", deeds=[READING])]}),
        ("trading_with_oneself", ROUND | {"legs": [leg("Cat", "Cat", cash=1)]}),
        ("not_enough_cash", ROUND | {"legs": [leg("Cat", to, cash=800) for to in ("Ann", "Bob")]}),
    ],
)
def test_one_that_makes_no_sense_is_refused_with_its_cause(code, trade):
    with refused(code):
        three().ann.offers("Bob", **trade)


def test_a_prisoner_who_may_not_deal_is_no_third_party():
    with refused("prisoner_cannot_deal"):
        three(jailed_can_deal=False, cat=jailed()).ann.offers("Bob", **ROUND)


@pytest.mark.parametrize("creditor", ["Cat", "Dan"])
def test_a_debtor_gives_a_deed_away_only_with_the_creditor_at_the_table(creditor):
    table = three()
    table.banker.transfers("Ann", creditor, 5000)
    if creditor == "Cat":
        assert table.ann.offers("Bob", **ROUND)
    else:
        with refused("cheats_creditor"):
            table.ann.offers("Bob", **ROUND)


def test_a_counter_offer_closes_the_one_that_it_answers():
    table = three()
    offer = table.bob.offers("Ann", give={"cash": 1}, take={"deeds": [BALTIC]})
    with refused("offer_for_another"):
        table.cat.offers("Bob", give={"cash": 1}, counters=offer)
    with refused("not_enough_cash"):
        table.ann.offers("Bob", take={"cash": 9000}, counters=offer)
    answer = table.ann.offers("Bob", give={"deeds": [BALTIC]}, take={"cash": 90}, counters=offer)
    assert [each["offer"] for each in table.state["offers"]] == [answer]
    with refused("offer_not_open"):
        table.ann.offers("Bob", take={"cash": 5}, counters=offer)
    table.bob.accepts(answer)
    assert table.ann.cash == 1590


def test_an_appraisal_has_prices_fees_and_the_groups_made_and_broken():
    table = Table(
        side_deals=True,
        ann=owns(*BROWNS) + owns(PARK_PLACE),
        bob=owns(BOARDWALK, mortgaged=True),
    )
    terms = [loan(amount=100, repay=130), immunity("Bob", BOARDWALK)]
    table.ann.offers("Bob", give={"deeds": [BALTIC]}, take={"deeds": [BOARDWALK]}, terms=terms)
    ann, bob = (appraise(table.game, table.game.offers[0], name) for name in ("Ann", "Bob"))
    assert (ann.gives, ann.gets) == (60 + 100 + 20, 200 + 130)
    assert (bob.gives, bob.gets, bob.is_lopsided) == (200 + 130, 60 + 100, True)
    assert [deed.square for deed in ann.completed + ann.broken] == [PARK_PLACE, MEDITERRANEAN]
    assert (bob.completed, bob.broken, len(bob.terms)) == ([], [], 2)
