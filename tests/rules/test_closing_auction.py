import pytest

from tests.support.table import (
    BALTIC,
    BOARDWALK,
    DEEDS,
    ELECTRIC,
    MEDITERRANEAN,
    ORIENTAL,
    READING,
    Table,
    owns,
    refused,
)

LAST_THREE = (MEDITERRANEAN, ELECTRIC, BOARDWALK)


def table_with_unsold(*unsold, rules="bulgarian", **more):
    sold = [square for square in DEEDS if square not in unsold]
    return Table(rules=rules, bob=owns(*sold), **more)


def ann_buys(table, square):
    table.ann.lands_on(square)
    table.ann.buys()


def test_the_last_three_deeds_are_auctioned_in_board_order_and_play_goes_on():
    table = table_with_unsold(BALTIC, *LAST_THREE)
    ann_buys(table, BALTIC)
    for square in LAST_THREE:
        assert table.awaiting == ("auction", square)
        table.ann.bids(10)
        table.banker.closes_auction()
    assert (table.ann.deeds, table.ann.cash) == ([MEDITERRANEAN, BALTIC, ELECTRIC, BOARDWALK], 1410)
    assert table.awaiting == ("roll", "Bob")


def test_a_sale_that_leaves_four_deeds_starts_nothing():
    table = table_with_unsold(BALTIC, READING, *LAST_THREE)
    ann_buys(table, BALTIC)
    assert table.awaiting == ("roll", "Bob")


def test_a_sale_that_leaves_fewer_than_three_starts_it_too():
    table = table_with_unsold(BALTIC, BOARDWALK)
    ann_buys(table, BALTIC)
    assert table.awaiting == ("auction", BOARDWALK)


def test_a_sale_that_leaves_nothing_starts_nothing():
    table = table_with_unsold(BALTIC)
    ann_buys(table, BALTIC)
    assert table.awaiting == ("roll", "Bob")


def test_a_sale_at_auction_starts_it():
    table = table_with_unsold(BALTIC, *LAST_THREE)
    table.ann.lands_on(BALTIC)
    table.ann.declines()
    table.bob.bids(5)
    table.banker.closes_auction()
    assert table.awaiting == ("auction", MEDITERRANEAN)


def test_an_auction_with_no_bid_is_not_a_sale():
    table = table_with_unsold(BALTIC, BOARDWALK)
    table.ann.lands_on(BALTIC)
    table.ann.declines()
    table.banker.closes_auction()
    assert table.awaiting == ("roll", "Bob")


def test_it_is_held_only_the_first_time():
    table = table_with_unsold(BALTIC, READING, BOARDWALK)
    ann_buys(table, BALTIC)
    table.banker.closes_auction()
    table.banker.closes_auction()
    table.bob.lands_on(READING)
    table.bob.buys()
    assert table.awaiting == ("roll", "Ann")


def test_a_game_taken_over_may_have_held_it_already():
    table = table_with_unsold(BALTIC, *LAST_THREE, setup={"closing_auction_held": True})
    ann_buys(table, BALTIC)
    assert table.awaiting == ("roll", "Bob")


def test_the_throw_after_a_double_waits_for_it():
    table = table_with_unsold(ORIENTAL, BOARDWALK)
    table.ann.rolls(3, 3)
    table.ann.buys()
    with refused("awaiting_auction"):
        table.ann.rolls(1, 2)
    table.banker.closes_auction()
    assert table.awaiting == ("roll", "Ann")


def test_a_bankrupts_deed_is_not_auctioned_twice_when_it_starts():
    others = [square for square in DEEDS if square not in (BALTIC, READING, MEDITERRANEAN)]
    table = Table(rules="bulgarian", bob=owns(*others), cat=owns(BALTIC, READING))
    table.cat.resigns()
    table.ann.bids(1)
    table.banker.closes_auction()
    for square in (MEDITERRANEAN, READING):
        assert table.awaiting == ("auction", square)
        table.banker.closes_auction()
    assert table.awaiting == ("roll", "Ann")


@pytest.mark.parametrize(
    ("switches", "awaited"),
    [
        ({"rules": "official"}, ("roll", "Bob")),
        ({"rules": "superpoly"}, ("roll", "Bob")),
        ({"rules": "bulgarian", "closing_auction": 0}, ("roll", "Bob")),
        ({"rules": "official", "closing_auction": 2}, ("roll", "Bob")),
        ({"rules": "official", "closing_auction": 3}, ("auction", MEDITERRANEAN)),
        ({"rules": "bulgarian", "no_auctions": True}, ("auction", MEDITERRANEAN)),
    ],
)
def test_its_own_switch_alone_decides_whether_it_is_held(switches, awaited):
    table = table_with_unsold(BALTIC, *LAST_THREE, **switches)
    ann_buys(table, BALTIC)
    assert table.awaiting == awaited


def test_players_may_trade_before_all_is_sold():
    table = Table(rules="bulgarian", ann=owns(BALTIC))
    table.ann.trades("Bob", give={"deeds": [BALTIC]})
    assert table.bob.deeds == [BALTIC]
