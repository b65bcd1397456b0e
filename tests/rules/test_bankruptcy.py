import pytest

from tests.support.table import (
    B_AND_O,
    BALTIC,
    BOARDWALK,
    BROWNS,
    CHANCE_1,
    DARK_BLUES,
    ELECTRIC,
    FOUR,
    HOTEL,
    JAIL,
    MEDITERRANEAN,
    ORANGES,
    ORIENTAL,
    PINKS,
    READING,
    THREE,
    Table,
    has,
    owns,
    refused,
)

ESTATE = (
    has(cash=7, release_cards=1)
    + owns(*BROWNS, buildings=2)
    + owns(BOARDWALK, mortgaged=True)
    + owns(READING)
)
CAN_RAISE = 7 + 4 * 25 + 2 * 30 + 100


def ann_owes(creditor, amount=1000, ann=ESTATE, players=THREE, **more):
    table = Table(players=players, ann=ann, **more)
    table.banker.transfers("Ann", creditor, amount)
    return table


def auctions_passed(table):
    squares = []
    while table.awaiting[0] == "auction":
        squares.append(table.awaiting[1])
        table.banker.closes_auction()
    return squares


def test_bankruptcy_needs_a_debt():
    with refused("no_debt"):
        Table(ann=has(cash=0)).ann.goes_bankrupt()


def test_bankruptcy_is_refused_while_the_debt_can_be_raised():
    with refused("can_raise"):
        ann_owes("Bob", CAN_RAISE).ann.goes_bankrupt()
    ann_owes("Bob", CAN_RAISE + 1).ann.goes_bankrupt()


def test_a_hotel_raises_half_the_cost_of_five_buildings():
    hotels = has(cash=0) + owns(*BROWNS, buildings=HOTEL)
    with refused("can_raise"):
        ann_owes("Bob", 310, hotels).ann.goes_bankrupt()
    ann_owes("Bob", 311, hotels).ann.goes_bankrupt()


def test_only_the_oldest_debt_counts_against_bankruptcy():
    table = ann_owes("Bob", 100)
    table.banker.transfers("Ann", "Cat", 5000)
    with refused("can_raise"):
        table.ann.goes_bankrupt()


@pytest.mark.parametrize("rules", ["official", "superpoly", "bulgarian"])
def test_a_player_creditor_gets_everything_mortgages_fee_and_all(rules):
    table = ann_owes("Bob", rules=rules)
    table.ann.goes_bankrupt()
    assert table.cash == [0, 1500 + 7 + 4 * 25 - 20, 1500]
    assert (table.bob.deeds, table.bob.release_cards) == ([*BROWNS, READING, BOARDWALK], 1)
    assert (table.deed(BOARDWALK).mortgaged, table.game.houses_left) == (True, 32)
    assert (table.ann.bankrupt, table.ann.net_worth, table.ann.release_cards) == (True, 0, 0)
    assert table.awaiting == ("roll", "Bob")


def test_an_inherited_mortgage_is_lifted_without_interest_until_the_next_throw():
    table = ann_owes("Bob", ann=has(cash=0) + owns(READING, B_AND_O, mortgaged=True))
    table.ann.goes_bankrupt()
    table.bob.lifts(READING)
    table.bob.lands_on(JAIL)
    table.bob.lifts(B_AND_O)
    assert table.bob.cash == 1500 - 2 * 10 - 100 - 110


@pytest.mark.parametrize("creditor", ["bank", "pot"])
def test_the_bank_takes_the_cash_cancels_mortgages_and_auctions_in_board_order(creditor):
    table = ann_owes(creditor, free_parking_pot=True)
    table.ann.goes_bankrupt()
    assert (table.cash, table.game.pot) == ([0, 1500, 1500], 0)
    assert auctions_passed(table) == [MEDITERRANEAN, BALTIC, READING, BOARDWALK]
    assert (table.deed(BOARDWALK).owner, table.deed(BOARDWALK).mortgaged) == (None, False)
    assert table.awaiting == ("roll", "Bob")


def test_a_bankrupts_deed_is_won_free_of_its_mortgage():
    table = ann_owes("bank", ann=has(cash=0) + owns(BOARDWALK, mortgaged=True))
    table.ann.goes_bankrupt()
    table.cat.bids(100)
    table.banker.closes_auction()
    assert (table.cat.cash, table.cat.net_worth) == (1400, 1800)


def test_the_bank_returns_a_release_card_to_its_deck():
    table = ann_owes("bank", ann=has(cash=0, release_cards=1))
    table.ann.goes_bankrupt()
    table.bob.lands_on(CHANCE_1)
    table.bob.draws("release")
    assert table.bob.release_cards == 1


def test_a_bankrupts_hotels_are_sold_even_in_a_house_shortage():
    houses = owns(*PINKS, *ORANGES, *DARK_BLUES, buildings=4)
    table = ann_owes("Bob", ann=has(cash=0) + owns(*BROWNS, buildings=HOTEL), cat=houses)
    table.ann.goes_bankrupt()
    assert (table.bob.cash, table.game.houses_left, table.game.hotels_left) == (1750, 0, 12)


def test_resigning_with_a_debt_leaves_everything_to_the_oldest_creditor():
    table = ann_owes("Cat", 20, has(cash=10) + owns(READING))
    table.banker.transfers("Ann", "Bob", 500)
    table.ann.resigns()
    assert (table.cat.deeds, table.cash, table.debts) == ([READING], [0, 1500, 1510], [])


def test_resigning_without_a_debt_leaves_everything_to_the_bank():
    table = Table(players=THREE, bob=owns(READING))
    table.bob.resigns()
    assert (table.cash, auctions_passed(table)) == ([1500, 0, 1500], [READING])
    assert table.awaiting == ("roll", "Ann")


def test_debts_to_a_bankrupt_lapse_and_debts_between_others_stay():
    table = ann_owes("Bob", ann=has(cash=0), cat=has(cash=0))
    table.banker.transfers("Cat", "Ann", 30)
    table.banker.transfers("Cat", "Bob", 40)
    table.ann.goes_bankrupt()
    assert table.debts == [("Cat", "Bob", 40)]


def test_a_lapsed_debt_lets_the_next_one_be_paid():
    table = Table(players=THREE, cat=has(cash=50))
    table.banker.transfers("Cat", "Bob", 300)
    table.banker.transfers("Cat", "Ann", 40)
    table.bob.resigns()
    assert (table.cash, table.debts) == ([1540, 0, 10], [])


def test_offers_from_and_to_a_bankrupt_lapse():
    table = Table(players=THREE)
    made = table.ann.offers("Bob", give={"cash": 1})
    table.cat.offers("Ann", give={"cash": 1})
    between_others = table.bob.offers("Cat", give={"cash": 1})
    table.ann.resigns()
    with refused("offer_not_open"):
        table.bob.accepts(made)
    assert [offer["offer"] for offer in table.state["offers"]] == [between_others]


@pytest.mark.parametrize("dice", [(3, 3), (1, 1)], ids=["purchase", "card"])
def test_what_waited_for_a_bankrupt_lapses_with_the_throw_after_their_double(dice):
    table = Table(players=THREE)
    table.ann.rolls(*dice)
    table.ann.resigns()
    assert (table.awaiting, table.ann.position) == (("roll", "Bob"), sum(dice))


def test_the_fresh_throw_lapses_when_the_utilitys_owner_leaves_it_to_the_bank():
    table = Table(players=THREE, cat=owns(ELECTRIC))
    table.ann.lands_on(CHANCE_1)
    table.ann.draws("nearest-utility")
    table.cat.resigns()
    assert (auctions_passed(table), table.ann.cash) == ([ELECTRIC], 1500)
    assert table.awaiting == ("roll", "Bob")


def test_a_bankrupt_takes_no_further_part():
    table = Table(players=THREE)
    table.cat.resigns()
    with refused("player_out"):
        table.cat.resigns()
    with refused("player_out"):
        table.ann.offers("Cat", give={"cash": 1})
    with refused("player_out"):
        table.banker.transfers("bank", "Cat", 1)


def test_a_bankrupts_auctions_wait_for_the_purchase_in_hand_and_its_auction():
    table = Table(players=THREE, cat=owns(MEDITERRANEAN, READING))
    table.ann.lands_on(ORIENTAL)
    table.cat.resigns()
    assert table.awaiting == ("buy", "Ann", ORIENTAL)
    table.ann.declines()
    assert auctions_passed(table) == [ORIENTAL, MEDITERRANEAN, READING]


def test_a_bankruptcy_during_an_auction_queues_its_deeds_behind_it():
    table = Table(players=THREE, cat=owns(MEDITERRANEAN))
    table.ann.lands_on(ORIENTAL)
    table.ann.declines()
    table.bob.bids(40)
    table.cat.resigns()
    assert auctions_passed(table) == [ORIENTAL, MEDITERRANEAN]
    assert (table.bob.deeds, table.bob.cash) == ([ORIENTAL], 1460)


def test_bankruptcy_on_pay_each_favours_the_first_player_left_unpaid():
    table = Table(players=FOUR, ann=has(cash=60) + owns(BALTIC))
    table.ann.lands_on(CHANCE_1)
    table.ann.draws("chairman")
    table.ann.goes_bankrupt()
    assert (table.cash, table.cat.deeds, table.debts) == ([0, 1550, 1510, 1500], [BALTIC], [])


def test_the_drawer_keeps_the_throw_after_a_double_when_a_birthday_ruins_another():
    table = Table(players=THREE, bob=has(cash=4))
    table.ann.rolls(1, 1)
    table.ann.draws("birthday")
    table.bob.goes_bankrupt()
    assert (table.cash, table.awaiting) == ([1514, 0, 1490], ("roll", "Ann"))


def test_the_fee_on_an_inheritance_can_ruin_the_heir():
    ann = has(cash=0) + owns(BOARDWALK, mortgaged=True)
    table = ann_owes("Bob", ann=ann, players=FOUR, bob=has(cash=19))
    table.ann.goes_bankrupt()
    assert table.debts == [("Bob", "bank", 20)]
    table.bob.goes_bankrupt()
    assert (auctions_passed(table), table.awaiting) == ([BOARDWALK], ("roll", "Cat"))


def test_inherited_cash_pays_the_heirs_older_debt_before_the_fee():
    ann = has(cash=50) + owns(BOARDWALK, mortgaged=True)
    table = ann_owes("Bob", ann=ann, bob=has(cash=0))
    table.banker.transfers("Bob", "Cat", 50)
    table.ann.goes_bankrupt()
    assert (table.cash, table.debts) == ([0, 0, 1550], [("Bob", "bank", 20)])
