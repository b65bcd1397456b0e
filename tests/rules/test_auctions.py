import pytest

from tests.support.table import (
    BALTIC,
    BOARDWALK,
    LIGHT_BLUES,
    MEDITERRANEAN,
    ORIENTAL,
    READING,
    THREE,
    Table,
    has,
    malformed,
    owns,
    refused,
)


def auction_of_baltic(**more):
    table = Table(players=THREE, **more)
    table.ann.lands_on(BALTIC)
    table.ann.declines()
    return table


def test_an_unowned_deed_is_bought_at_its_price():
    table = Table()
    table.ann.lands_on(BALTIC)
    assert table.awaiting == ("buy", "Ann", BALTIC)
    table.ann.buys()
    assert (table.ann.deeds, table.ann.cash) == ([BALTIC], 1440)
    assert table.awaiting == ("roll", "Bob")


def test_only_the_player_on_the_deed_buys_or_declines_it():
    table = Table()
    table.ann.lands_on(BALTIC)
    with refused("awaiting_buy"):
        table.bob.buys()
    with refused("awaiting_buy"):
        table.bob.declines()


@pytest.mark.parametrize("terms", [{"amount": 1}, {"square": BOARDWALK}])
def test_a_buyer_chooses_neither_the_price_nor_the_deed(terms):
    table = Table()
    table.ann.lands_on(BALTIC)
    with refused("awaiting_buy"):
        table.ann.buys(**terms)


def test_buying_never_makes_a_debt_but_the_buyer_may_raise_cash_first():
    table = Table(ann=has(cash=30) + owns(MEDITERRANEAN))
    table.ann.lands_on(BALTIC)
    with refused("not_enough_cash"):
        table.ann.buys()
    table.ann.mortgages(MEDITERRANEAN)
    table.ann.buys()
    assert (table.ann.cash, table.deed(BALTIC).owner) == (0, "Ann")


def test_a_declined_deed_goes_to_the_highest_bidder():
    table = auction_of_baltic()
    assert table.awaiting == ("auction", BALTIC)
    table.bob.bids(1)
    table.cat.bids(75)
    assert table.cash == [1500, 1500, 1500]
    table.banker.closes_auction()
    assert (table.cat.deeds, table.cash) == ([BALTIC], [1500, 1500, 1425])
    assert table.awaiting == ("roll", "Bob")


def test_the_one_who_declined_may_bid():
    table = auction_of_baltic()
    table.ann.bids(1)
    table.banker.closes_auction()
    assert (table.ann.deeds, table.ann.cash) == ([BALTIC], 1499)


@pytest.mark.parametrize("amount", [0, -5, 1.5])
def test_a_bid_is_a_whole_sum_from_one(amount):
    with malformed():
        auction_of_baltic().bob.bids(amount)


@pytest.mark.parametrize("amount", [19, 20])
def test_a_bid_must_be_above_the_last(amount):
    table = auction_of_baltic()
    table.bob.bids(20)
    with refused("bid_too_low"):
        table.cat.bids(amount)


def test_a_bid_must_be_within_cash_which_may_be_raised_meanwhile():
    table = auction_of_baltic(bob=has(cash=10) + owns(READING))
    table.bob.bids(10)
    with refused("not_enough_cash"):
        table.bob.bids(11)
    table.bob.mortgages(READING)
    table.bob.bids(110)
    table.banker.closes_auction()
    assert (table.bob.cash, table.debts) == (0, [])


def test_there_is_no_bidding_or_closing_without_an_auction():
    table = Table()
    with refused("awaiting_roll"):
        table.bob.bids(10)
    table.ann.lands_on(BALTIC)
    with refused("awaiting_buy"):
        table.bob.bids(10)
    with refused("awaiting_buy"):
        table.banker.closes_auction()


def test_with_no_bid_the_bank_keeps_the_deed_for_the_next_visitor():
    table = auction_of_baltic()
    table.banker.closes_auction()
    table.bob.lands_on(BALTIC)
    assert table.awaiting == ("buy", "Bob", BALTIC)


def test_a_winner_who_has_spent_the_money_gets_the_deed_and_a_debt():
    table = auction_of_baltic(bob=has(cash=100) + owns(*LIGHT_BLUES))
    table.bob.bids(80)
    table.bob.builds(ORIENTAL)
    table.banker.closes_auction()
    assert (table.deed(BALTIC).owner, table.debts) == ("Bob", [("Bob", "bank", 80)])
    table.bob.mortgages(BALTIC)
    assert (table.bob.cash, table.awaiting) == (0, ("roll", "Bob"))


def test_a_winner_who_cannot_pay_sees_the_deed_auctioned_again():
    table = auction_of_baltic()
    table.bob.bids(1500)
    table.bob.transfers("Bob", "Cat", 1500)
    table.banker.closes_auction()
    table.bob.goes_bankrupt()
    assert (table.deed(BALTIC).owner, table.awaiting) == (None, ("auction", BALTIC))


def test_bidding_starts_again_when_the_highest_bidder_leaves():
    table = auction_of_baltic()
    table.cat.bids(50)
    table.bob.bids(100)
    table.bob.resigns()
    with refused("player_out"):
        table.bob.bids(200)
    table.ann.bids(1)
    table.banker.closes_auction()
    assert (table.ann.deeds, table.ann.cash) == ([BALTIC], 1499)


def test_the_bid_stands_when_a_lower_bidder_leaves():
    table = auction_of_baltic()
    table.bob.bids(50)
    table.cat.bids(100)
    table.bob.resigns()
    table.banker.closes_auction()
    assert (table.cat.deeds, table.cat.cash) == ([BALTIC], 1400)


def test_the_auction_goes_on_when_the_one_who_declined_leaves():
    table = auction_of_baltic()
    table.cat.bids(10)
    table.ann.resigns()
    table.banker.closes_auction()
    assert (table.cat.deeds, table.awaiting) == ([BALTIC], ("roll", "Bob"))


def test_the_banker_may_close_a_shouted_auction_by_naming_its_result():
    table = auction_of_baltic()
    table.bob.bids(20)
    with refused("bid_too_low"):
        table.banker.closes_auction(winner="Cat", amount=20)
    with refused("not_enough_cash"):
        table.banker.closes_auction(winner="Cat", amount=1501)
    with malformed():
        table.banker.closes_auction(winner="Cat")
    table.banker.closes_auction(winner="Cat", amount=45)
    assert (table.cat.deeds, table.cash) == ([BALTIC], [1500, 1500, 1455])
