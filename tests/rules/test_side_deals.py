"""Loans, immunity and shares of rent."""

import pytest

from domain.limits import MAX_DEALS, MAX_TERMS
from projections.audit.verdicts import audit
from tests.support.table import (
    BALTIC,
    BOARDWALK,
    CHANCE_1,
    CONNECTICUT,
    ELECTRIC,
    FREE_PARKING,
    GO,
    INCOME_TAX,
    JAIL,
    ORIENTAL,
    READING,
    THREE,
    VERMONT,
    Table,
    at,
    has,
    malformed,
    near,
    owns,
    refused,
)
from tests.support.terms import immunity, loan, share


def dealing(**more):
    return Table(side_deals=True, **more)


def worths(table):
    return [player["net_worth"] for player in table.state["players"]]


def assert_sound(table):
    assert audit(table.timeline, []).verdicts == {"chain": [], "books": [], "rules": []}


@pytest.mark.parametrize("term", [loan(), immunity("Ann", BALTIC), share("Ann", BALTIC)])
def test_the_printed_rules_have_no_terms(term):
    with refused("no_side_deals"):
        Table(bob=owns(BALTIC)).ann.offers("Bob", terms=[term])


@pytest.mark.parametrize(
    ("code", "term"),
    [
        ("lending_to_oneself", loan("Ann", "ann")),
        ("not_a_party", loan("Cat", "Bob")),
        ("not_a_party", loan("Ann", "Cat")),
        ("unknown_player", loan("bank", "Bob")),
        ("not_enough_cash", loan(amount=1501)),
        ("not_a_deed", immunity("Ann", GO)),
        ("unknown_square", immunity("Ann", 70)),
        ("repeated_square", immunity("Ann", BALTIC, BALTIC)),
        ("owner_not_a_party", immunity("Ann", READING)),
        ("owner_not_a_party", share("Ann", BOARDWALK)),
        ("right_over_own_deed", share("Bob", BALTIC)),
    ],
)
def test_a_term_that_makes_no_sense_is_refused_with_its_cause(code, term):
    table = dealing(bob=owns(BALTIC), cat=owns(READING))
    with refused(code):
        table.ann.offers("Bob", terms=[term])


@pytest.mark.parametrize(
    "terms",
    [
        [loan(laps=0)],
        [loan(repay=0)],
        [loan() | {"percent": 5}],
        [{"kind": "loan", "lender": "Ann", "borrower": "Bob", "amount": 5}],
        [immunity("Ann")],
        [share("Ann", BALTIC, percent=101)],
        [{"kind": "bribe"}],
        [loan(amount=1)] * (MAX_TERMS + 1),
    ],
)
def test_a_malformed_term_is_refused(terms):
    with malformed():
        dealing(bob=owns(BALTIC)).ann.offers("Bob", terms=terms)


def test_there_is_a_limit_on_open_deals():
    table = dealing()
    for _ in range(MAX_DEALS // 10):
        table.ann.trades("Bob", terms=[loan(amount=1)] * 10)
    with refused("too_many_deals"):
        table.ann.offers("Bob", terms=[loan()])


def test_a_lender_needs_the_cash_for_the_loan_and_the_trade_together():
    with refused("not_enough_cash"):
        dealing().ann.offers("Bob", give={"cash": 1400}, terms=[loan()])


@pytest.mark.parametrize("score", ["net_worth", "cash"])
def test_a_loan_wins_no_game(score):
    table = dealing(final_score=score)
    table.ann.trades("Bob", terms=[loan(repay=201)])
    table.banker.does("end")
    assert (table.cash, worths(table)) == ([1300, 1700], [1501, 1499])
    assert table.game.winners == ("Ann",)


def test_a_loan_falls_due_after_its_last_salary_and_before_the_square():
    table = dealing(mode="bank", bob=has(cash=0))
    table.ann.trades("Bob", terms=[loan(repay=550, laps=2)])
    table.ann.does("salary")
    table.bob.does("salary")
    assert (table.bob.cash, table.state["deals"][0]["laps"]) == (400, 1)
    table.bob.does("salary")
    assert (table.cash, table.state["deals"]) == ([2050, 50], [])
    assert_sound(table)


def test_a_loan_that_cannot_be_met_is_a_debt_older_than_the_squares():
    table = dealing(ann=has(cash=0) + at(39))
    table.bob.trades("Ann", terms=[loan("Bob", "Ann", repay=500, laps=1)])
    table.ann.lands_on(INCOME_TAX)
    assert table.debts == [("Ann", "Bob", 500), ("Ann", "bank", 200)]
    assert worths(table) == [400, 1300]


def test_a_salary_of_nothing_and_a_double_one_each_count_once():
    table = dealing(ann=near(GO), salary=0, double_salary_on_go=True)
    table.bob.trades("Ann", terms=[loan("Bob", "Ann", laps=2), loan("Bob", "Ann", laps=1)])
    table.ann.lands_on(GO)
    assert [(deal["deal"], deal["laps"]) for deal in table.state["deals"]] == [(1, 1)]


def test_a_loan_without_a_date_holds_nothing_up():
    table = dealing(ann=near(GO))
    table.bob.trades("Ann", terms=[loan("Bob", "Ann", repay=9000, laps=None)])
    table.ann.lands_on(GO)
    assert (table.awaiting, table.ann.net_worth) == (("roll", "Bob"), 1900 - 9000)


def test_the_oldest_loan_from_that_lender_is_paid_back_first_and_only_with_the_cash():
    table = dealing(players=THREE)
    table.cat.trades("Bob", terms=[loan("Cat", repay=10)])
    table.ann.trades("Bob", terms=[loan(repay=20), loan(repay=9000)])
    table.bob.does("repay", lender="ann")
    assert table.cash == [1120, 2080, 1300]
    with refused("not_enough_cash"):
        table.bob.does("repay", lender="Ann")
    with refused("no_such_loan"):
        table.ann.does("repay", lender="Bob")


def test_a_debtor_can_borrow_but_not_lend_repay_or_forgive():
    table = dealing(players=THREE)
    table.ann.trades("Bob", terms=[loan(), loan("Bob", "Ann")])
    table.banker.transfers("Bob", "Cat", 1600)
    with refused("debt_open"):
        table.bob.does("repay", lender="Ann")
    with refused("debt_open"):
        table.bob.offers("Ann", terms=[loan("Bob", "Ann")])
    with refused("debt_open"):
        table.bob.does("release_deal", deal=2)
    table.bob.trades("Ann", terms=[loan()])
    assert (table.debts, table.bob.cash) == ([], 100)


def test_the_ten_per_cent_tax_takes_no_account_of_loans():
    table = dealing(income_tax_choice=True)
    table.bob.trades("Ann", terms=[loan("Bob", "Ann", amount=100, repay=9000)])
    table.ann.lands_on(INCOME_TAX)
    table.ann.does("tax", square=INCOME_TAX, choice="percent")
    assert table.ann.cash == 1600 - 160


def test_a_loan_lapses_when_its_borrower_leaves():
    table = dealing(players=THREE)
    table.ann.trades("Bob", terms=[loan()])
    table.bob.resigns()
    assert (table.state["deals"], worths(table)) == ([], [1300, 0, 1500])


@pytest.mark.parametrize(
    ("creditor", "lenders"), [("Cat", ["Cat"]), ("bank", ["bank"]), ("Bob", [])]
)
def test_a_loan_goes_to_whoever_gets_its_lenders_deeds(creditor, lenders):
    table = dealing(players=THREE)
    table.ann.trades("Bob", terms=[loan()])
    table.banker.transfers("Ann", creditor, 5000)
    table.ann.goes_bankrupt()
    assert [deal["lender"] for deal in table.state["deals"]] == lenders
    for lender in lenders:
        assert table.bob.net_worth == 1450
        table.bob.does("repay", lender=lender)
        assert table.bob.cash == 1450
    assert_sound(table)


def test_the_last_player_left_owes_nothing():
    table = dealing()
    table.ann.trades("Bob", terms=[loan()])
    table.ann.resigns()
    assert (table.game.winners, table.bob.net_worth) == (("Bob",), 1700)


def test_only_its_holder_or_the_banker_lets_somebody_off_a_deal():
    table = dealing(bob=owns(BALTIC))
    table.ann.trades("Bob", terms=[loan(), immunity("Ann", BALTIC)])
    with refused("not_your_deal"):
        table.bob.does("release_deal", deal=1)
    table.ann.does("release_deal", deal=1)
    table.banker.does("release_deal", deal=2)
    with refused("deal_not_open"):
        table.ann.does("release_deal", deal=1)
    assert (table.state["deals"], worths(table)) == ([], [1300, 1760])
    assert_sound(table)


def test_only_landings_on_which_rent_was_due_use_up_an_immunity():
    table = dealing(mode="bank", bob=owns(ORIENTAL, mortgaged=True) + owns(VERMONT, CONNECTICUT))
    table.ann.trades("Bob", terms=[immunity("Ann", ORIENTAL, VERMONT, CONNECTICUT, landings=2)])
    for square in (ORIENTAL, VERMONT, CONNECTICUT):
        table.ann.does("rent", square=square)
    assert (table.ann.cash, table.state["deals"]) == (1500, [])
    table.ann.does("rent", square=VERMONT)
    assert table.ann.cash == 1488
    assert_sound(table)


def test_an_immunity_for_good_spares_the_counted_ones_and_covers_nobody_else():
    table = dealing(players=THREE, mode="bank", bob=owns(BALTIC))
    table.ann.trades("Bob", terms=[immunity("Ann", BALTIC, landings=1), immunity("Ann", BALTIC)])
    for seat in (table.ann, table.ann, table.cat):
        seat.does("rent", square=BALTIC)
    assert table.cash == [1500, 1504, 1496]
    assert [deal["landings"] for deal in table.state["deals"]] == [1, None]


@pytest.mark.parametrize("is_struck_late", [False, True])
def test_an_immune_visitor_makes_no_throw_at_the_nearest_utility(is_struck_late):
    table = dealing(bob=owns(ELECTRIC))
    steps = [
        lambda: table.ann.trades("Bob", terms=[immunity("Ann", ELECTRIC, landings=1)]),
        lambda: table.ann.draws(effect={"kind": "nearest_utility", "multiplier": 10}),
    ]
    table.ann.lands_on(CHANCE_1)
    for step in reversed(steps) if is_struck_late else steps:
        step()
    assert (table.awaiting, table.ann.cash, table.state["deals"]) == (("roll", "Bob"), 1500, [])


def test_rights_end_for_a_deed_that_changes_hands_and_do_not_come_back():
    table = dealing(players=THREE, bob=owns(BALTIC, READING))
    table.ann.trades("Bob", terms=[immunity("Ann", BALTIC, READING), share("Ann", BALTIC)])
    table.bob.trades("Cat", give={"deeds": [BALTIC]})
    table.cat.trades("Bob", give={"deeds": [BALTIC]})
    assert [deal["squares"] for deal in table.state["deals"]] == [(READING,)]
    table.banker.does("correct", reason="So", deeds=[{"square": READING, "owner": "Cat"}])
    assert table.state["deals"] == []
    assert_sound(table)


def test_rights_end_when_their_holder_leaves():
    table = dealing(players=THREE, bob=owns(BALTIC))
    table.cat.trades("Bob", terms=[immunity("Cat", BALTIC), share("Cat", BALTIC)])
    table.cat.resigns()
    table.ann.lands_on(BALTIC)
    assert (table.cash, table.state["deals"]) == ([1496, 1504, 0], [])


def test_the_shares_of_a_deed_add_up_to_the_whole_at_most():
    table = dealing(players=THREE, bob=owns(READING))
    table.bob.trades("Cat", terms=[share("Cat", READING, percent=60)])
    with refused("shares_over_the_whole"):
        table.bob.offers("Ann", terms=[share("Ann", READING, percent=41)])
    table.bob.trades("Ann", terms=[share("Ann", READING, percent=38)])
    table.ann.lands_on(READING)
    assert table.cash == [1475 + 9, 1525 - 15 - 9, 1515]
    table.bob.trades("Ann", give={"deeds": [READING]}, terms=[share("Bob", READING, percent=100)])
    assert [deal["partner"] for deal in table.state["deals"]] == ["Bob"]
    assert_sound(table)


def test_a_share_follows_the_cash_whenever_the_rent_is_paid():
    table = dealing(ann=has(cash=0) + owns(BALTIC), bob=owns(READING), cat=has(cash=0))
    table.bob.trades("Cat", terms=[share("Cat", READING)])
    table.ann.lands_on(READING)
    assert table.cat.cash == 0
    table.ann.mortgages(BALTIC)
    assert table.cash == [5, 1513, 12]
    assert_sound(table)


def test_a_claimed_rent_is_shared_and_an_unclaimed_one_is_not():
    table = dealing(players=THREE, rent_must_be_claimed=True, bob=owns(READING) + near(JAIL))
    table.bob.trades("Cat", terms=[share("Cat", READING)])
    table.ann.lands_on(READING)
    table.bob.lands_on(JAIL)
    table.cat.lands_on(READING)
    table.bob.does("claim_rent")
    assert table.cash == [1500, 1513, 1487]


def test_what_a_bankrupt_leaves_is_no_rent_to_share():
    table = dealing(ann=has(cash=20), bob=owns(READING), cat=at(FREE_PARKING))
    table.bob.trades("Cat", terms=[share("Cat", READING)])
    table.ann.lands_on(READING)
    table.ann.goes_bankrupt()
    assert table.cash == [0, 1520, 1500]


def test_an_undo_brings_a_used_landing_back():
    table = dealing(bob=owns(BALTIC))
    table.ann.trades("Bob", terms=[immunity("Ann", BALTIC, landings=1)])
    before = table.state["deals"]
    table.ann.lands_on(BALTIC)
    table.ann.undoes()
    assert table.state["deals"] == before != []
