import pytest

from tests.support.table import (
    B_AND_O,
    BALTIC,
    BOARDWALK,
    BROWNS,
    FREE_PARKING,
    MEDITERRANEAN,
    READING,
    THREE,
    Table,
    has,
    jailed,
    owns,
    refused,
)


def ann_owes(amount, holding, creditor="Bob", rules="superpoly", **more):
    table = Table(players=THREE, rules=rules, ann=has(cash=0) + holding, **more)
    table.banker.transfers("Ann", creditor, amount)
    return table


@pytest.mark.parametrize(
    "switches", [{"rules": "superpoly"}, {"rules": "official", "pay_with_deeds": True}]
)
def test_a_deed_counts_for_its_price_and_the_creditor_pays_back_the_excess(switches):
    table = ann_owes(150, owns(READING), **switches)
    table.ann.hands_over(READING)
    assert (table.bob.deeds, table.cash, table.debts) == ([READING], [50, 1450, 1500], [])


@pytest.mark.parametrize(
    "switches", [{"rules": "official"}, {"rules": "bulgarian"}, {"pay_with_deeds": False}]
)
def test_without_the_switch_deeds_neither_pay_nor_bar_bankruptcy(switches):
    table = ann_owes(150, owns(READING), **switches)
    with refused("no_paying_with_deeds"):
        table.ann.hands_over(READING)
    table.ann.goes_bankrupt()


def test_it_is_only_for_a_debt_that_cannot_be_raised():
    with refused("can_raise"):
        ann_owes(100, owns(READING)).ann.hands_over(READING)
    with refused("no_debt"):
        Table(rules="superpoly", ann=owns(READING)).ann.hands_over(READING)


def test_only_ones_own_deed_is_handed_over():
    with refused("not_owner"):
        ann_owes(100, has(), cat=owns(READING)).ann.hands_over(READING)


def test_the_deeds_group_must_be_free_of_buildings():
    table = ann_owes(500, owns(BALTIC) + owns(MEDITERRANEAN, buildings=1))
    with refused("sell_buildings_first"):
        table.ann.hands_over(BALTIC)


def test_a_deed_worth_less_leaves_the_rest_owing():
    table = ann_owes(350, owns(READING, B_AND_O))
    table.ann.hands_over(READING)
    assert table.debts == [("Ann", "Bob", 150)]
    table.ann.hands_over(B_AND_O)
    assert (table.cash, table.debts) == ([50, 1450, 1500], [])


def test_the_rest_is_paid_in_cash_as_soon_as_cash_covers_it():
    table = ann_owes(250, owns(READING) + has(cash=60))
    table.ann.hands_over(READING)
    assert (table.cash, table.debts) == ([10, 1550, 1500], [])


def test_once_the_rest_can_be_raised_no_more_deeds_are_taken():
    table = ann_owes(300, owns(READING, B_AND_O))
    table.ann.hands_over(READING)
    with refused("can_raise"):
        table.ann.hands_over(B_AND_O)


def test_a_mortgaged_deed_counts_for_its_price_less_the_mortgage_and_costs_the_fee():
    table = ann_owes(150, owns(BOARDWALK, mortgaged=True))
    table.ann.hands_over(BOARDWALK)
    assert (table.cash, table.deed(BOARDWALK).mortgaged) == ([50, 1430, 1500], True)
    table.bob.lifts(BOARDWALK)
    assert table.bob.cash == 1230


def test_the_excess_is_paid_as_far_as_the_creditors_cash_goes_before_any_fee():
    table = ann_owes(150, owns(BOARDWALK, mortgaged=True), bob=has(cash=30))
    table.ann.hands_over(BOARDWALK)
    assert (table.cash, table.debts) == ([30, 0, 1500], [("Bob", "bank", 20)])


def test_the_deed_goes_to_the_oldest_debt_and_the_excess_to_the_next():
    table = ann_owes(150, owns(READING))
    table.banker.transfers("Ann", "Cat", 40)
    table.ann.hands_over(READING)
    assert (table.bob.deeds, table.cash, table.debts) == ([READING], [10, 1450, 1540], [])


def test_a_debt_paid_in_part_keeps_its_place():
    table = ann_owes(300, owns(READING))
    table.banker.transfers("Ann", "Cat", 40)
    table.ann.hands_over(READING)
    assert table.debts == [("Ann", "Bob", 100), ("Ann", "Cat", 40)]


@pytest.mark.parametrize("creditor", ["bank", "pot"])
def test_a_deed_handed_to_the_bank_is_for_sale_again_unmortgaged(creditor):
    table = ann_owes(60, owns(READING, mortgaged=True), creditor, free_parking_pot=True)
    table.ann.hands_over(READING)
    assert (table.ann.cash, table.deed(READING).mortgaged) == (40, False)
    table.ann.lands_on(READING)
    assert table.awaiting == ("buy", "Ann", READING)


def test_a_deed_can_pay_the_jail_fine_and_so_free_the_held_move():
    table = Table(rules="superpoly", ann=jailed(throws=2) + has(cash=0) + owns(BALTIC))
    table.ann.rolls(4, 6)
    table.ann.hands_over(BALTIC)
    assert (table.ann.cash, table.ann.position, table.ann.in_jail) == (10, FREE_PARKING, False)


def test_bankruptcy_is_refused_while_deeds_can_meet_the_debt():
    holding = has(cash=5) + owns(*BROWNS, buildings=1) + owns(READING, mortgaged=True)
    most = 5 + 2 * 25 + 2 * 60 + 100
    with refused("can_pay_with_deeds"):
        ann_owes(most, holding).ann.goes_bankrupt()
    ann_owes(most + 1, holding).ann.goes_bankrupt()
