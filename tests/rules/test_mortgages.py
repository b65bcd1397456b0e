import pytest

from tests.support.table import (
    BALTIC,
    BOARDWALK,
    ELECTRIC,
    INCOME_TAX,
    JAIL,
    MEDITERRANEAN,
    PARK_PLACE,
    READING,
    Table,
    has,
    jailed,
    owns,
    refused,
    reprinted,
)


@pytest.mark.parametrize(
    ("square", "value", "lifting"),
    [(BALTIC, 30, 33), (READING, 100, 110), (ELECTRIC, 75, 83), (PARK_PLACE, 175, 193)],
)
def test_a_mortgage_is_half_the_price_and_lifting_adds_a_tenth_rounded_up(square, value, lifting):
    table = Table(ann=owns(square))
    table.ann.mortgages(square)
    assert (table.ann.cash, table.deed(square).mortgaged) == (1500 + value, True)
    table.ann.lifts(square)
    assert (table.ann.cash, table.deed(square).mortgaged) == (1500 + value - lifting, False)


def test_an_edition_may_have_its_own_mortgage_values():
    table = Table(edition=reprinted(BALTIC, mortgage=41), ann=owns(BALTIC))
    table.ann.mortgages(BALTIC)
    assert (table.ann.cash, table.ann.net_worth) == (1541, 1560)
    table.ann.lifts(BALTIC)
    assert table.ann.cash == 1495


def test_only_the_owner_mortgages_or_lifts():
    table = Table(bob=owns(BALTIC) + owns(READING, mortgaged=True))
    with refused("not_owner"):
        table.ann.mortgages(BALTIC)
    with refused("not_owner"):
        table.ann.lifts(READING)


@pytest.mark.parametrize(("square", "code"), [(INCOME_TAX, "not_a_deed"), (40, "unknown_square")])
def test_only_a_deed_is_mortgaged(square, code):
    with refused(code):
        Table().ann.mortgages(square)


def test_a_deed_is_mortgaged_once_and_lifted_once():
    table = Table(ann=owns(BALTIC) + owns(READING, mortgaged=True))
    with refused("already_mortgaged"):
        table.ann.mortgages(READING)
    with refused("not_mortgaged"):
        table.ann.lifts(BALTIC)


def test_the_whole_group_must_be_free_of_buildings():
    table = Table(ann=owns(BALTIC) + owns(MEDITERRANEAN, buildings=1))
    with refused("sell_buildings_first"):
        table.ann.mortgages(BALTIC)
    table.ann.sells(MEDITERRANEAN)
    table.ann.mortgages(BALTIC)


def test_lifting_never_makes_a_debt():
    with refused("not_enough_cash"):
        Table(ann=owns(READING, mortgaged=True) + has(cash=109)).ann.lifts(READING)


def bob_receives_mortgaged_reading(**more):
    table = Table(ann=owns(READING, mortgaged=True), **more)
    table.ann.trades("Bob", give={"deeds": [READING]})
    return table


def test_whoever_receives_a_mortgaged_deed_pays_the_bank_a_tenth_at_once():
    table = bob_receives_mortgaged_reading()
    assert (table.cash, table.deed(READING).mortgaged) == ([1500, 1490], True)


def test_the_fee_is_one_debt_a_deed_in_board_order():
    table = Table(ann=owns(BALTIC, ELECTRIC, BOARDWALK, mortgaged=True), bob=has(cash=5))
    table.ann.trades("Bob", give={"deeds": [BOARDWALK, ELECTRIC, BALTIC]})
    assert (table.bob.cash, table.debts) == (2, [("Bob", "bank", 8), ("Bob", "bank", 20)])


def test_until_the_next_throw_a_received_deed_is_lifted_for_the_mortgage_alone():
    table = bob_receives_mortgaged_reading()
    table.bob.lifts(READING)
    assert table.bob.cash == 1390


@pytest.mark.parametrize("thrower", ["Ann", "Bob"])
def test_after_anybodys_throw_it_costs_the_tenth_again(thrower):
    table = bob_receives_mortgaged_reading(first=thrower)
    table.seat(thrower).lands_on(JAIL)
    table.bob.lifts(READING)
    assert table.bob.cash == 1380


def test_a_prisoners_failed_throw_is_a_throw_too():
    table = bob_receives_mortgaged_reading(cat=jailed(), first="Cat")
    table.cat.rolls(1, 2)
    table.bob.lifts(READING)
    assert table.bob.cash == 1380


def test_the_fee_does_not_cover_a_second_mortgage():
    table = bob_receives_mortgaged_reading()
    table.bob.lifts(READING)
    table.bob.mortgages(READING)
    table.bob.lifts(READING)
    assert table.bob.cash == 1380


def test_a_deed_passed_back_costs_the_fee_again():
    table = bob_receives_mortgaged_reading()
    table.bob.trades("Ann", give={"deeds": [READING]})
    assert table.cash == [1490, 1490]


def test_a_deed_received_unmortgaged_has_no_fee_and_no_cheap_lifting():
    table = Table(ann=owns(READING))
    table.ann.trades("Bob", give={"deeds": [READING]})
    table.bob.mortgages(READING)
    table.bob.lifts(READING)
    assert table.bob.cash == 1490
