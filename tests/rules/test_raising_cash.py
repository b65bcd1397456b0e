import pytest

from domain.bank.raising import plan_to_raise
from tests.support.table import (
    B_AND_O,
    BALTIC,
    BOARDWALK,
    BROWNS,
    DARK_BLUES,
    HOTEL,
    MEDITERRANEAN,
    ORANGES,
    ORIENTAL,
    PINKS,
    READING,
    REDS,
    Table,
    has,
    jailed,
    owns,
    refused,
)

NO_HOUSES_LEFT = owns(*PINKS, *ORANGES, *DARK_BLUES, buildings=4)


def ann_owes(holding, *debts, **more):
    table = Table(ann=has(cash=0) + holding, **more)
    for amount in debts:
        table.banker.transfers("Ann", "bank", amount)
    return table


def plan_of(table):
    plan = plan_to_raise(table.game, table.ann.player)
    return plan and {"sell": list(plan.sell), "mortgage": list(plan.mortgage)}


def test_one_action_sells_buildings_and_then_mortgages():
    table = Table(ann=owns(*BROWNS, buildings=1))
    table.ann.does("raise_cash", sell=list(BROWNS), mortgage=[BALTIC])
    assert (table.ann.cash, table.deed(BALTIC).mortgaged) == (1580, True)


def test_raising_cash_is_all_or_nothing():
    table = Table(ann=owns(*BROWNS, buildings=1) + owns(READING))
    before = table.state
    with refused("sell_buildings_first"):
        table.ann.does("raise_cash", sell=[BALTIC], mortgage=[READING, BALTIC])
    with refused("already_mortgaged"):
        table.ann.does("raise_cash", mortgage=[READING, READING])
    with refused("nothing_to_raise"):
        table.ann.does("raise_cash")
    assert table.state == before


def test_there_is_no_plan_without_a_debt_or_for_one_that_cannot_be_raised():
    assert plan_of(ann_owes(owns(READING))) is None
    assert plan_of(ann_owes(owns(READING), 101)) is None


def test_the_plan_takes_the_smallest_mortgage_that_is_enough():
    table = ann_owes(owns(BALTIC, READING, BOARDWALK) + has(cash=50), 150)
    assert plan_of(table) == {"sell": [], "mortgage": [READING]}


def test_the_plan_spares_a_whole_group_if_it_can():
    assert plan_of(ann_owes(owns(*BROWNS, READING), 30)) == {"sell": [], "mortgage": [READING]}


def test_the_plan_gives_up_buildings_last():
    holding = owns(*BROWNS, buildings=2) + owns(READING)
    assert plan_of(ann_owes(holding, 100)) == {"sell": [], "mortgage": [READING]}
    assert plan_of(ann_owes(holding, 101)) == {"sell": [MEDITERRANEAN], "mortgage": [READING]}


@pytest.mark.parametrize(("second", "left"), [(100, []), (101, [("Ann", "bank", 101)])])
def test_the_plan_covers_all_debts_or_else_the_oldest(second, left):
    table = ann_owes(owns(READING, B_AND_O), 100, second)
    table.ann.does("raise_cash", **plan_of(table))
    assert table.debts == left


def test_the_plan_is_offered_with_what_it_brings():
    table = ann_owes(owns(*BROWNS, buildings=1), 70)
    moves = table.state["players"][0]["actions"]
    assert [move["proceeds"] for move in moves if move["action"]["type"] == "raise_cash"] == [80]


def test_in_a_shortage_the_plan_sells_as_far_down_as_it_must():
    table = ann_owes(owns(*BROWNS, buildings=HOTEL), 10, bob=NO_HOUSES_LEFT)
    table.ann.does("raise_cash", **plan_of(table))
    assert (table.buildings(*BROWNS), table.ann.cash) == ([0, 0], 240)


@pytest.mark.parametrize("bob", [has(), NO_HOUSES_LEFT], ids=["houses to spare", "shortage"])
def test_the_plan_meets_any_debt_that_can_be_raised_even_from_jail(bob):
    holding = jailed() + owns(*BROWNS, *REDS, buildings=HOTEL) + owns(READING, ORIENTAL)
    most = 10 * 25 + 15 * 75 + 2 * 30 + 110 + 110 + 120 + 100 + 50
    for debt in [*range(1, most, 97), most]:
        table = ann_owes(holding, debt, bob=bob, rules="bulgarian")
        table.ann.does("raise_cash", **plan_of(table))
        assert table.debts == []
        assert table.game.houses_left >= 0
