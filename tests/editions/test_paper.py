"""Cash counted out in notes."""

from random import Random

import pytest

from projections.paper import pack_up
from tests.support.table import Table, has


def bundles(*cash, of_each=None, **more):
    openings = {name: has(cash=each) for name, each in zip(("ann", "bob"), cash, strict=True)}
    return pack_up(Table(**openings, **more).game, of_each).bundles


def notes(bundle):
    return {each.value: each.count for each in bundle.notes}


def test_the_starting_cash_is_the_opening_deal_and_any_other_sum_takes_few_notes():
    ann, bob = bundles(1500, 686)
    assert notes(ann) == {500: 2, 100: 2, 50: 2, 20: 6, 10: 5, 5: 5, 1: 5}
    assert notes(bob) == {500: 1, 100: 1, 50: 1, 20: 1, 10: 1, 5: 1, 1: 1}


def test_superpolys_notes_make_600_but_not_300():
    ann, bob = bundles(600, 300, edition="superpoly")
    assert (notes(ann), ann.odd, notes(bob), bob.odd) == ({200: 3}, 0, {200: 1}, 100)


@pytest.mark.parametrize(("of_each", "short"), [(None, 860), (30, 0)])
def test_it_says_when_the_box_has_too_few(of_each, short):
    assert sum(each.short for each in bundles(9000, 7000, of_each=of_each)) == short


def test_any_sums_add_up_and_stay_within_the_box():
    chance, box = Random(1), {note.value: note.in_box for note in Table().game.edition.notes}
    for _ in range(100):
        found = bundles(chance.randint(0, 7000), chance.randint(0, 7000))
        for each in found:
            assert sum(value * count for value, count in notes(each).items()) == each.cash
        for value, held in box.items():
            assert sum(notes(each).get(value, 0) for each in found) <= held


@pytest.mark.parametrize("options", [{"speed_die": True}, {"starting_cash": 750}])
def test_the_opening_deal_adds_up_to_this_games_starting_cash(options):
    table = Table(**options)
    deal = pack_up(table.game).opening_deal
    assert sum(each.value * each.count for each in deal) == table.ann.cash != 1500
