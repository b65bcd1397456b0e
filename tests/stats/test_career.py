"""One player's games in a group."""

from projections.career import career_of
from projections.standings import standings
from projections.summary import summarise
from tests.support.table import (
    BALTIC,
    BROWNS,
    DARK_BLUES,
    ORANGES,
    TENNESSEE,
    Table,
    has,
    near,
    owns,
)


def career(name, *tables, merged=None):
    games = [summarise(str(id), each.timeline, each.game) for id, each in enumerate(tables)]
    return career_of(name, games, merged or {}, standings(games, merged or {}))


def ann_pays_rent(**more):
    table = Table(bob=owns(*BROWNS), **more)
    table.ann.lands_on(BALTIC)
    table.banker.does("end")
    return table


def test_each_game_has_its_place_and_the_changes_of_rating_add_up():
    found = career("ann", ann_pays_rent(), ann_pays_rent(starting_cash=500))
    assert [(each.game_id, each.name, each.place) for each in found.outings] == [
        ("0", "Ann", 2),
        ("1", "Ann", 2),
    ]
    assert 1000 + sum(each.rating_change for each in found.outings) == found.standing.rating


def test_of_two_merged_names_at_one_table_the_better_counts():
    [outing] = career("Ann", ann_pays_rent(), merged={"bob": "Ann"}).outings
    assert (outing.name, outing.place) == ("Bob", 1)


def test_favourite_groups_are_those_completed_or_built_on_and_not_a_bankrupts():
    ann = near(TENNESSEE) + has(cash=0) + owns(*DARK_BLUES, mortgaged=True)
    table = Table(ann=ann, bob=owns(*BROWNS, *ORANGES))
    table.bob.builds(*ORANGES)
    table.ann.lands_on(TENNESSEE)
    table.ann.goes_bankrupt()
    found = career("Bob", table, ann_pays_rent()).favourites
    assert [(each.group, each.games, each.wins, each.built, each.earned) for each in found] == [
        ("brown", 2, 2, 0, 8 / 1500),
        ("orange", 1, 1, 300 / 1500, 70 / 1500),
    ]
