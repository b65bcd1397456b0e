"""One player's games in a group."""

from math import hypot

import pytest

from projections import summary
from projections.career import career_of
from projections.standings import standings
from projections.stats.report import report_on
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


def test_luck_is_the_reports_as_a_share_of_the_starting_cash_and_adds_up():
    tables = ann_pays_rent(), ann_pays_rent(starting_cash=500)
    luck = report_on(tables[0].timeline, tables[0].game).players[0].luck
    total, spread = round(luck.total), round(luck.spread)
    found = career("ann", *tables)
    assert [(each.game_id, each.name, each.place) for each in found.outings] == [
        ("0", "Ann", 2),
        ("1", "Ann", 2),
    ]
    assert found.outings[1].luck == (total / 500, spread / 500)
    assert found.luck_so_far[2] == pytest.approx(
        (total / 1500 + total / 500, hypot(spread / 1500, spread / 500))
    )
    assert 1000 + sum(each.rating_change for each in found.outings) == found.standing.rating


def test_there_is_no_luck_without_dice_or_in_too_long_a_game(monkeypatch):
    bank = Table(mode="bank")
    bank.banker.does("end")
    monkeypatch.setattr(summary, "MOST_ACTIONS_FOR_LUCK", 3)
    assert career("Ann", bank, ann_pays_rent()).luck_so_far == {}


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
