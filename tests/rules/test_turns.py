import pytest

from domain.bank.debts import DebtOpened
from tests.support.table import (
    B_AND_O,
    BALTIC,
    BOARDWALK,
    BROWNS,
    DEEDS,
    FREE_PARKING,
    GO,
    INCOME_TAX,
    JAIL,
    LUXURY_TAX,
    MEDITERRANEAN,
    ORIENTAL,
    PACIFIC,
    PARK_PLACE,
    READING,
    SHORT_LINE,
    ST_CHARLES,
    THREE,
    Table,
    at,
    has,
    malformed,
    near,
    owns,
    refused,
)


def test_everyone_starts_on_go_with_the_starting_cash():
    table = Table(players=THREE)
    assert table.cash == [1500, 1500, 1500]
    assert [table.ann.position, table.bob.position, table.cat.position] == [GO, GO, GO]


def test_turns_go_round_in_seating_order_from_the_first_player():
    table = Table(players=THREE, first="Bob")
    for name in ("Bob", "Cat", "Ann"):
        assert table.awaiting == ("roll", name)
        table.seat(name).rolls(4, 6)
    assert table.awaiting == ("roll", "Bob")


def test_nobody_throws_out_of_turn():
    with refused("awaiting_roll"):
        Table().bob.rolls(1, 2)


def test_a_throw_moves_the_token_by_its_total():
    table = Table()
    table.ann.rolls(6, 5)
    assert table.ann.position == ST_CHARLES


@pytest.mark.parametrize("dice", [(0, 3), (1, 7), (3,), (1, 2, 3), (1.5, 2), (True, 2)])
def test_a_throw_is_two_dice_from_one_to_six(dice):
    with malformed():
        Table().ann.rolls(*dice)


@pytest.mark.parametrize("square", [GO, MEDITERRANEAN])
def test_passing_or_landing_on_go_pays_the_salary(square):
    table = Table(ann=at(PARK_PLACE))
    table.ann.lands_on(square)
    assert (table.ann.position, table.ann.cash) == (square, 1700)


def test_leaving_go_pays_nothing():
    table = Table()
    table.ann.lands_on(JAIL)
    assert table.ann.cash == 1500


def test_the_salary_comes_before_the_square_takes_effect():
    table = Table(ann=at(BOARDWALK) + has(cash=0))
    table.ann.lands_on(INCOME_TAX)
    assert (table.ann.cash, table.debts) == (0, [])
    assert not any(isinstance(event, DebtOpened) for event in table.timeline.actions[-1].events)


@pytest.mark.parametrize(("square", "tax"), [(INCOME_TAX, 200), (LUXURY_TAX, 100)])
def test_a_tax_square_charges_its_sum(square, tax):
    table = Table(ann=near(square))
    table.ann.lands_on(square)
    assert table.cash == [1500 - tax, 1500]


@pytest.mark.parametrize("square", [JAIL, FREE_PARKING])
def test_nothing_happens_on_a_visit_to_jail_or_on_free_parking(square):
    table = Table(ann=near(square))
    table.ann.lands_on(square)
    assert (table.ann.cash, table.ann.in_jail) == (1500, False)
    assert table.awaiting == ("roll", "Bob")


def test_a_double_gives_another_throw():
    table = Table()
    table.ann.rolls(5, 5)
    assert table.awaiting == ("roll", "Ann")
    table.ann.rolls(4, 6)
    assert table.awaiting == ("roll", "Bob")


def test_the_square_is_dealt_with_before_the_throw_after_a_double():
    table = Table()
    table.ann.rolls(3, 3)
    with refused("awaiting_buy"):
        table.ann.rolls(1, 2)
    table.ann.declines()
    with refused("awaiting_auction"):
        table.ann.rolls(1, 2)
    table.banker.closes_auction()
    assert table.awaiting == ("roll", "Ann")


def test_a_card_is_drawn_before_the_throw_after_a_double():
    table = Table()
    table.ann.rolls(1, 1)
    with refused("awaiting_card"):
        table.ann.rolls(1, 2)
    table.ann.draws("shares")
    assert table.awaiting == ("roll", "Ann")


def test_a_debt_only_delays_the_throw_after_a_double():
    table = Table(ann=has(cash=100) + owns(READING))
    table.ann.rolls(2, 2)
    table.ann.mortgages(READING)
    assert table.awaiting == ("roll", "Ann")


def test_the_third_double_jails_a_player_unmoved_and_the_first_two_stand():
    table = Table(ann=at(B_AND_O), bob=owns(BALTIC))
    table.ann.rolls(3, 3)
    table.ann.buys()
    table.ann.rolls(2, 2)
    table.ann.buys()
    table.ann.rolls(4, 4)
    assert (table.ann.position, table.ann.in_jail) == (JAIL, True)
    assert table.ann.deeds == [PACIFIC, SHORT_LINE]
    assert table.cash == [1000, 1500]
    assert table.awaiting == ("roll", "Bob")


def test_doubles_are_counted_afresh_in_each_turn():
    table = Table(ann=owns(*DEEDS))
    for dice in [(5, 5), (5, 5), (1, 2)]:
        table.ann.rolls(*dice)
    for dice in [(5, 5), (5, 5), (1, 2)]:
        table.bob.rolls(*dice)
    table.ann.rolls(1, 1)
    assert (table.ann.position, table.ann.in_jail, table.bob.in_jail) == (B_AND_O, False, False)


def test_there_is_no_ending_a_turn():
    with malformed():
        Table().ann.does("end_turn")


def test_the_server_throws_when_no_dice_are_given():
    table = Table(luck=[(4, 6)])
    table.ann.rolls()
    assert table.ann.position == JAIL


def test_with_the_servers_dice_nobody_names_a_throw():
    table = Table(dice="server", luck=[(4, 6)])
    with refused("server_dice"):
        table.ann.rolls(1, 2)
    with refused("server_dice"):
        table.banker.does("roll", player="Ann", dice=[1, 2])
    table.ann.rolls()
    assert table.ann.position == JAIL


def test_dealing_is_open_to_a_player_whose_turn_it_is_not():
    table = Table(bob=owns(*BROWNS, READING), cat=has())
    table.ann.lands_on(ORIENTAL)
    table.bob.builds(BALTIC)
    table.bob.sells(BALTIC)
    table.bob.mortgages(READING)
    table.bob.lifts(READING)
    table.bob.trades("Cat", give={"deeds": [READING]}, take={"cash": 35})
    assert table.cash == [1500, 1500 - 50 + 25 + 100 - 110 + 35, 1465]
    assert table.awaiting == ("buy", "Ann", ORIENTAL)


def test_a_bankrupt_player_is_passed_over():
    table = Table(players=THREE)
    table.bob.resigns()
    table.ann.lands_on(JAIL)
    assert table.awaiting == ("roll", "Cat")
