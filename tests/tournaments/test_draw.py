from collections import Counter
from itertools import combinations

import pytest

from domain.tournaments.draw import by_standings, draw, table_sizes


def meetings(rounds):
    tables = (table for each in rounds for table in each)
    return Counter(pair for table in tables for pair in combinations(sorted(table), 2))


def spread(counts, players):
    return max(counts[x] for x in range(players)) - min(counts[x] for x in range(players))


def starts(rounds):
    return Counter(table[0] for tables in rounds for table in tables)


def at_larger(rounds):
    return Counter(
        x for each in rounds for table in each if len(table) > len(each[0]) for x in table
    )


@pytest.mark.parametrize("players", [16, 20, 24, 32])
def test_three_rounds_at_tables_of_four_repeat_no_pair(players):
    for seed in range(100):
        assert max(meetings(draw(range(players), 4, 3, [], seed)).values()) == 1, seed


@pytest.mark.parametrize("players", range(4, 65))
def test_each_player_sits_once_a_round_and_starts_as_often_as_any_other(players):
    rounds = draw(range(players), 4, 3, [], seed=players)
    assert len(rounds) == 3
    for tables in rounds:
        assert sorted(player for table in tables for player in table) == list(range(players))
        assert {len(table) for table in tables} <= ({3, 4} if players in (6, 7, 11) else {4, 5})
    assert spread(starts(rounds), players) <= 1
    assert spread(at_larger(rounds), players) <= (1 if players >= 28 else 2)
    if players >= 20:
        assert max(meetings(rounds).values()) == 1


def test_sixteen_players_meet_everybody_once_in_five_rounds():
    assert list(meetings(draw(range(16), 4, 5, [], seed=1)).values()) == [1] * 120


@pytest.mark.parametrize(
    ("players", "usual", "sizes"),
    [(3, 4, [3]), (9, 4, [4, 5]), (11, 4, [3, 4, 4]), (5, 2, [2, 3]), (17, 8, [5, 6, 6])],
)
def test_tables_differ_by_one_at_most_and_never_pass_eight(players, usual, sizes):
    assert table_sizes(players, usual) == sizes


def test_the_seed_decides_the_draw():
    assert draw(range(24), 4, 3, [], seed=5) == draw(range(24), 4, 3, [], seed=5)
    assert draw(range(24), 4, 3, [], seed=5) != draw(range(24), 4, 3, [], seed=6)


def test_a_new_draw_minds_what_was_played():
    played = draw(range(24), 4, 1, [], seed=3)
    rounds = played + draw([*range(2, 24), 24, 25], 4, 2, played, seed=3)
    assert max(meetings(rounds).values()) == max(starts(rounds).values()) == 1


def test_by_the_standings_the_best_sit_together_and_somebody_new_starts():
    played = [[[7, 0, 1, 2], [3, 4, 5, 6]]]
    first, second = by_standings([7, 3, 1, 0, 2, 4, 5, 6], 4, played)
    assert (set(first), set(second)) == ({7, 3, 1, 0}, {2, 4, 5, 6})
    assert first[0] in (0, 1)
