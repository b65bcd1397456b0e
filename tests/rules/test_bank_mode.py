import pytest

from tests.support.table import (
    B_AND_O,
    BALTIC,
    BOARDWALK,
    BROWNS,
    DEEDS,
    ELECTRIC,
    GO,
    INCOME_TAX,
    LUXURY_TAX,
    READING,
    STATIONS,
    THREE,
    Table,
    has,
    jailed,
    owns,
    refused,
)


def bank(**more):
    return Table(mode="bank", **more)


def test_there_are_no_turns_and_the_first_player_is_only_shown():
    table = bank(first="Bob")
    assert (table.awaiting, table.game.first) == (None, "Bob")
    table.ann.does("salary")
    table.ann.does("salary")
    assert (table.cash, table.awaiting) == ([1900, 1500], None)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("roll", {"dice": [1, 2]}), ("decline", {}), ("bid", {"amount": 1}), ("close_auction", {})],
)
def test_there_are_no_throws_and_no_bidding(kind, fields):
    with refused("needs_full_mode"):
        bank().banker.does(kind, player="Ann", **fields)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("salary", {}),
        ("rent", {"square": BALTIC}),
        ("tax", {"square": INCOME_TAX}),
        ("free_parking", {}),
        ("go_to_jail", {}),
        ("leave_jail", {}),
    ],
)
def test_full_mode_takes_no_reports(kind, fields):
    with refused("needs_bank_mode"):
        Table().ann.does(kind, **fields)


def test_a_deed_is_bought_at_its_price_or_at_what_an_auction_gave():
    table = bank()
    table.ann.buys(square=BOARDWALK)
    table.bob.buys(square=BALTIC, amount=75)
    assert (table.cash, table.ann.deeds, table.bob.deeds) == ([1100, 1425], [BOARDWALK], [BALTIC])


@pytest.mark.parametrize(
    ("terms", "code"),
    [
        ({}, "square_needed"),
        ({"square": INCOME_TAX}, "not_a_deed"),
        ({"square": BALTIC}, "already_owned"),
        ({"square": BOARDWALK}, "not_enough_cash"),
        ({"square": READING, "amount": 400}, "not_enough_cash"),
    ],
)
def test_a_purchase_needs_an_unowned_deed_and_the_cash(terms, code):
    with refused(code):
        bank(ann=has(cash=399), bob=owns(BALTIC)).ann.buys(**terms)


@pytest.mark.parametrize(
    ("report", "rent"),
    [
        ({"square": BALTIC}, 60),
        ({"square": READING}, 50),
        ({"square": READING, "card": "nearest-station"}, 100),
        ({"square": ELECTRIC, "dice": [3, 4]}, 28),
        ({"square": ELECTRIC, "dice": [3, 4], "card": "nearest-utility"}, 70),
        ({"square": B_AND_O}, 0),
    ],
)
def test_the_bank_works_out_a_reported_rent(report, rent):
    bob = owns(*BROWNS, buildings=2) + owns(READING, ELECTRIC) + owns(B_AND_O, mortgaged=True)
    table = bank(bob=bob)
    table.ann.does("rent", **report)
    assert table.cash == [1500 - rent, 1500 + rent]


@pytest.mark.parametrize(
    ("report", "code"),
    [
        ({"square": BOARDWALK}, "nobody_to_pay"),
        ({"square": BALTIC}, "own_deed"),
        ({"square": ELECTRIC}, "dice_needed"),
        ({"square": READING, "dice": [1, 2]}, "dice_not_needed"),
        ({"square": READING, "card": "nearest-utility"}, "card_does_not_raise_rent"),
    ],
)
def test_a_rent_that_could_not_be_is_refused(report, code):
    with refused(code):
        bank(ann=owns(BALTIC), bob=owns(READING, ELECTRIC)).ann.does("rent", **report)


def test_with_the_servers_dice_it_throws_for_a_utility():
    table = bank(dice="server", luck=[(2, 3)], bob=owns(ELECTRIC))
    with refused("server_dice"):
        table.ann.does("rent", square=ELECTRIC, dice=[1, 1])
    table.ann.does("rent", square=ELECTRIC)
    assert table.ann.cash == 1480


def test_a_tax_is_reported_by_its_square():
    table = bank()
    with refused("not_a_tax"):
        table.ann.does("tax", square=BALTIC)
    table.ann.does("tax", square=LUXURY_TAX)
    assert table.ann.cash == 1400


def test_a_card_needs_its_deck_and_moves_money_as_ever():
    table = bank(players=THREE)
    with refused("deck_needed"):
        table.ann.draws("chairman")
    table.ann.draws("chairman", deck="chance")
    assert table.cash == [1400, 1550, 1550]


@pytest.mark.parametrize("card", ["advance-0", "advance-39", "back-3", "nearest-station", "jail"])
def test_a_card_that_moves_a_token_is_only_recorded(card):
    table = bank(bob=owns(BOARDWALK, *STATIONS))
    table.ann.draws(card, deck="chance")
    assert (table.cash, table.ann.position, table.ann.in_jail) == ([1500, 1500], GO, False)
    assert table.awaiting is None


def test_jail_is_entered_and_left_by_saying_so():
    table = bank()
    with refused("not_in_jail"):
        table.ann.does("leave_jail")
    table.ann.does("go_to_jail")
    with refused("already_in_jail"):
        table.ann.does("go_to_jail")
    table.ann.does("leave_jail")
    assert (table.ann.in_jail, table.ann.cash) == (False, 1500)


def test_a_prisoners_bans_hold():
    table = bank(rules="bulgarian", ann=owns(*BROWNS))
    table.ann.does("go_to_jail")
    with refused("prisoner_cannot_deal"):
        table.ann.builds(BALTIC)
    with refused("prisoner_cannot_deal"):
        table.ann.buys(square=READING, amount=10)
    table.bob.does("rent", square=BALTIC)
    assert table.cash == [1500, 1500]


def test_the_fine_may_be_paid_at_any_time_under_any_rules():
    table = bank(rules="superpoly", bob=jailed())
    table.bob.does("pay_fine")
    assert (table.bob.in_jail, table.bob.cash) == (False, 1450)


def test_building_waits_for_no_turn():
    table = bank(rules="bulgarian", bob=owns(*BROWNS))
    table.bob.builds(BALTIC)
    assert table.bob.cash == 1450


def test_there_is_no_closing_auction():
    table = bank(rules="bulgarian", bob=owns(*DEEDS[2:]))
    table.ann.buys(square=BALTIC)
    assert (table.awaiting, table.state["auctions"]) == (None, [])


THROWS = [("salary", {}), ("buy", {"square": BALTIC}), ("rent", {"square": BOARDWALK})]
A_CARD = ("card", {"deck": "chest", "card": "shares"})


@pytest.mark.parametrize(("kind", "fields"), [*THROWS, A_CARD])
def test_an_open_debt_stops_what_counts_as_a_throw_and_any_draw(kind, fields):
    table = bank(bob=has(cash=0) + owns(BOARDWALK))
    table.bob.does("tax", square=INCOME_TAX)
    assert table.awaiting == ("debt", "Bob")
    with refused("debt_open"):
        table.ann.does(kind, **fields)
    table.bob.mortgages(BOARDWALK)
    table.ann.does(kind, **fields)


@pytest.mark.parametrize(
    ("report", "lifting"),
    [*((each, 110) for each in THROWS), (A_CARD, 100), (("tax", {"square": LUXURY_TAX}), 100)],
)
def test_a_salary_purchase_or_rent_ends_the_cheap_lifting(report, lifting):
    table = bank(ann=owns(READING, mortgaged=True), cat=owns(BOARDWALK))
    table.ann.trades("Bob", give={"deeds": [READING]})
    kind, fields = report
    table.ann.does(kind, **fields)
    table.bob.lifts(READING)
    assert table.bob.cash == 1490 - lifting


def test_a_bankrupts_deeds_are_simply_for_sale_again():
    table = bank(cat=owns(READING, mortgaged=True))
    table.cat.resigns()
    assert table.awaiting is None
    table.ann.buys(square=READING)
    assert (table.ann.cash, table.deed(READING).mortgaged) == (1300, False)


def test_a_prisoner_who_may_not_deal_buys_nothing_with_just_the_bank():
    with refused("prisoner_cannot_deal"):
        Table(mode="bank", rules="bulgarian", ann=jailed()).ann.buys(square=BALTIC)
    assert Table(mode="bank", ann=jailed()).ann.buys(square=BALTIC)
