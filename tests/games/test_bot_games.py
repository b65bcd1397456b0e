"""Whole games, played by seeded bots with whims and undo."""

from collections import Counter

import pytest

from ledger.codec import EVENTS
from projections.audit.verdicts import audit
from tests.support.invariants import Invariants, check_offered_moves
from tests.support.varied import varied_game

GAMES = 120
CAP = 600


@pytest.mark.parametrize("seed", range(GAMES))
def test_every_action_keeps_the_invariants(seed):
    table = varied_game(seed)
    invariants = Invariants(table.timeline)
    for action in table.steps(CAP):
        invariants.check(action)
        if action.number % 40 == seed % 40:
            check_offered_moves(table.timeline)
    assert audit(table.timeline, []).verdicts == {"chain": [], "books": [], "rules": []}


def test_the_bots_reach_the_far_corners_of_the_rules():
    timelines = [varied_game(seed).play(CAP) for seed in range(30)]
    seen = Counter(type(e) for each in timelines for action in each.actions for e in action.events)
    unseen = {name for name, kind in EVENTS.items() if not seen[kind]}
    assert unseen <= {
        *("action_recorded", "player_unseated", "seats_reordered", "mode_changed"),
        *("bidding_restarted", "auction_cancelled", "debt_forgiven"),
        *("ruling_proposed", "ruling_approved", "ruling_vetoed"),
    }
    assert sum(each.game.status == "ended" for each in timelines) >= 10


@pytest.mark.parametrize("seed", range(5))
def test_a_replay_from_the_store_equals_the_live_state_at_every_action(seed, open_ledger):
    table, writer = varied_game(seed), open_ledger()
    states = {action.number: table.timeline.game for action in table.steps(CAP)}
    game_id = table.shelve(writer).id
    replayed = open_ledger().open(game_id).timeline
    assert replayed.actions == table.timeline.actions
    assert {number: replayed.game_at(number) for number in states} == states
