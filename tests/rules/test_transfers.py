import pytest

from tests.support.table import INCOME_TAX, Table, has, malformed, refused


def test_a_seat_pays_a_player_the_bank_or_the_pot():
    table = Table(free_parking_pot=True)
    table.bob.transfers("Bob", "Ann", 100, note="for the pizza")
    table.bob.transfers("Bob", "bank", 20)
    table.bob.transfers("Bob", "pot", 3)
    assert (table.cash, table.game.pot, table.awaiting) == ([1600, 1377], 3, ("roll", "Ann"))


@pytest.mark.parametrize("payer", ["Bob", "bank", "pot"])
def test_a_seat_pays_only_from_its_own_cash(payer):
    table = Table(free_parking_pot=True, free_parking_seed=100)
    with refused("not_your_seat"):
        table.ann.transfers(payer, "Ann", 1)


def test_a_seat_pays_only_within_its_cash():
    table = Table()
    with refused("not_enough_cash"):
        table.ann.transfers("Ann", "Bob", 1501)
    table.ann.transfers("Ann", "Bob", 1500)
    assert table.cash == [0, 3000]


def test_from_the_banker_more_than_a_player_has_becomes_a_debt():
    table = Table()
    table.banker.transfers("Ann", "Bob", 1501)
    assert (table.cash, table.debts) == ([1500, 1500], [("Ann", "Bob", 1501)])


def test_a_debtor_cannot_pay_cash_away_past_the_creditor():
    table = Table(ann=has(cash=100))
    table.ann.lands_on(INCOME_TAX)
    with refused("debt_open"):
        table.ann.transfers("Ann", "Bob", 100)


def test_a_gift_can_settle_a_debt():
    table = Table(ann=has(cash=100))
    table.ann.lands_on(INCOME_TAX)
    table.bob.transfers("Bob", "Ann", 100)
    assert (table.cash, table.awaiting) == ([0, 1400], ("roll", "Bob"))


def test_the_pot_pays_only_what_it_holds():
    table = Table(free_parking_pot=True, setup={"pot": 100})
    with refused("pot_too_small"):
        table.banker.transfers("pot", "Ann", 101)
    table.banker.transfers("pot", "Ann", 100)
    assert (table.ann.cash, table.game.pot) == (1600, 0)


def test_the_bank_never_runs_out_of_money():
    table = Table()
    table.banker.transfers("bank", "Ann", 10**12)
    assert table.ann.cash == 10**12 + 1500


@pytest.mark.parametrize(("payer", "payee"), [("Ann", "ANN"), ("bank", "Bank")])
def test_nobody_pays_themselves(payer, payee):
    with refused("paying_oneself"):
        Table().banker.transfers(payer, payee, 1)


@pytest.mark.parametrize("amount", [0, -1, 2.5, "10", True, 10**12 + 1])
def test_a_sum_is_a_whole_number_from_one_to_the_limit(amount):
    with malformed():
        Table().banker.transfers("bank", "Ann", amount)


@pytest.mark.parametrize("fields", [{"player": "Ann"}, {"note": "x" * 501}])
def test_a_transfer_has_no_player_and_only_a_short_note(fields):
    with malformed():
        Table().banker.transfers("bank", "Ann", 1, **fields)
