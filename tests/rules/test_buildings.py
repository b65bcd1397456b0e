import pytest

from tests.support.table import (
    BALTIC,
    BOARDWALK,
    BROWNS,
    DARK_BLUES,
    ELECTRIC,
    GO,
    HOTEL,
    ILLINOIS,
    JAIL,
    LIGHT_BLUES,
    MEDITERRANEAN,
    ORANGES,
    ORIENTAL,
    PINKS,
    READING,
    REDS,
    ST_JAMES,
    STATIONS,
    THREE,
    UTILITIES,
    VERMONT,
    Table,
    has,
    owns,
    refused,
    reprinted,
)


def holding_houses(count):
    """Pinks, oranges and reds with that many houses between them."""
    streets = PINKS + ORANGES + REDS
    each, extra = divmod(count, len(streets))
    return owns(*streets[:extra], buildings=each + 1) + owns(*streets[extra:], buildings=each)


def test_a_house_costs_its_streets_house_price():
    table = Table(ann=owns(*BROWNS, *DARK_BLUES))
    table.ann.builds(BALTIC, BOARDWALK)
    assert (table.buildings(BALTIC, BOARDWALK), table.ann.cash) == ([1, 1], 1250)
    assert table.game.houses_left == 30


def test_building_needs_the_whole_group():
    with refused("group_incomplete"):
        Table(ann=owns(BALTIC), bob=owns(MEDITERRANEAN)).ann.builds(BALTIC)


def test_nobody_builds_on_or_sells_from_anothers_street():
    table = Table(bob=owns(*BROWNS, buildings=1))
    with refused("not_owner"):
        table.ann.builds(BALTIC)
    with refused("not_owner"):
        table.ann.sells(BALTIC)


@pytest.mark.parametrize("square", [READING, ELECTRIC, GO])
def test_only_streets_take_buildings(square):
    with refused("not_a_street"):
        Table(ann=owns(*STATIONS, *UTILITIES)).ann.builds(square)


@pytest.mark.parametrize("square", BROWNS)
def test_building_needs_a_group_with_no_mortgage(square):
    with refused("group_mortgaged"):
        Table(ann=owns(BALTIC) + owns(MEDITERRANEAN, mortgaged=True)).ann.builds(square)


@pytest.mark.parametrize(
    ("standing", "code"), [(0, "first_house_first"), (1, "build_evenly"), (3, "build_evenly")]
)
def test_no_street_gets_more_than_one_ahead(standing, code):
    table = Table(ann=owns(*LIGHT_BLUES, buildings=standing))
    table.ann.builds(ORIENTAL, VERMONT)
    with refused(code):
        table.ann.builds(ORIENTAL)


def test_builds_go_in_the_order_given_all_or_nothing():
    table = Table(ann=owns(*BROWNS))
    with refused("first_house_first"):
        table.ann.builds(BALTIC, BALTIC, MEDITERRANEAN)
    assert (table.buildings(*BROWNS), table.ann.cash) == ([0, 0], 1500)
    table.ann.builds(BALTIC, MEDITERRANEAN, BALTIC)
    assert (table.buildings(*BROWNS), table.ann.cash) == ([1, 2], 1350)


def test_building_never_makes_a_debt():
    table = Table(ann=owns(*BROWNS) + has(cash=100))
    with refused("not_enough_cash"):
        table.ann.builds(*BROWNS, BALTIC)
    table.ann.builds(*BROWNS)
    assert table.ann.cash == 0


def test_a_hotel_costs_one_more_house_and_gives_four_back():
    table = Table(ann=owns(*BROWNS, buildings=4))
    table.ann.builds(BALTIC)
    assert (table.deed(BALTIC).buildings, table.ann.cash) == (HOTEL, 1450)
    assert (table.game.houses_left, table.game.hotels_left) == (28, 11)


def test_nothing_follows_a_hotel():
    with refused("hotel_is_the_top"):
        Table(ann=owns(*BROWNS, buildings=HOTEL)).ann.builds(BALTIC)


def test_there_are_only_32_houses():
    table = Table(ann=owns(*BROWNS), bob=holding_houses(31))
    with refused("no_houses_left"):
        table.ann.builds(*BROWNS)
    table.ann.builds(BALTIC)
    with refused("no_houses_left"):
        table.ann.builds(MEDITERRANEAN)


def test_there_are_only_12_hotels():
    hotels = owns(*PINKS, *ORANGES, *REDS, *DARK_BLUES, buildings=HOTEL)
    table = Table(ann=owns(*BROWNS, buildings=4), bob=hotels)
    with refused("no_hotels_left"):
        table.ann.builds(*BROWNS)
    table.ann.builds(BALTIC)
    assert table.game.hotels_left == 0


def test_a_missing_house_cannot_be_skipped_on_the_way_to_a_hotel():
    table = Table(ann=owns(*BROWNS, buildings=3), bob=holding_houses(25))
    with refused("no_houses_left"):
        table.ann.builds(*BROWNS, *BROWNS)


def test_a_hotel_frees_houses_for_later_builds_in_the_same_action():
    table = Table(ann=owns(*BROWNS, buildings=4) + owns(*DARK_BLUES), bob=holding_houses(24))
    with refused("no_houses_left"):
        table.ann.builds(BOARDWALK, BALTIC)
    table.ann.builds(BALTIC, BOARDWALK)
    assert table.game.houses_left == 3


def test_the_bank_buys_a_house_back_at_half_its_cost():
    table = Table(ann=owns(*REDS, buildings=1))
    table.ann.sells(ILLINOIS)
    assert (table.ann.cash, table.game.houses_left) == (1575, 30)


def test_half_a_buildings_cost_is_rounded_down():
    table = Table(edition=reprinted(*BROWNS, house_cost=55), ann=owns(*BROWNS, buildings=1))
    table.ann.sells(BALTIC)
    assert table.ann.cash == 1527


def test_a_sold_hotel_leaves_four_houses():
    table = Table(ann=owns(*BROWNS, buildings=HOTEL))
    table.ann.sells(BALTIC)
    assert (table.buildings(*BROWNS), table.ann.cash) == ([HOTEL, 4], 1525)
    assert (table.game.houses_left, table.game.hotels_left) == (28, 11)


def test_a_sale_is_judged_by_what_it_leaves():
    table = Table(ann=owns(*BROWNS, buildings=3))
    with refused("sell_evenly"):
        table.ann.sells(BALTIC, BALTIC)
    table.ann.sells(BALTIC, BALTIC, BALTIC, MEDITERRANEAN, MEDITERRANEAN)
    assert (table.buildings(*BROWNS), table.ann.cash) == ([1, 0], 1625)


def test_only_what_stands_can_be_sold():
    with refused("too_few_buildings"):
        Table(ann=owns(*BROWNS, buildings=1)).ann.sells(*BROWNS, BALTIC)


def test_in_a_shortage_hotels_are_sold_down_to_what_the_supply_allows():
    table = Table(ann=owns(*BROWNS, buildings=HOTEL), bob=holding_houses(29))
    for too_little in ([BALTIC], BROWNS * 3):
        with refused("house_shortage"):
            table.ann.sells(*too_little)
    table.ann.sells(*BROWNS * 3, BALTIC)
    assert (table.buildings(*BROWNS), table.ann.cash) == ([2, 1], 1675)
    assert table.game.houses_left == 0


def test_with_no_house_left_hotels_can_still_be_sold_outright():
    table = Table(ann=owns(*BROWNS, buildings=HOTEL), bob=holding_houses(32))
    table.ann.sells(*BROWNS * 5)
    assert (table.ann.cash, table.game.hotels_left) == (1750, 12)


def test_houses_sold_in_the_same_sale_can_replace_a_hotel():
    table = Table(ann=owns(*BROWNS, buildings=HOTEL) + holding_houses(32))
    table.ann.sells(BALTIC, *PINKS, ST_JAMES)
    assert (table.deed(BALTIC).buildings, table.game.houses_left) == (4, 0)


@pytest.mark.parametrize("switches", [{"rules": "bulgarian"}, {"build_on_own_turn": True}])
def test_ones_own_turn_runs_from_the_awaited_throw_until_another_player_throws(switches):
    table = Table(players=THREE, bob=owns(*BROWNS), **switches)
    table.ann.lands_on(READING)
    with refused("not_own_turn"):
        table.bob.builds(BALTIC)
    table.ann.buys()
    table.bob.builds(BALTIC)
    table.bob.lands_on(JAIL)
    table.bob.builds(MEDITERRANEAN)
    table.cat.lands_on(ORIENTAL)
    with refused("not_own_turn"):
        table.bob.builds(BALTIC)


@pytest.mark.parametrize(
    "switches", [{}, {"rules": "superpoly"}, {"rules": "bulgarian", "build_on_own_turn": False}]
)
def test_elsewhere_anyone_builds_at_any_time(switches):
    table = Table(bob=owns(*BROWNS), **switches)
    table.bob.builds(BALTIC)
    assert table.deed(BALTIC).buildings == 1


def test_selling_is_never_tied_to_ones_own_turn():
    table = Table(rules="bulgarian", bob=owns(*BROWNS, buildings=1))
    table.bob.sells(BALTIC)
    assert table.bob.cash == 1525
