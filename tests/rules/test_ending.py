import pytest

from tests.support.table import (
    BALTIC,
    BOARDWALK,
    BROWNS,
    DARK_BLUES,
    HOTEL,
    INCOME_TAX,
    PARK_PLACE,
    READING,
    Table,
    has,
    owns,
    refused,
)


def winners_if_ended(table):
    table.banker.does("end")
    assert (table.game.status, table.awaiting) == ("ended", None)
    return list(table.game.winners)


def test_the_last_player_left_wins_at_once_and_pays_no_fee():
    table = Table(ann=has(cash=3) + owns(BOARDWALK, mortgaged=True), bob=owns(BALTIC))
    table.ann.lands_on(BALTIC)
    table.ann.goes_bankrupt()
    assert (table.game.status, table.game.winners, table.awaiting) == ("ended", ("Bob",), None)
    assert (table.bob.cash, table.bob.deeds, table.debts) == (1503, [BALTIC, BOARDWALK], [])


def test_the_last_player_does_not_pay_an_open_debt_either():
    table = Table(ann=has(cash=100), bob=has(cash=0))
    table.banker.transfers("Bob", "bank", 50)
    table.banker.transfers("Ann", "Bob", 500)
    table.ann.goes_bankrupt()
    assert (table.game.winners, table.bob.cash, table.debts) == (("Bob",), 100, [])


def test_no_auction_outlives_the_game():
    table = Table(ann=owns(READING))
    table.ann.lands_on(BALTIC)
    table.ann.declines()
    table.bob.bids(40)
    table.ann.resigns()
    assert (table.game.winners, table.state["auctions"], table.bob.cash) == (("Bob",), [], 1500)


def test_nothing_is_done_in_a_game_that_is_over():
    table = Table(ann=owns(READING))
    table.banker.does("end")
    with refused("game_over"):
        table.ann.mortgages(READING)
    with refused("game_over"):
        table.banker.transfers("bank", "Ann", 1)
    with refused("game_over"):
        table.banker.does("end")


@pytest.mark.parametrize(
    ("holding", "worth"),
    [
        (owns(BOARDWALK), 400),
        (owns(PARK_PLACE, mortgaged=True), 175),
        (owns(*BROWNS, buildings=2), 120 + 4 * 50),
        (owns(*DARK_BLUES, buildings=HOTEL), 750 + 10 * 200),
        (has(release_cards=1), 0),
    ],
)
def test_net_worth_is_cash_deeds_less_mortgages_and_buildings_at_cost(holding, worth):
    assert Table(ann=holding).ann.net_worth == 1500 + worth


@pytest.mark.parametrize(
    ("switches", "winner"),
    [
        ({"rules": "official"}, "Ann"),
        ({"rules": "bulgarian"}, "Ann"),
        ({"rules": "superpoly"}, "Bob"),
        ({"rules": "official", "final_score": "cash"}, "Bob"),
        ({"rules": "superpoly", "final_score": "net_worth"}, "Ann"),
    ],
)
def test_the_highest_final_score_wins_a_game_ended_early(switches, winner):
    table = Table(ann=has(cash=1101) + owns(BOARDWALK), **switches)
    assert winners_if_ended(table) == [winner]


def test_a_tie_is_shared():
    table = Table(ann=has(cash=1100) + owns(BOARDWALK), bob=has(cash=1499), cat=has())
    assert winners_if_ended(table) == ["Ann", "Cat"]


def test_an_open_debt_counts_against_the_debtor_though_net_worth_leaves_it_out():
    table = Table(ann=has(cash=100) + owns(BOARDWALK), bob=has(cash=301))
    table.ann.lands_on(INCOME_TAX)
    assert table.ann.net_worth == 500
    assert winners_if_ended(table) == ["Bob"]


@pytest.mark.parametrize("score", ["net_worth", "cash"])
def test_an_open_debt_counts_for_the_creditor(score):
    table = Table(ann=has(cash=0), bob=has(cash=1476), cat=has(), final_score=score)
    table.banker.transfers("Ann", "Bob", 25)
    assert winners_if_ended(table) == ["Bob"]


def test_a_bankrupt_does_not_win_even_if_everyone_else_is_in_the_red():
    table = Table(ann=has(cash=0), bob=has(cash=0), cat=has())
    table.cat.resigns()
    table.banker.transfers("Ann", "bank", 10)
    table.banker.transfers("Bob", "bank", 20)
    assert winners_if_ended(table) == ["Ann"]


def test_the_banker_may_end_the_game_in_the_middle_of_an_auction():
    table = Table()
    table.ann.lands_on(BALTIC)
    table.ann.declines()
    table.bob.bids(1)
    assert winners_if_ended(table) == ["Ann", "Bob"]


def test_a_game_at_its_limit_of_actions_can_still_be_ended(monkeypatch):
    monkeypatch.setattr("domain.play.timeline.MAX_ACTIONS", 3)
    table = Table()
    table.ann.lands_on(INCOME_TAX)
    with refused("game_full"):
        table.bob.rolls(1, 2)
    assert winners_if_ended(table) == ["Bob"]
