import pytest

from domain.editions.builtin import built_in
from tests.support.table import (
    B_AND_O,
    BALTIC,
    BOARDWALK,
    BROWNS,
    CHANCE_1,
    CHANCE_2,
    CHANCE_3,
    CHEST_1,
    CHEST_2,
    ELECTRIC,
    FOUR,
    GO,
    HOTEL,
    INCOME_TAX,
    MEDITERRANEAN,
    NORTH_CAROLINA,
    PENNSYLVANIA_RAILROAD,
    READING,
    REDS,
    SHORT_LINE,
    ST_CHARLES,
    UTILITIES,
    WATER_WORKS,
    Table,
    at,
    has,
    jailed,
    malformed,
    near,
    owns,
    refused,
)


def on_card(square=CHANCE_1, ann=None, **more):
    """Ann has just landed there."""
    table = Table(ann=near(square) + (ann or has()), **more)
    table.ann.lands_on(square)
    return table


def test_a_card_square_waits_for_its_player_to_draw():
    table = on_card()
    assert table.awaiting == ("card", "Ann", "chance")
    with refused("awaiting_card"):
        table.bob.draws("dividend")
    table.ann.draws("dividend")
    with refused("awaiting_roll"):
        table.ann.draws("dividend")


def test_a_card_comes_from_the_deck_of_the_square():
    table = on_card(CHEST_2)
    with refused("unknown_card"):
        table.ann.draws("dividend")
    with refused("awaiting_card"):
        table.ann.draws("dividend", deck="chance")


@pytest.mark.parametrize(
    ("square", "card", "cash"),
    [
        (CHANCE_1, "loan", 1650),
        (CHANCE_1, "speeding", 1485),
        (CHEST_2, "bank-error", 1700),
        (CHEST_2, "hospital", 1400),
    ],
)
def test_a_card_pays_or_charges_its_sum(square, card, cash):
    table = on_card(square)
    table.ann.draws(card)
    assert (table.cash, table.awaiting) == ([cash, 1500], ("roll", "Bob"))


def test_a_card_that_the_edition_lacks_is_entered_by_its_effect():
    table = on_card()
    with malformed():
        table.ann.draws("loan", effect={"kind": "collect", "amount": 45})
    table.ann.draws(effect={"kind": "collect", "amount": 45})
    assert table.ann.cash == 1545


def test_the_server_deals_a_deck_from_top_to_bottom():
    deck = [card.id for card in built_in("classic-us").chest.cards if card.id != "release"]
    table = Table(mode="bank", dice="server", luck=["release", *deck, *deck])
    table.ann.draws(deck="chest")
    for dealt in range(len(deck)):
        table.ann.draws(deck="chest")
        assert sorted(table.randomness.choices) == sorted(deck[dealt:])
    for card in deck:
        table.ann.draws(deck="chest")
        assert list(table.randomness.choices) == [card]


def test_with_the_servers_dice_nobody_names_a_card():
    table = Table(dice="server", luck=[(3, 4), "loan"])
    table.ann.rolls()
    with refused("server_dice"):
        table.ann.draws("loan")
    with refused("server_dice"):
        table.ann.draws(effect={"kind": "collect", "amount": 150})
    table.ann.draws()
    assert (table.ann.cash, len(table.randomness.choices)) == (1650, 16)


def test_a_cards_move_takes_effect_as_a_throws_does():
    table = on_card(bob=owns(BOARDWALK))
    table.ann.draws("advance-39")
    assert (table.ann.position, table.cash) == (BOARDWALK, [1450, 1550])


@pytest.mark.parametrize(("card", "square"), [("advance-0", GO), ("advance-11", ST_CHARLES)])
def test_a_card_that_reaches_or_passes_go_pays_one_salary(card, square):
    table = on_card(CHANCE_2)
    table.ann.draws(card)
    assert (table.ann.position, table.ann.cash) == (square, 1700)


def test_one_turn_can_bring_two_salaries():
    table = Table(ann=at(BOARDWALK))
    table.ann.lands_on(CHEST_1)
    table.ann.draws("advance-0")
    assert table.ann.cash == 1900


def test_an_advance_to_ones_own_square_is_a_full_lap():
    table = on_card()
    table.ann.draws(effect={"kind": "advance", "square": CHANCE_1})
    assert (table.ann.cash, table.awaiting) == (1700, ("card", "Ann", "chance"))


def test_going_back_three_squares_lands_there():
    table = on_card()
    table.ann.draws("back-3")
    assert (table.ann.position, table.ann.cash) == (INCOME_TAX, 1300)


@pytest.mark.parametrize(("steps", "square"), [(7, GO), (8, BOARDWALK)])
def test_a_move_backwards_pays_no_salary(steps, square):
    table = on_card(double_salary_on_go=True)
    table.ann.draws(effect={"kind": "back", "steps": steps})
    assert (table.ann.position, table.ann.cash) == (square, 1500)


def test_going_back_three_squares_can_lead_to_a_second_card():
    table = Table(ann=at(NORTH_CAROLINA))
    table.ann.rolls(2, 2)
    table.ann.draws("back-3")
    assert table.awaiting == ("card", "Ann", "chest")
    table.ann.draws("advance-0")
    assert (table.ann.position, table.ann.cash, table.awaiting) == (GO, 1700, ("roll", "Ann"))


@pytest.mark.parametrize(
    ("chance", "station", "salary"),
    [(CHANCE_1, PENNSYLVANIA_RAILROAD, 0), (CHANCE_2, B_AND_O, 0), (CHANCE_3, READING, 200)],
)
def test_the_nearest_station_is_ahead_and_costs_twice_the_rent(chance, station, salary):
    table = on_card(chance, bob=owns(station, SHORT_LINE))
    table.ann.draws("nearest-station")
    assert (table.ann.position, table.cash) == (station, [1400 + salary, 1600])


def test_a_card_that_names_a_station_does_not_double_its_rent():
    table = on_card(bob=owns(READING))
    table.ann.draws("advance-5")
    assert table.cash == [1675, 1525]


@pytest.mark.parametrize(("card", "price"), [("nearest-station", 200), ("nearest-utility", 150)])
def test_an_unowned_nearest_deed_is_bought_at_its_plain_price(card, price):
    table = on_card()
    table.ann.draws(card)
    table.ann.buys()
    assert (table.ann.cash, table.awaiting) == (1500 - price, ("roll", "Bob"))


@pytest.mark.parametrize(
    ("chance", "utility", "salary"),
    [(CHANCE_1, ELECTRIC, 0), (CHANCE_2, WATER_WORKS, 0), (CHANCE_3, ELECTRIC, 200)],
)
def test_the_nearest_utility_costs_ten_times_a_fresh_throw(chance, utility, salary):
    table = on_card(chance, bob=owns(utility))
    table.ann.draws("nearest-utility")
    assert table.awaiting == ("rent_roll", "Ann", utility)
    with refused("awaiting_rent_roll"):
        table.bob.rolls(6, 6)
    table.ann.rolls(4, 5)
    assert (table.ann.position, table.cash) == (utility, [1410 + salary, 1590])


def test_a_double_in_the_fresh_throw_gives_no_other():
    table = on_card(bob=owns(*UTILITIES))
    table.ann.draws("nearest-utility")
    table.ann.rolls(6, 6)
    assert (table.ann.cash, table.awaiting) == (1380, ("roll", "Bob"))


@pytest.mark.parametrize("fresh", [(2, 2), (1, 3)])
def test_the_fresh_throw_is_no_third_double_and_takes_no_throw_away(fresh):
    table = Table(bob=owns(WATER_WORKS))
    table.ann.rolls(5, 5)
    table.ann.rolls(6, 6)
    table.ann.draws("nearest-utility")
    table.ann.rolls(*fresh)
    assert (table.ann.in_jail, table.awaiting) == (False, ("roll", "Ann"))
    table.ann.rolls(3, 3)
    assert table.ann.in_jail


@pytest.mark.parametrize(
    "position",
    [
        {"ann": owns(ELECTRIC)},
        {"bob": owns(ELECTRIC, mortgaged=True)},
        {"bob": owns(ELECTRIC) + jailed(), "rules": "bulgarian"},
    ],
)
def test_there_is_no_fresh_throw_if_no_rent_is_due(position):
    table = on_card(**position)
    table.ann.draws("nearest-utility")
    assert (table.cash, table.awaiting) == ([1500, 1500], ("roll", "Bob"))


def test_the_fresh_throw_is_dropped_if_the_utility_is_mortgaged_meanwhile():
    table = on_card(bob=owns(ELECTRIC))
    table.ann.draws("nearest-utility")
    table.bob.mortgages(ELECTRIC)
    assert (table.ann.cash, table.awaiting) == (1500, ("roll", "Bob"))


def test_any_other_card_to_a_utility_uses_the_throw_that_led_to_it():
    table = Table(bob=owns(ELECTRIC))
    table.ann.rolls(3, 4)
    table.ann.draws(effect={"kind": "advance", "square": ELECTRIC})
    assert (table.cash, table.awaiting) == ([1472, 1528], ("roll", "Bob"))


@pytest.mark.parametrize(("square", "bill"), [(CHANCE_1, 4 * 25 + 100), (CHEST_2, 4 * 40 + 115)])
def test_repairs_count_a_hotel_as_one_hotel_and_no_houses(square, bill):
    browns = owns(MEDITERRANEAN, buildings=4) + owns(BALTIC, buildings=HOTEL)
    table = on_card(square, ann=browns, bob=owns(*REDS, buildings=2))
    table.ann.draws("repairs")
    assert table.cash == [1500 - bill, 1500]


def test_repairs_cost_nothing_without_buildings():
    table = on_card(ann=owns(*BROWNS) + has(cash=0))
    table.ann.draws("repairs")
    assert table.awaiting == ("roll", "Bob")


def test_pay_each_is_one_debt_a_player_from_the_drawers_left():
    table = Table(players=FOUR, first="Cat", cat=has(cash=70))
    table.cat.lands_on(CHANCE_1)
    table.cat.draws("chairman")
    assert table.cash == [1500, 1500, 20, 1550]
    assert table.debts == [("Cat", "Ann", 50), ("Cat", "Bob", 50)]


def test_collect_from_each_is_one_debt_a_player_from_the_drawers_left():
    table = Table(players=FOUR, first="Bob", ann=has(cash=9), bob=near(CHEST_2), dan=has(cash=0))
    table.bob.lands_on(CHEST_2)
    table.bob.draws("birthday")
    assert table.cash == [9, 1510, 1490, 0]
    assert table.debts == [("Dan", "Bob", 10), ("Ann", "Bob", 10)]


@pytest.mark.parametrize(
    ("square", "card", "cash"),
    [(CHANCE_1, "chairman", [1450, 0, 1550]), (CHEST_2, "birthday", [1510, 0, 1490])],
)
def test_each_player_means_those_still_in_the_game_prisoners_too(square, card, cash):
    table = on_card(square, cat=jailed(), rules="bulgarian")
    table.bob.resigns()
    table.ann.draws(card)
    assert (table.cash, table.debts) == (cash, [])
