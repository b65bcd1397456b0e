"""A projection that follows a game is always the one that a rebuild would give."""

import gc
import weakref
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from random import Random

import pytest

from domain.bank.payments import Transfer
from domain.lobby.seating import AddPlayer, RemovePlayer, ReorderSeats
from domain.play.timeline import Timeline
from domain.rulings.going_back import Undo
from projections.balances import Balances
from projections.history import Search, find, terms_of
from projections.ownership import Ownership
from projections.projection import Projection
from projections.stats.report import report_on
from projections.summary import summarise
from tests.support.simple_bots import BotGame
from tests.support.unruly import quarrel
from tests.support.varied import house_game, played


class Numbers(Projection):
    def start(self, created):
        self.seen = []
        self.starts = getattr(self, "starts", 0) + 1

    def apply(self, action):
        self.seen.append(action.number)


def numbers_of(timeline, version=None):
    with Numbers.of(timeline, version or timeline.game.version) as numbers:
        return numbers.starts, numbers.position, list(numbers.seen)


def afresh(timeline):
    twin = Timeline(timeline.actions[0])
    twin.extend(timeline.actions[1:])
    return twin


@pytest.fixture
def table():
    table = BotGame(1)
    table.play(4)
    assert numbers_of(table.timeline) == (1, 4, [1, 2, 3, 4])
    return table


def test_it_applies_only_what_is_new(table):
    assert numbers_of(table.play(6)) == (1, 6, [1, 2, 3, 4, 5, 6])


def test_it_starts_again_when_what_it_applied_is_undone(table):
    table.enter(Undo())
    table.enter(Transfer("bank", "Ann", 1))
    assert numbers_of(table.timeline) == (2, 6, [1, 2, 3, 6])


def test_an_undo_of_what_it_never_saw_costs_nothing(table):
    table.enter(Transfer("bank", "Ann", 1))
    table.enter(Undo())
    assert numbers_of(table.timeline) == (1, 6, [1, 2, 3, 4])


def test_a_look_at_the_past_leaves_it_where_it_is(table):
    assert numbers_of(table.timeline, 2) == (1, 2, [1, 2])
    assert numbers_of(table.timeline) == (1, 4, [1, 2, 3, 4])


def test_an_action_that_fails_halfway_is_not_counted_twice(table, monkeypatch):
    def failing(numbers, action):
        numbers.seen.append(action.number)
        raise MemoryError

    with monkeypatch.context() as patch:
        patch.setattr(Numbers, "apply", failing)
        with pytest.raises(MemoryError):
            numbers_of(table.play(5))
    assert numbers_of(table.timeline) == (2, 5, [1, 2, 3, 4, 5])


def test_what_is_kept_goes_with_its_game():
    timeline = BotGame(1).play(30)
    report_on(timeline, timeline.game)
    with Balances.of(timeline, 30) as balances:
        kept = weakref.ref(balances)
    del timeline, balances
    gc.collect()
    assert kept() is None


def test_only_those_that_were_read_last_are_kept(table, monkeypatch):
    monkeypatch.setattr(Numbers, "most_kept", 2)
    first, second, third = table.timeline, afresh(table.timeline), afresh(table.timeline)

    def kept_for(timeline):
        with Numbers.of(timeline, 4) as numbers:
            return numbers

    of_second, of_first = kept_for(second), kept_for(first)
    kept_for(third)
    assert kept_for(first) is of_first
    assert kept_for(second) is not of_second


def test_readers_on_many_threads_get_the_same_report():
    timeline = afresh(played(1).timeline)
    with ThreadPoolExecutor(8) as pool:
        reports = list(pool.map(report_on, [timeline] * 8, [timeline.game] * 8))
    alone = afresh(timeline)
    assert reports == [report_on(alone, alone.game)] * 8


def test_the_accounts_follow_the_seats_of_a_lobby():
    table = BotGame(1, {"players": ["Ann", "Bob"]})
    for command in (AddPlayer("Cy"), RemovePlayer("Ann"), ReorderSeats(("Cy", "Bob"))):
        table.enter(command)
        need_folds_like_the_state(table.timeline, table.timeline.game)


def need_folds_like_the_state(timeline, game):
    with Balances.of(timeline, game.version) as balances:
        *players, bank, pot = balances.accounts()
    with Ownership.of(timeline, game.version) as ownership:
        deeds = [tuple(deed.values()) for deed in ownership.deeds()]
    assert players == [{"name": name, "cash": each.cash} for name, each in game.players.items()]
    assert pot == {"name": "pot", "cash": game.pot}
    assert bank == {"name": "bank", "cash": -sum(each["cash"] for each in (*players, pot))}
    assert deeds == [(square, *deed.condition) for square, deed in game.deeds.items()]


def growing(seed):
    """A game after each of its actions: one with house rules, or one full of rulings."""
    whole = quarrel(seed, 250) if seed % 2 else house_game(seed).play(250)
    timeline = Timeline(whole.actions[0])
    for action in whole.actions[1:]:
        timeline.extend([action])
        yield timeline


SEEDS = [*range(4), *(pytest.param(seed, marks=pytest.mark.sweep) for seed in range(4, 60))]


@pytest.mark.parametrize("seed", SEEDS)
def test_balances_and_ownership_agree_with_the_rules_now_and_in_the_past(seed):
    chance = Random(seed)
    for timeline in growing(seed):
        need_folds_like_the_state(timeline, timeline.game)
        then = timeline.game_at(chance.randint(1, timeline.game.version))
        need_folds_like_the_state(timeline, then)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_report_that_was_kept_up_is_the_rebuilt_one_and_never_changes_afterwards(seed):
    chance, given = Random(seed), []
    for timeline in growing(seed):
        game = timeline.game
        if chance.random() < 0.3 or game.status == "ended":
            report, summary = report_on(timeline, game), summarise("", timeline, game)
            if chance.random() < 0.1 or game.status == "ended":
                twin = afresh(timeline)
                assert (report, summary) == (report_on(twin, game), summarise("", twin, game))
                given.append((report, deepcopy(report)))
    assert given
    assert all(report == as_given for report, as_given in given)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_search_finds_undone_actions_too_as_the_game_grows(seed):
    search = Search(player="Ann", kind="buy")
    for timeline in growing(seed):
        if timeline.game.version % 25 == 0:
            page = find(timeline, search, None, 1000, newest_first=False)
            assert page.actions == [a for a in timeline.actions if terms_of(a) >= {*search.terms}]
