"""Whatever a table does, the game that it sees is the one that the store and an export give."""

import json
from collections import Counter
from pathlib import Path

import pytest

from api.services.gamefiles import import_game, read_sound_game
from domain.commands import BANKER
from domain.play.asking import ANY_RANDOMNESS
from domain.refusals import Refusal
from domain.rulings.disputes import Dismiss
from domain.rulings.going_back import Rewind
from ledger.ledger import Ledger
from projections.audit.verdicts import audit
from tests.support.invariants import Invariants, check_offered_moves
from tests.support.table import refused
from tests.support.unruly import UnrulyTable

STORED = Path(__file__).parents[1] / "stored"


def exported(ledger, game_id):
    return b"".join(bytes(row.state) + b"\n" for row in ledger.store.all_rows(game_id))


def fates(timeline):
    """For each action, the number of the one that took it back."""
    undos = (timeline.undone_by(action.number) for action in timeline.actions)
    return [undo and undo.number for undo in undos]


def play_unruly(ledger, seed, steps):
    table, seen = UnrulyTable(seed), Counter()
    game_id = ledger.create(table.new_game).id
    open_game = ledger.open(game_id)
    live, states = open_game.timeline, {}
    invariants = Invariants(live)
    while live.game.version < steps:
        command, actor = table.ask(live)
        try:
            action = open_game.act(command, actor, table.bots.randomness).action
        except Refusal:
            continue
        invariants.check(action)
        check_offered_moves(live)
        seen.update(type(event).__name__ for event in action.events)
        states[action.number] = live.game
        standing = {each.number for each in live.standing(action.number)}
        assert standing == {
            each.number
            for each in live.actions
            if not each.undoing and not live.undone_by(each.number)
        }
        afresh = Ledger(ledger.store).open(game_id).timeline
        from_file = read_sound_game(exported(ledger, game_id)).timeline
        for other in (afresh, from_file):
            assert (other.game, fates(other)) == (live.game, fates(live))
    assert {number: afresh.game_at(number) for number in states} == states
    verdicts = audit(afresh, ledger.check(game_id).faults).verdicts
    assert verdicts == {"chain": [], "books": [], "rules": []}
    return seen


def test_an_unruly_table_sees_what_the_store_and_its_export_hold(ledger):
    seen = sum((play_unruly(ledger, seed, 60) for seed in (0, 2, 3, 5, 10)), Counter())
    for kind in (
        "Rewound",
        "ActionsUndone",
        "Corrected",
        "RulingApproved",
        "ModeChanged",
        "ClaimClosed",
        *("LoanMade", "ImmunityGranted", "ShareGranted", "OfferAccepted"),
        *("CaughtUp", "GamePaused", "GameResumed", "RulesChanged"),
    ):
        assert seen[kind], kind


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(11, 31))
def test_long_unruly_games(ledger, seed):
    assert play_unruly(ledger, seed, 150)["Challenged"]


def test_a_stored_rewind_of_an_action_that_no_longer_stood_opens_as_the_table_saw_it(ledger):
    content = (STORED / "rewind-of-a-fallen-action.jsonl").read_bytes()
    game_id = import_game(ledger, content).id
    assert game_id == json.loads(content.splitlines()[0])["game"]
    timeline = Ledger(ledger.store).open(game_id).timeline
    cash = [timeline.game_at(number).players["Ann"].cash for number in range(2, 12)]
    assert cash == [1500, 1600, 1600, 1500, 1500, 1600, 1500, 1500, 1600, 1607]
    assert [action.number for action in timeline.story(11)] == [1, 2, 3, 10, 11]
    assert audit(timeline, ledger.check(game_id).faults).ok


def test_a_stored_challenge_of_an_action_that_no_longer_stood_can_only_be_dismissed(ledger):
    lines = (STORED / "rewind-of-a-fallen-action.jsonl").read_bytes().splitlines(keepends=True)
    content = b"".join(line for line in lines if json.loads(line)["action"] <= 9)
    open_game = ledger.open(import_game(ledger, content).id)
    with refused("does_not_stand"):
        open_game.act(Rewind(9), BANKER, ANY_RANDOMNESS)
    assert [
        each.dispute for each in open_game.act(Dismiss(9), BANKER, ANY_RANDOMNESS).game.disputes
    ] == [6]
