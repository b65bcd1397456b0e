"""The short game, the time limit and the speed die."""

import pytest

from tests.support.table import (
    BALTIC,
    BOARDWALK,
    BROWNS,
    CHANCE_1,
    DEEDS,
    ELECTRIC,
    HOTEL,
    INCOME_TAX,
    JAIL,
    ORIENTAL,
    READING,
    THREE,
    VERMONT,
    Table,
    at,
    has,
    jailed,
    near,
    owns,
    refused,
)

LAPPED = has(passed_go=True)


def test_a_short_game_deals_three_deeds_each_for_nothing():
    table = Table(short_game=True, luck=[1, 5, 39, 3, 12, 6])
    assert (table.ann.deeds, table.bob.deeds, table.cash) == ([1, 5, 39], [3, 6, 12], [1500, 1500])


def test_a_short_game_that_is_taken_over_deals_nothing():
    assert Table(short_game=True, ann=owns(BALTIC)).bob.deeds == []


def test_in_a_short_game_a_hotel_follows_three_houses_at_unchanged_rent():
    table = Table(short_game=True, ann=at(38), bob=owns(*BROWNS, buildings=3))
    table.bob.builds(BALTIC)
    assert (table.buildings(*BROWNS), table.bob.cash) == ([3, HOTEL], 1450)
    assert (table.state["bank"]["houses"], table.bob.net_worth) == (29, 1450 + 120 + 7 * 50)
    table.ann.lands_on(BALTIC)
    assert table.bob.cash == 1450 + 450
    table.bob.sells(BALTIC)
    assert (table.buildings(*BROWNS), table.bob.cash) == ([3, 3], 1925)
    with refused("no_fourth_house"):
        Table(short_game=True, bob=owns(*BROWNS, buildings=4))


def test_in_a_short_game_a_prisoner_pays_and_moves_after_one_failed_throw():
    table = Table(short_game=True, ann=jailed(), bob=jailed() + owns(BALTIC))
    table.ann.rolls(4, 6)
    table.bob.rolls(5, 5)
    assert [(p.position, p.cash) for p in (table.ann, table.bob)] == [(20, 1450), (20, 1500)]


def test_the_first_bankruptcy_ends_a_short_game_on_net_worth_whatever_the_rule_set():
    table = Table(
        short_game=True,
        final_score="cash",
        bob=has(cash=1200) + owns(BOARDWALK),
        cat=has(cash=1500),
    )
    table.ann.resigns()
    assert (table.state["status"], table.state["winners"]) == ("ended", ["Bob"])


def test_when_time_is_up_the_round_is_finished_from_whoever_began():
    table = Table(players=THREE, first="Bob", time_limit_minutes=60)
    table.bob.rolls(4, 6)
    table.banker.does("call_time")
    table.cat.rolls(5, 5)
    table.cat.rolls(4, 6)
    table.ann.rolls(1, 3)
    assert (table.state["status"], table.state["winners"]) == ("ended", ["Bob", "Cat"])


def test_the_round_ends_at_its_place_even_if_whoever_began_has_left():
    table = Table(players=THREE, rent_must_be_claimed=True, bob=owns(BALTIC))
    table.banker.does("call_time")
    table.ann.resigns()
    table.bob.rolls(4, 6)
    table.cat.lands_on(BALTIC)
    assert (table.state["status"], table.cash) == ("ended", [0, 1504, 1496])


def test_without_turns_the_time_limit_ends_the_game_at_once():
    table = Table(mode="bank", time_limit_minutes=1, ann=owns(BALTIC))
    assert table.state["ends_at"] == "2025-01-01T20:01:00.000+00:00"
    table.banker.does("call_time")
    assert table.state["winners"] == ["Ann"]


def test_setting_the_clock_again_calls_off_the_last_round():
    table = Table(time_limit_minutes=1)
    table.banker.does("call_time")
    table.banker.does("set_clock", minutes=0)
    table.ann.rolls(4, 6)
    table.bob.rolls(4, 6)
    assert (table.awaiting, table.state["ends_at"]) == (("roll", "Ann"), None)


@pytest.mark.parametrize(("edition", "cash"), [("classic-us", 2500), ("superpoly", 500_000)])
def test_the_speed_die_adds_to_the_starting_cash(edition, cash):
    assert Table(speed_die=True, edition=edition).ann.cash == cash


def test_the_speed_die_is_thrown_only_after_a_lap_and_never_in_jail():
    table = Table(speed_die=True, bob=LAPPED, cat=LAPPED + jailed())
    with refused("no_speed_die"):
        table.ann.rolls(4, 6, speed=1)
    table.ann.rolls(4, 6)
    with refused("speed_die_needed"):
        table.bob.rolls(4, 6)
    table.bob.rolls(3, 4, speed=3)
    assert table.bob.position == JAIL
    with refused("no_speed_die"):
        table.cat.rolls(1, 2, speed=1)


def test_the_server_throws_the_speed_die_too():
    table = Table(speed_die=True, dice="server", ann=LAPPED, luck=[(3, 5), 2])
    table.ann.rolls()
    assert table.ann.position == JAIL


@pytest.mark.parametrize("square", [BALTIC, READING, VERMONT])
def test_the_bus_moves_by_either_white_die_or_by_both(square):
    table = Table(speed_die=True, ann=LAPPED)
    table.ann.rolls(3, 5, speed="bus")
    with refused("out_of_reach"):
        table.ann.does("move", square=ORIENTAL)
    table.ann.does("move", square=square)
    assert table.awaiting == ("buy", "Ann", square)


def test_three_equal_numbers_move_anywhere_and_give_no_further_throw_and_no_jail():
    table = Table(speed_die=True, ann=LAPPED + at(1) + owns(BALTIC))
    table.ann.rolls(4, 4, speed=1)
    table.ann.rolls(4, 4, speed=2)
    table.ann.rolls(2, 2, speed=2)
    table.ann.does("move", square=BALTIC)
    assert (table.ann.in_jail, table.ann.cash, table.awaiting) == (False, 2700, ("roll", "Bob"))


def test_the_tycoon_goes_on_to_the_next_unowned_deed_once_the_square_is_dealt_with():
    table = Table(speed_die=True, ann=LAPPED, bob=owns(READING))
    table.ann.rolls(1, 2, speed="tycoon")
    table.ann.declines()
    table.banker.closes_auction()
    assert table.awaiting == ("buy", "Ann", ORIENTAL)
    table.ann.buys()
    assert table.awaiting == ("roll", "Bob")


def test_with_all_sold_the_tycoon_goes_on_to_where_rent_is_due_if_anywhere():
    mine = owns(*(square for square in DEEDS if square not in (READING, VERMONT)))
    table = Table(
        speed_die=True, ann=LAPPED + mine, bob=owns(READING, mortgaged=True) + owns(VERMONT)
    )
    table.ann.rolls(1, 2, speed="tycoon")
    assert (table.ann.position, table.ann.cash) == (VERMONT, 2494)
    table = Table(speed_die=True, ann=LAPPED + owns(*DEEDS))
    table.ann.rolls(1, 2, speed="tycoon")
    assert (table.ann.position, table.awaiting) == (BALTIC, ("roll", "Bob"))


def test_going_to_jail_cancels_the_tycoons_move():
    table = Table(speed_die=True, ann=LAPPED + at(27))
    table.ann.rolls(1, 2, speed="tycoon")
    assert (table.ann.position, table.awaiting) == (JAIL, ("roll", "Bob"))


def test_a_utility_counts_all_three_dice_and_a_symbol_as_nothing():
    table = Table(
        speed_die=True, ann=LAPPED + owns(ELECTRIC) + at(1), bob=LAPPED, cat=LAPPED + near(CHANCE_1)
    )
    table.ann.rolls(3, 4, speed=2)
    table.bob.rolls(4, 5, speed=3)
    assert table.bob.cash == 2500 - 4 * 12
    table.cat.rolls(1, 2, speed="bus")
    table.cat.does("move", square=CHANCE_1)
    table.cat.draws("nearest-utility")
    table.cat.rolls(2, 3, speed="tycoon")
    assert (table.cat.cash, table.cat.position) == (2500 - 10 * 5, ELECTRIC)


def test_a_correction_can_say_that_a_lap_was_done_and_calls_off_the_tycoon():
    table = Table(speed_die=True, ann=LAPPED)
    table.ann.rolls(1, 2, speed="tycoon")
    fixes = [{"name": "Ann", "position": 4}, {"name": "Bob", "passed_go": True}]
    table.banker.does("correct", reason="Miscounted", players=fixes)
    table.bob.rolls(3, 4, speed=3)
    assert (table.ann.position, table.bob.position) == (4, JAIL)


def test_with_just_the_bank_a_utility_takes_two_dice_or_three():
    table = Table(speed_die=True, mode="bank", ann=LAPPED, bob=owns(ELECTRIC))
    table.ann.does("rent", square=ELECTRIC, dice=[2, 3])
    table.ann.does("rent", square=ELECTRIC, dice=[2, 3], speed=1)
    assert table.ann.cash == 2500 - 20 - 24


def test_in_a_short_game_income_tax_is_the_flat_sum():
    table = Table(short_game=True, income_tax_choice=True, ann=owns(BALTIC))
    table.ann.lands_on(INCOME_TAX)
    assert table.ann.cash == 1300
