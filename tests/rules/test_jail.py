import pytest

from tests.support.table import (
    ATLANTIC,
    BALTIC,
    BROWNS,
    ELECTRIC,
    FREE_PARKING,
    GO_TO_JAIL,
    JAIL,
    LIGHT_BLUES,
    MARVIN_GARDENS,
    MEDITERRANEAN,
    NORTH_CAROLINA,
    ORIENTAL,
    READING,
    ST_JAMES,
    STATES,
    THREE,
    Table,
    at,
    has,
    jailed,
    near,
    owns,
    refused,
)


def test_the_square_sends_a_player_to_jail_with_no_salary_and_ends_the_turn():
    table = Table(ann=at(ATLANTIC))
    table.ann.rolls(2, 2)
    assert (table.ann.position, table.ann.in_jail, table.ann.cash) == (JAIL, True, 1500)
    assert table.awaiting == ("roll", "Bob")


@pytest.mark.parametrize("start", [NORTH_CAROLINA, MARVIN_GARDENS])
def test_a_card_sends_a_player_to_jail_with_no_salary_and_ends_the_turn(start):
    table = Table(ann=at(start))
    table.ann.rolls(2, 2)
    table.ann.draws("jail")
    assert (table.ann.position, table.ann.in_jail, table.ann.cash) == (JAIL, True, 1500)
    assert table.awaiting == ("roll", "Bob")


@pytest.mark.parametrize(("way_out", "cash"), [("pay_fine", 1450), ("use_release_card", 1500)])
def test_the_fine_or_a_card_gives_an_ordinary_turn(way_out, cash):
    table = Table(ann=jailed(throws=2) + has(release_cards=1))
    table.ann.does(way_out)
    assert (table.ann.in_jail, table.ann.position, table.ann.cash) == (False, JAIL, cash)
    table.ann.rolls(5, 5)
    assert (table.ann.position, table.awaiting) == (FREE_PARKING, ("roll", "Ann"))


@pytest.mark.parametrize("way_out", ["pay_fine", "use_release_card"])
def test_a_prisoner_leaves_only_before_their_own_throw(way_out):
    table = Table(ann=jailed() + has(release_cards=1))
    table.ann.rolls(1, 2)
    with refused("not_before_throw"):
        table.ann.does(way_out)


@pytest.mark.parametrize("way_out", ["pay_fine", "use_release_card"])
def test_a_visitor_has_no_jail_to_leave(way_out):
    with refused("not_in_jail"):
        Table(ann=at(JAIL) + has(release_cards=1)).ann.does(way_out)


def test_a_card_must_be_held_to_be_used():
    with refused("not_enough_release_cards"):
        Table(ann=jailed()).ann.does("use_release_card")


def test_paying_early_needs_the_cash():
    with refused("not_enough_cash"):
        Table(ann=jailed() + has(cash=49) + owns(READING)).ann.does("pay_fine")


@pytest.mark.parametrize("switches", [{"rules": "superpoly"}, {"jail_pay_early": False}])
def test_where_the_fine_cannot_be_paid_early_a_card_still_frees(switches):
    table = Table(ann=jailed() + has(release_cards=1), **switches)
    with refused("no_paying_early"):
        table.ann.does("pay_fine")
    table.ann.does("use_release_card")
    assert not table.ann.in_jail


@pytest.mark.parametrize(
    "switches", [{"rules": "bulgarian"}, {"rules": "superpoly", "jail_pay_early": True}]
)
def test_the_fine_can_be_paid_early_where_the_switch_says_so(switches):
    table = Table(ann=jailed(), **switches)
    table.ann.does("pay_fine")
    assert (table.ann.in_jail, table.ann.cash) == (False, 1450)


@pytest.mark.parametrize(
    ("switches", "thrown", "fine"),
    [
        ({"rules": "official"}, 0, 0),
        ({"rules": "official"}, 2, 0),
        ({"rules": "bulgarian"}, 2, 0),
        ({"rules": "superpoly"}, 1, 0),
        ({"rules": "superpoly"}, 2, 50),
        ({"rules": "superpoly", "jail_free_throws": 3}, 2, 0),
        ({"jail_free_throws": 2}, 2, 50),
    ],
)
def test_a_double_moves_a_prisoner_out_with_no_throw_after_it(switches, thrown, fine):
    table = Table(ann=jailed(thrown), **switches)
    table.ann.rolls(5, 5)
    assert (table.ann.in_jail, table.ann.position) == (False, FREE_PARKING)
    assert (table.ann.cash, table.awaiting) == (1500 - fine, ("roll", "Bob"))


def test_a_double_after_the_free_throws_does_not_free():
    table = Table(ann=jailed(throws=1), jail_free_throws=1)
    table.ann.rolls(5, 5)
    assert (table.ann.in_jail, table.awaiting) == (True, ("roll", "Bob"))


def test_two_failed_throws_cost_nothing_and_the_third_costs_the_fine():
    table = Table(ann=jailed())
    for _ in range(2):
        table.ann.rolls(1, 2)
        assert (table.ann.in_jail, table.ann.position, table.ann.cash) == (True, JAIL, 1500)
        table.bob.rolls(4, 6)
    table.ann.rolls(1, 2)
    assert (table.ann.in_jail, table.ann.cash) == (False, 1450)
    assert table.awaiting == ("buy", "Ann", STATES)


def test_a_third_throw_with_no_cash_moves_only_once_the_fine_is_paid():
    table = Table(ann=jailed(throws=2) + has(cash=0) + owns(READING), bob=owns(ST_JAMES))
    table.ann.rolls(2, 4)
    assert (table.ann.in_jail, table.ann.position) == (True, JAIL)
    assert table.debts == [("Ann", "bank", 50)]
    table.ann.mortgages(READING)
    assert (table.ann.in_jail, table.ann.position) == (False, ST_JAMES)
    assert (table.cash, table.awaiting) == ([36, 1514], ("roll", "Bob"))


def test_the_move_after_the_fine_can_open_a_second_debt():
    table = Table(ann=jailed(throws=2) + has(cash=20) + owns(BALTIC), bob=owns(ST_JAMES))
    table.ann.rolls(2, 4)
    table.ann.mortgages(BALTIC)
    assert (table.ann.cash, table.debts) == (0, [("Ann", "Bob", 14)])


def test_a_card_is_too_late_after_the_third_throw():
    table = Table(ann=jailed(throws=2) + has(cash=0, release_cards=1))
    table.ann.rolls(1, 2)
    with refused("not_before_throw"):
        table.ann.does("use_release_card")


def test_a_prisoner_bankrupt_by_the_fine_never_moves():
    table = Table(players=THREE, ann=jailed(throws=2) + has(cash=49))
    table.ann.rolls(1, 2)
    table.ann.goes_bankrupt()
    assert (table.ann.position, table.ann.in_jail) == (JAIL, False)
    assert table.awaiting == ("roll", "Bob")


def test_a_utility_counts_the_throw_that_left_jail():
    table = Table(ann=jailed(), bob=owns(ELECTRIC))
    table.ann.rolls(1, 1)
    assert table.cash == [1492, 1508]


def test_a_second_stay_has_three_throws_again():
    table = Table(ann=jailed(throws=2))
    table.ann.rolls(3, 4)
    table.ann.draws("jail")
    for _ in range(2):
        table.bob.rolls(4, 6)
        table.ann.rolls(1, 2)
    assert (table.ann.in_jail, table.ann.cash) == (True, 1450)


DEALS = {
    "bid": lambda table: table.bob.bids(10),
    "build": lambda table: table.bob.builds(ORIENTAL),
    "sell": lambda table: table.bob.sells(ORIENTAL),
    "offer": lambda table: table.bob.offers("Ann", give={"cash": 1}),
    "be offered": lambda table: table.ann.offers("Bob", give={"cash": 1}),
}


def bob_in_jail_at_an_auction(**switches):
    bob = jailed() + owns(*LIGHT_BLUES, buildings=1) + owns(READING)
    table = Table(bob=bob, build_on_own_turn=False, **switches)
    table.ann.lands_on(BALTIC)
    table.ann.declines()
    return table


@pytest.mark.parametrize("deal", DEALS)
@pytest.mark.parametrize(
    "switches", [{}, {"rules": "superpoly"}, {"rules": "bulgarian", "jailed_can_deal": True}]
)
def test_a_prisoner_deals_where_the_switch_says_so(deal, switches):
    DEALS[deal](bob_in_jail_at_an_auction(**switches))


@pytest.mark.parametrize("deal", DEALS)
@pytest.mark.parametrize("switches", [{"rules": "bulgarian"}, {"jailed_can_deal": False}])
def test_elsewhere_a_prisoner_does_not_deal(deal, switches):
    table = bob_in_jail_at_an_auction(**switches)
    with refused("prisoner_cannot_deal"):
        DEALS[deal](table)


def test_a_prisoner_who_may_not_deal_still_mortgages_and_lifts():
    table = bob_in_jail_at_an_auction(rules="bulgarian")
    table.bob.mortgages(READING)
    table.bob.lifts(READING)
    assert table.bob.cash == 1490


def test_a_prisoner_who_may_not_deal_sells_buildings_only_while_in_debt():
    ann = jailed(throws=1) + has(cash=0) + owns(*BROWNS, buildings=1)
    table = Table(rules="bulgarian", ann=ann)
    table.banker.transfers("Ann", "bank", 25)
    table.ann.sells(BALTIC)
    with refused("prisoner_cannot_deal"):
        table.ann.sells(MEDITERRANEAN)


def test_an_offer_cannot_be_accepted_once_its_maker_may_not_deal():
    table = Table(rules="bulgarian", ann=near(GO_TO_JAIL))
    offer = table.ann.offers("Bob", give={"cash": 10})
    table.ann.lands_on(GO_TO_JAIL)
    with refused("prisoner_cannot_deal"):
        table.bob.accepts(offer)
