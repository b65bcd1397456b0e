"""Whole games, played by seeded bots with whims and undo."""

from collections import Counter

import pytest

from api.i18n.languages import language
from api.i18n.voice import Voice
from api.presentation.explanation import explain
from api.presentation.open_actions import open_action
from api.presentation.state import state_view
from domain.play.moves import player_moves
from domain.play.what_if import what_if
from ledger.mapper import EVENTS, encode_game
from ledger.record import check_record
from projections.audit.verdicts import audit
from projections.stats.report import report_on
from tests.support.invariants import Invariants, check_offered_moves
from tests.support.varied import house_game, varied_game

CAP = 600


def seeds(in_every_run, in_all):
    later = (pytest.param(seed, marks=pytest.mark.sweep) for seed in range(in_every_run, in_all))
    return [*range(in_every_run), *later]


def play_checked(table, seed):
    invariants = Invariants(table.timeline)
    for action in table.steps(CAP):
        invariants.check(action)
        if action.number % 40 == seed % 40:
            check_offered_moves(table.timeline)
    assert audit(table.timeline, []).verdicts == {"chain": [], "books": [], "rules": []}


@pytest.mark.parametrize("seed", seeds(15, 120))
def test_every_action_keeps_the_invariants(seed):
    play_checked(varied_game(seed), seed)


@pytest.mark.parametrize("seed", seeds(9, 60))
def test_they_hold_under_any_switches_and_on_other_boards(seed):
    play_checked(house_game(seed), seed)


@pytest.mark.parametrize("seed", seeds(7, 21))
def test_such_games_are_stored_told_explained_and_reported(seed):
    timeline = house_game(seed).play(250)
    game, voice = timeline.game, Voice(language("bg"), timeline.game.edition)
    lines = [entry.line for entry in encode_game("0" * 16, timeline.actions)]
    assert check_record(lines).timeline.actions == timeline.actions
    for action in timeline.actions:
        assert explain(voice, timeline, action), action
    for player in report_on(timeline, game).players:
        assert sum(player.income.values()) - sum(player.spending.values()) == player.cash
    start = timeline.story(game.version)[1]
    unchanged = what_if(timeline, start.number, start.command)
    assert (unchanged.stopped_at, unchanged.would_be.players) == (None, game.players)


@pytest.mark.parametrize("seed", seeds(4, 24))
def test_the_state_that_reuses_earlier_answers_is_the_one_worked_out_afresh(seed):
    table = (varied_game if seed % 2 else house_game)(seed)
    for _ in table.steps(400):
        timeline, game = table.timeline, table.timeline.game
        for shown in state_view("", timeline, game)["players"]:
            afresh = player_moves(game, game.players[shown["name"]])
            assert shown["actions"] == [open_action(move) for move in afresh]


def test_the_bots_reach_the_far_corners_of_the_rules_and_finish_games_on_each_board():
    timelines = [varied_game(seed).play(CAP) for seed in range(30)]
    timelines += [house_game(seed).play(3 * CAP) for seed in range(30)]
    seen = Counter(type(e) for each in timelines for action in each.actions for e in action.events)
    unseen = {name for name, kind in EVENTS.items() if not seen[kind]}
    assert unseen <= {
        *("action_recorded", "player_unseated", "seats_reordered", "mode_changed"),
        *("bidding_restarted", "auction_cancelled", "debt_forgiven", "turn_resumed"),
        *("ruling_proposed", "ruling_approved", "ruling_vetoed"),
    }
    ended = Counter(len(each.game.edition.squares) for each in timelines if each.game.winners)
    assert min(ended[24], ended[52]) >= 5
    assert ended[40] >= 15


@pytest.mark.parametrize("seed", range(5))
def test_a_replay_from_the_store_equals_the_live_state_at_every_action(seed, open_ledger):
    table, writer = varied_game(seed), open_ledger()
    states = {action.number: table.timeline.game for action in table.steps(CAP)}
    game_id = table.store_in(writer).id
    replayed = open_ledger().open(game_id).timeline
    assert replayed.actions == table.timeline.actions
    assert {number: replayed.game_at(number) for number in states} == states
