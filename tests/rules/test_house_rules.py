import pytest

from tests.support.table import (
    BALTIC,
    BROWNS,
    CHANCE_1,
    FREE_PARKING,
    GO,
    INCOME_TAX,
    INDIANA,
    LUXURY_TAX,
    MEDITERRANEAN,
    NEW_YORK,
    ORIENTAL,
    PARK_PLACE,
    READING,
    Table,
    at,
    has,
    jailed,
    near,
    owns,
    refused,
)


def pay_tax(table):
    table.ann.lands_on(INCOME_TAX)


def pay_a_card(table, card="speeding"):
    table.ann.lands_on(CHANCE_1)
    table.ann.draws(card)


@pytest.mark.parametrize("pot_is_on", [True, False])
@pytest.mark.parametrize(
    ("ann", "payment", "amount"),
    [
        (has(), pay_tax, 200),
        (has(), pay_a_card, 15),
        (owns(*BROWNS, buildings=1), lambda table: pay_a_card(table, "repairs"), 50),
        (jailed(), lambda table: table.ann.does("pay_fine"), 50),
        (jailed(throws=2), lambda table: table.ann.rolls(4, 5), 50),
    ],
    ids=["tax", "card", "repairs", "early fine", "late fine"],
)
def test_taxes_fines_and_card_payments_go_into_the_pot(ann, payment, amount, pot_is_on):
    table = Table(ann=ann, free_parking_pot=pot_is_on)
    payment(table)
    assert (table.ann.cash, table.game.pot) == (1500 - amount, amount if pot_is_on else 0)


def test_nothing_else_goes_into_the_pot_or_comes_out_of_it():
    ann = owns(*BROWNS) + owns(READING, mortgaged=True)
    table = Table(ann=ann, free_parking_pot=True, free_parking_seed=500)
    table.ann.builds(BALTIC)
    table.ann.trades("Bob", give={"deeds": [READING]})
    table.bob.lifts(READING)
    table.ann.lands_on(ORIENTAL)
    table.ann.buys()
    table.bob.lands_on(CHANCE_1)
    table.bob.draws("loan")
    assert table.game.pot == 500


def test_a_tax_paid_late_still_goes_into_the_pot():
    table = Table(ann=has(cash=100) + owns(READING), free_parking_pot=True)
    pay_tax(table)
    assert (table.debts, table.game.pot) == ([("Ann", "pot", 200)], 0)
    table.ann.mortgages(READING)
    assert table.game.pot == 200


@pytest.mark.parametrize("seed", [0, 500])
def test_free_parking_pays_out_the_pot_and_the_bank_refills_it_with_the_seed(seed):
    table = Table(bob=near(FREE_PARKING), free_parking_pot=True, free_parking_seed=seed)
    assert table.game.pot == seed
    pay_tax(table)
    table.bob.lands_on(FREE_PARKING)
    assert (table.bob.cash, table.game.pot) == (1700 + seed, seed)


def test_passing_free_parking_pays_nothing():
    table = Table(ann=at(NEW_YORK), free_parking_pot=True, free_parking_seed=500)
    table.ann.lands_on(INDIANA)
    assert (table.ann.cash, table.game.pot) == (1500, 500)


def test_a_fine_is_in_the_pot_before_its_throw_reaches_free_parking():
    table = Table(ann=jailed(throws=2), free_parking_pot=True)
    table.ann.rolls(4, 6)
    assert (table.ann.cash, table.game.pot) == (1500, 0)


def test_a_seed_needs_the_pot():
    with refused("seed_without_pot"):
        Table(free_parking_seed=100)


def test_in_bank_mode_free_parking_is_reported():
    table = Table(mode="bank", free_parking_pot=True, free_parking_seed=50)
    table.ann.does("tax", square=LUXURY_TAX)
    table.bob.does("free_parking")
    assert (table.cash, table.game.pot) == ([1400, 1650], 50)
    with refused("no_pot"):
        Table(mode="bank").ann.does("free_parking")


@pytest.mark.parametrize(("square", "cash"), [(GO, 1900), (MEDITERRANEAN, 1700)])
def test_the_salary_is_doubled_for_ending_on_go_and_not_for_passing(square, cash):
    table = Table(ann=at(PARK_PLACE), double_salary_on_go=True)
    table.ann.lands_on(square)
    assert table.ann.cash == cash


def test_a_card_to_go_earns_the_double_salary_too():
    table = Table(double_salary_on_go=True, salary=150)
    pay_a_card(table, "advance-0")
    assert table.ann.cash == 1800


def test_in_bank_mode_the_player_says_that_they_ended_on_go():
    table = Table(mode="bank", double_salary_on_go=True)
    table.ann.does("salary", on_go=True)
    table.bob.does("salary")
    assert table.cash == [1900, 1700]
    with refused("no_double_salary"):
        Table(mode="bank").ann.does("salary", on_go=True)


def test_without_auctions_a_declined_deed_stays_with_the_bank():
    table = Table(no_auctions=True)
    table.ann.lands_on(BALTIC)
    table.ann.declines()
    assert (table.deed(BALTIC).owner, table.awaiting) == (None, ("roll", "Bob"))


def test_without_auctions_a_bankrupts_deeds_stay_with_the_bank():
    table = Table(no_auctions=True, cat=owns(BALTIC, mortgaged=True))
    table.cat.resigns()
    table.ann.lands_on(BALTIC)
    table.ann.buys()
    assert (table.ann.cash, table.deed(BALTIC).mortgaged) == (1440, False)


def test_without_auctions_bank_mode_takes_no_auction_price():
    with refused("no_auctions"):
        Table(mode="bank", no_auctions=True).ann.buys(square=BALTIC, amount=10)


def test_the_starting_cash_salary_and_fine_override_the_editions():
    table = Table(starting_cash=900, salary=70, jail_fine=33, ann=near(GO), bob=jailed())
    table.ann.lands_on(GO)
    table.bob.does("pay_fine")
    assert table.cash == [970, 867]


def test_a_fine_of_nothing_frees_a_penniless_prisoner():
    table = Table(jail_fine=0, ann=jailed(throws=2) + has(cash=0))
    table.ann.rolls(4, 6)
    assert (table.ann.position, table.awaiting) == (FREE_PARKING, ("roll", "Bob"))
