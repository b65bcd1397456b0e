import pytest

from projections.rounds import round_after, rounds_by_action
from tests.support.table import THREE, Table, at
from tests.support.unruly import quarrel

# From GO to Income Tax, and on to Jail: neither awaits anything.
TO_THE_TAX, TO_JAIL = (1, 3), (2, 4)


def round_of(table, number):
    return rounds_by_action(table.timeline)[number]


def test_a_round_ends_with_the_last_players_throw():
    table = Table(players=THREE)
    throws = [seat.rolls(*TO_THE_TAX) for seat in (table.ann, table.bob, table.cat)]
    throws.append(table.ann.rolls(*TO_JAIL))
    assert [round_of(table, number) for number in throws] == [1, 1, 1, 2]
    assert round_after(table.timeline, throws[2]) == 2


def test_a_double_stays_in_its_round():
    table = Table()
    table.ann.rolls(2, 2)
    table.ann.rolls(*TO_JAIL)
    assert round_of(table, table.bob.rolls(*TO_THE_TAX)) == 1


def test_rounds_go_on_when_the_first_player_has_left():
    table = Table(players=THREE)
    table.ann.does("resign")
    table.bob.rolls(*TO_THE_TAX)
    table.cat.rolls(*TO_THE_TAX)
    assert round_of(table, table.bob.rolls(*TO_JAIL)) == 2


def test_an_undo_goes_back_to_its_round_and_what_it_took_back_keeps_its_own():
    table = Table()
    last_of_the_first = table.ann.rolls(*TO_THE_TAX)
    table.bob.rolls(*TO_THE_TAX)
    undone = table.ann.rolls(*TO_JAIL)
    undo = table.banker.undoes(to=last_of_the_first)
    again = table.bob.rolls(4, 6)
    assert [round_of(table, number) for number in (undone, undo, again)] == [2, 1, 1]


def test_catching_up_counts_the_rounds_that_it_spans():
    table = Table(ann=at(4), bob=at(4))
    stops = [{"player": name, "square": square} for square in (10, 20) for name in ("Ann", "Bob")]
    caught_up = table.banker.does("catch_up", stops=stops, turn="Ann")
    assert (round_of(table, caught_up), round_after(table.timeline, caught_up)) == (1, 3)


def test_just_the_bank_has_no_rounds():
    table = Table()
    table.banker.does("set_mode", mode="bank")
    assert round_of(table, table.banker.transfers("Ann", "Bob", 5)) is None


@pytest.mark.parametrize("seed", range(12))
def test_an_unruly_game_has_a_round_just_when_it_is_somebodys_turn(seed):
    timeline = quarrel(seed, 150)
    for number in range(1, timeline.game.version + 1):
        round_ = round_after(timeline, number)
        assert bool(round_) == bool(timeline.game_at(number).turn), number
