"""A debtor cannot cheat a creditor, and rent that can still be claimed counts as owed."""

import pytest

from domain.limits import MAX_DEBTS
from tests.support.invariants import check_offered_moves
from tests.support.table import (
    BALTIC,
    BOARDWALK,
    BROWNS,
    DARK_BLUES,
    HOTEL,
    INCOME_TAX,
    NEW_YORK,
    ORANGES,
    READING,
    ST_JAMES,
    THREE,
    Table,
    has,
    near,
    owns,
    refused,
)

ALL_ORANGES = {"deeds": list(ORANGES)}


def owing_2000(ann, cat=None, **switches):
    """Ann has landed on Bob's hotel. The oranges raise 280."""
    hotels = owns(*DARK_BLUES, buildings=HOTEL)
    table = Table(ann=near(BOARDWALK) + ann, bob=hotels, cat=cat or has(cash=5000), **switches)
    table.ann.lands_on(BOARDWALK)
    return table


def claimable_2000(ann, **switches):
    return owing_2000(ann, rent_must_be_claimed=True, **switches)


def test_a_debtors_trade_must_leave_them_able_to_raise_all_that_they_owe():
    table = owing_2000(has(cash=10) + owns(*ORANGES))
    with refused("cheats_creditor"):
        table.ann.offers("Cat", give=ALL_ORANGES, take={"cash": 1989})
    with refused("cheats_creditor"):
        table.cat.offers("Ann", give={"cash": 1989}, take=ALL_ORANGES)
    table.ann.trades("Cat", give=ALL_ORANGES, take={"cash": 1990})
    assert (table.debts, table.ann.cash) == ([], 0)


def test_what_a_debtor_keeps_and_receives_counts_and_so_do_the_fees():
    cat = has(cash=5000) + owns(BALTIC) + owns(READING, mortgaged=True)
    table = owing_2000(has(cash=10) + owns(*ORANGES), cat)
    # She keeps mortgages of 180, gains one of 30, and owes a fee of 10.
    terms = {"give": {"deeds": [NEW_YORK]}, "take": {"deeds": [BALTIC, READING], "cash": 1789}}
    with refused("cheats_creditor"):
        table.ann.offers("Cat", **terms)
    terms["take"]["cash"] += 1
    table.ann.trades("Cat", **terms)
    assert table.debts == [("Ann", "Bob", 2000), ("Ann", "bank", 10)]


def test_an_offer_made_before_the_debt_is_judged_again():
    hotels = owns(*DARK_BLUES, buildings=HOTEL)
    table = Table(players=THREE, ann=near(BOARDWALK) + owns(*ORANGES), bob=hotels)
    offer = table.ann.offers("Cat", give=ALL_ORANGES, take={"cash": 1})
    table.ann.lands_on(BOARDWALK)
    with refused("cheats_creditor"):
        table.cat.accepts(offer)


def test_only_the_creditor_of_the_oldest_debt_may_agree_to_anything():
    table = owing_2000(has(cash=10) + owns(*ORANGES))
    table.banker.transfers("Ann", "Cat", 5)
    with refused("cheats_creditor"):
        table.ann.offers("Cat", give={"deeds": [ST_JAMES]})
    table.ann.trades("Bob", give={"deeds": [ST_JAMES]})
    assert ST_JAMES in table.bob.deeds


def test_the_banker_can_still_rule_otherwise():
    table = owing_2000(has(cash=10) + owns(*ORANGES))
    table.banker.does("correct", reason="Agreed", deeds=[{"square": ST_JAMES, "owner": "Cat"}])
    assert table.cat.deeds == [ST_JAMES]


SPENDING = {
    "a gift": (lambda table: table.ann.transfers("Ann", "Cat", 50), 50),
    "a gift through the banker": (lambda table: table.banker.transfers("Ann", "Cat", 50), 50),
    "a trade": (lambda table: table.ann.offers("Cat", give={"deeds": [BALTIC]}), 30),
    "a house": (lambda table: table.ann.builds(BALTIC), 25),
    "a lifting": (lambda table: table.ann.lifts(READING), 10),
}


@pytest.mark.parametrize(("spend", "loss"), SPENDING.values(), ids=SPENDING)
def test_whoever_may_be_asked_for_rent_spends_only_what_leaves_enough(spend, loss):
    holdings = owns(*BROWNS) + owns(READING, mortgaged=True)
    short = claimable_2000(has(cash=1940 + loss - 1) + holdings)
    with refused("rent_comes_first"):
        spend(short)
    check_offered_moves(short.timeline)
    assert spend(claimable_2000(has(cash=1940 + loss) + holdings))


def test_the_actions_on_offer_follow_the_claim_and_the_cash():
    table = claimable_2000(has(cash=1940) + owns(*BROWNS))

    def on_offer():
        return {move["action"]["type"] for move in table.state["players"][0]["actions"]}

    assert not {"build", "transfer"} & on_offer()
    table.banker.transfers("bank", "Ann", 25)
    assert {"build", "transfer"} <= on_offer()


def test_a_bid_must_leave_enough_for_the_claim():
    table = claimable_2000(has(cash=2000), cat=owns(BALTIC))
    table.cat.resigns()
    with refused("rent_comes_first"):
        table.ann.bids(31)
    assert table.ann.bids(30)


def test_a_claim_is_collected_before_its_payer_resigns():
    table = claimable_2000(has(cash=2500))
    table.ann.resigns()
    assert table.bob.cash == 3500


def test_whoever_resigns_over_a_claim_that_they_cannot_pay_leaves_all_to_its_owner():
    table = claimable_2000(has(cash=100) + owns(BALTIC))
    table.ann.resigns()
    assert (table.bob.cash, BALTIC in table.bob.deeds) == (1600, True)


def test_a_claim_is_collected_before_the_mode_changes():
    table = claimable_2000(has(cash=100))
    table.banker.does("set_mode", mode="bank")
    assert (table.debts, table.state["claims"]) == ([("Ann", "Bob", 2000)], [])


def test_a_claim_is_collected_when_the_banker_ends_the_game():
    table = claimable_2000(has(cash=6000))
    table.banker.does("end")
    assert (table.cash, table.game.winners) == ([4000, 3500, 5000], ("Bob",))


def test_a_claim_is_collected_when_a_third_player_ends_a_short_game():
    table = claimable_2000(has(cash=6000), short_game=True)
    table.cat.resigns()
    assert (table.cash, table.game.winners) == ([4000, 3500, 0], ("Bob",))


def test_open_debts_have_a_limit_which_stops_nobody_from_leaving():
    table = Table(players=THREE, mode="bank", ann=has(cash=0), cat=has(cash=0))
    table.banker.does("correct", reason="So", deeds=[{"square": 1, "owner": "Ann"}])
    table.ann.mortgages(1)
    table.banker.transfers("Ann", "Cat", 500)
    for _ in range(MAX_DEBTS - 1):
        table.banker.transfers("Cat", "bank", 1000)
    with refused("too_many_debts"):
        table.cat.does("tax", square=INCOME_TAX)
    with refused("too_many_debts"):
        table.banker.transfers("Cat", "Bob", 1)
    table.ann.resigns()
    assert len(table.debts) == MAX_DEBTS
