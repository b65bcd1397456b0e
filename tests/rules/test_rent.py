import pytest

from tests.support.table import (
    B_AND_O,
    BALTIC,
    BOARDWALK,
    CONNECTICUT,
    DARK_BLUES,
    ELECTRIC,
    HOTEL,
    JAIL,
    LIGHT_BLUES,
    MEDITERRANEAN,
    ORIENTAL,
    READING,
    SHORT_LINE,
    STATIONS,
    UTILITIES,
    VERMONT,
    WATER_WORKS,
    Table,
    at,
    has,
    jailed,
    near,
    owns,
)


def rent_on(square, holding, **more):
    table = Table(ann=near(square) + has(cash=5000), bob=holding + has(cash=0), salary=0, **more)
    table.ann.lands_on(square)
    assert table.ann.cash + table.bob.cash == 5000
    assert table.awaiting == ("roll", "Bob")
    return table.bob.cash


def test_rent_is_charged_without_being_asked_for():
    table = Table(bob=owns(BALTIC))
    table.ann.rolls(1, 2)
    assert table.cash == [1496, 1504]


def test_no_rent_is_due_on_ones_own_deed():
    table = Table(ann=owns(BALTIC))
    table.ann.rolls(1, 2)
    assert (table.cash, table.awaiting) == ([1500, 1500], ("roll", "Bob"))


@pytest.mark.parametrize("square", [BALTIC, READING, ELECTRIC])
def test_a_mortgaged_deed_earns_no_rent(square):
    assert rent_on(square, owns(square, mortgaged=True)) == 0


@pytest.mark.parametrize(
    ("buildings", "rent"), [(1, 200), (2, 600), (3, 1400), (4, 1700), (HOTEL, 2000)]
)
def test_a_street_earns_by_its_buildings(buildings, rent):
    assert rent_on(BOARDWALK, owns(*DARK_BLUES, buildings=buildings)) == rent


def test_an_unbuilt_street_earns_double_in_a_whole_group():
    assert rent_on(CONNECTICUT, owns(*LIGHT_BLUES)) == 16


def test_most_of_a_group_is_not_the_whole_group():
    assert rent_on(CONNECTICUT, owns(VERMONT, CONNECTICUT)) == 8
    assert rent_on(CONNECTICUT, owns(VERMONT, CONNECTICUT), cat=owns(ORIENTAL)) == 8


@pytest.mark.parametrize("neighbour", [{"mortgaged": True}, {"buildings": 1}])
def test_the_double_rent_holds_beside_a_mortgaged_or_built_street(neighbour):
    assert rent_on(BALTIC, owns(BALTIC) + owns(MEDITERRANEAN, **neighbour)) == 8


@pytest.mark.parametrize(("owned", "rent"), [(1, 25), (2, 50), (3, 100), (4, 200)])
def test_a_station_earns_by_the_number_owned(owned, rent):
    assert rent_on(READING, owns(*STATIONS[:owned])) == rent


def test_another_players_stations_do_not_count():
    assert rent_on(READING, owns(READING), cat=owns(B_AND_O, SHORT_LINE)) == 25


def test_a_mortgaged_station_counts_as_owned():
    assert rent_on(READING, owns(READING) + owns(B_AND_O, SHORT_LINE, mortgaged=True)) == 100


@pytest.mark.parametrize(
    ("holding", "rent"),
    [
        (owns(ELECTRIC), 44),
        (owns(*UTILITIES), 110),
        (owns(ELECTRIC) + owns(WATER_WORKS, mortgaged=True), 110),
    ],
)
def test_a_utility_earns_four_times_the_throw_or_ten_with_both(holding, rent):
    table = Table(ann=at(MEDITERRANEAN), bob=holding)
    table.ann.rolls(5, 6)
    assert table.cash == [1500 - rent, 1500 + rent]


def test_a_utility_counts_only_the_throw_that_reached_it():
    table = Table(bob=owns(ELECTRIC))
    table.ann.rolls(5, 5)
    table.ann.rolls(1, 1)
    assert table.ann.cash == 1492


@pytest.mark.parametrize(
    ("switches", "rent"),
    [
        ({"rules": "official"}, 4),
        ({"rules": "superpoly"}, 4),
        ({"rules": "bulgarian"}, 0),
        ({"rules": "official", "jailed_collects_rent": False}, 0),
        ({"rules": "bulgarian", "jailed_collects_rent": True}, 4),
    ],
)
def test_a_prisoner_collects_rent_only_where_the_switch_says_so(switches, rent):
    assert rent_on(BALTIC, owns(BALTIC) + jailed(), **switches) == rent


def test_an_owner_who_only_visits_jail_collects_rent():
    assert rent_on(BALTIC, owns(BALTIC) + at(JAIL), rules="bulgarian") == 4
