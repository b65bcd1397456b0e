import pytest

from tests.support.table import (
    B_AND_O,
    BALTIC,
    BROWNS,
    CHANCE_1,
    INCOME_TAX,
    READING,
    THREE,
    Table,
    has,
    owns,
    refused,
)


def test_a_charge_that_cash_just_covers_is_paid_at_once():
    table = Table(ann=has(cash=200))
    table.ann.lands_on(INCOME_TAX)
    assert (table.ann.cash, table.awaiting) == (0, ("roll", "Bob"))


def test_any_other_charge_is_an_open_debt_and_none_of_it_is_paid():
    table = Table(ann=has(cash=24), bob=owns(READING))
    table.ann.lands_on(READING)
    assert (table.cash, table.debts) == ([24, 1500], [("Ann", "Bob", 25)])
    assert table.awaiting == ("debt", "Ann")


def test_a_debt_is_paid_by_itself_as_soon_as_cash_covers_it():
    table = Table(ann=has(cash=100) + owns(BALTIC, READING))
    table.ann.lands_on(INCOME_TAX)
    table.ann.mortgages(BALTIC)
    assert (table.ann.cash, table.debts) == (130, [("Ann", "bank", 200)])
    table.ann.mortgages(READING)
    assert (table.ann.cash, table.awaiting) == (30, ("roll", "Bob"))


def test_a_players_debts_are_paid_oldest_first_even_if_a_newer_is_affordable():
    table = Table(ann=has(cash=50))
    table.banker.transfers("Ann", "bank", 100)
    table.banker.transfers("Ann", "Bob", 10)
    assert (table.ann.cash, table.debts) == (50, [("Ann", "bank", 100), ("Ann", "Bob", 10)])
    table.banker.transfers("bank", "Ann", 55)
    assert (table.ann.cash, table.debts) == (5, [("Ann", "Bob", 10)])


def test_one_players_debt_does_not_hold_up_anothers_payment():
    table = Table(ann=has(cash=0), bob=has(cash=0) + owns(READING), cat=has())
    table.banker.transfers("Ann", "bank", 100)
    table.banker.transfers("Bob", "bank", 100)
    table.banker.transfers("Cat", "bank", 100)
    assert table.awaiting == ("debt", "Ann")
    table.bob.mortgages(READING)
    assert (table.cash, table.debts) == ([0, 0, 1400], [("Ann", "bank", 100)])


def test_one_payment_can_settle_a_chain_of_debts():
    table = Table(ann=has(cash=0) + owns(READING), bob=has(cash=0), cat=has(cash=0))
    table.banker.transfers("Cat", "bank", 70)
    table.banker.transfers("Bob", "Cat", 80)
    table.banker.transfers("Ann", "Bob", 90)
    table.ann.mortgages(READING)
    assert (table.cash, table.awaiting) == ([10, 10, 10], ("roll", "Ann"))


def test_debts_between_two_players_are_not_set_off():
    table = Table(ann=has(cash=0), bob=has(cash=0))
    table.banker.transfers("Ann", "Bob", 50)
    table.banker.transfers("Bob", "Ann", 50)
    assert len(table.debts) == 2
    table.banker.transfers("bank", "Bob", 50)
    assert (table.cash, table.debts) == ([0, 50], [])


@pytest.mark.parametrize(
    ("square", "action"),
    [
        (None, lambda ann: ann.rolls(1, 2)),
        (CHANCE_1, lambda ann: ann.draws("loan")),
        (BALTIC, lambda ann: ann.buys()),
        (BALTIC, lambda ann: ann.declines()),
    ],
    ids=["throw", "draw", "buy", "decline"],
)
def test_while_any_debt_is_open_play_waits(square, action):
    table = Table(bob=has(cash=0) + owns(READING))
    if square:
        table.ann.lands_on(square)
    table.banker.transfers("Bob", "bank", 100)
    with refused("debt_open"):
        action(table.ann)
    table.bob.mortgages(READING)
    action(table.ann)


def test_a_debt_stops_the_closing_of_an_auction_and_only_the_debtors_bids():
    table = Table(bob=has(cash=50))
    table.ann.lands_on(BALTIC)
    table.ann.declines()
    table.banker.transfers("Bob", "bank", 100)
    with refused("debt_open"):
        table.bob.bids(10)
    table.ann.bids(10)
    with refused("debt_open"):
        table.banker.closes_auction()


SPENDING = {
    "build": lambda bob: bob.builds(BALTIC),
    "lift": lambda bob: bob.lifts(READING),
    "give cash": lambda bob: bob.trades("Cat", give={"cash": 1}),
    "be asked for cash": lambda bob: bob.table.cat.trades("Bob", take={"cash": 1}),
}


def bob_could_spend():
    return Table(players=THREE, bob=owns(*BROWNS) + owns(READING, mortgaged=True))


@pytest.mark.parametrize("spending", SPENDING)
def test_a_debtor_does_not_spend(spending):
    table = bob_could_spend()
    table.banker.transfers("Bob", "bank", 2000)
    with refused("debt_open"):
        SPENDING[spending](table.bob)


@pytest.mark.parametrize("spending", SPENDING)
def test_the_others_spend_while_a_debt_is_open(spending):
    table = bob_could_spend()
    table.banker.transfers("Ann", "bank", 2000)
    SPENDING[spending](table.bob)
    assert table.bob.cash < 1500


def test_a_debtor_may_trade_for_the_cash():
    table = Table(ann=has(cash=0, release_cards=1) + owns(BALTIC))
    table.ann.lands_on(INCOME_TAX)
    table.ann.trades("Bob", give={"deeds": [BALTIC], "release_cards": 1}, take={"cash": 210})
    assert (table.cash, table.awaiting) == ([10, 1290], ("roll", "Bob"))


def test_a_debt_stays_as_it_was_when_its_deed_changes_hands():
    table = Table(ann=has(cash=0) + owns(BALTIC), bob=owns(READING), cat=owns(B_AND_O))
    table.ann.lands_on(READING)
    table.bob.trades("Cat", give={"deeds": [READING]})
    table.ann.mortgages(BALTIC)
    assert table.cash == [5, 1525, 1500]
