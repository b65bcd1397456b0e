"""One suite for SQLite and PostgreSQL."""

import hashlib
import json

import pytest
from msgspec.structs import replace

from api.services.new_games import load_new_game
from domain.bank.payments import Transfer
from domain.commands import BANKER
from domain.lobby.starting import Start
from domain.referee.throws import Roll
from domain.refusals import Refusal
from ledger.errors import Conflict
from ledger.mapper import mapper
from ledger.randomness import ServerRandomness
from tests.support.tampering import INSERT, WHERE, replace_line

GIFT = Transfer("Ann", "Bob", 10)


def act(ledger, game_id, command, **options):
    return ledger.open(game_id).act(command, BANKER, ServerRandomness(), **options)


@pytest.fixture
def game_id(ledger):
    made = ledger.create(load_new_game({"players": ["Ann", "Bob"]})).id
    act(ledger, made, Start("Ann"))
    return made


def lines_of(ledger, game_id):
    return [bytes(row.state) for row in ledger.store.all_rows(game_id)]


def test_each_roll_and_payment_is_a_stored_event(ledger, game_id):
    before = len(lines_of(ledger, game_id))
    act(ledger, game_id, Roll("Ann", (1, 3)))
    events = [json.loads(line) for line in lines_of(ledger, game_id)[before:]]
    types = ["dice_thrown", "token_moved", "paid", "turn_passed", "action_recorded"]
    assert [event["type"] for event in events] == types
    assert events[2]["amount"] == 200


def test_the_chain_is_sha256_of_the_previous_hash_and_the_line(ledger, game_id):
    previous = "0" * 64
    for line in lines_of(ledger, game_id):
        body, _, tail = line.rpartition(b',"hash":"')
        previous = hashlib.sha256(previous.encode() + body).hexdigest()
        assert tail == previous.encode() + b'"}'
    assert ledger.check(game_id).head == previous


def test_an_action_is_stored_whole_or_not_at_all(ledger, game_id):
    outcome = act(ledger, game_id, Roll("Ann", (1, 3)))
    before = lines_of(ledger, game_id)
    entries = mapper().seal(game_id, outcome.action, len(before), "0" * 64)
    clashing = replace(entries[-1], originator_version=1)
    with pytest.raises(Conflict):
        ledger.store.append([*entries[:-1], clashing])
    assert lines_of(ledger, game_id) == before


def test_the_database_itself_refuses_to_change_an_event(ledger, game_id):
    before = lines_of(ledger, game_id)
    with pytest.raises((Conflict, Refusal)):
        ledger.store.write(("UPDATE boardbank_events SET state = ?", (b"{}",)))
    assert lines_of(ledger, game_id) == before


def test_a_second_process_never_serves_a_stale_state(open_ledger, ledger, game_id):
    other = open_ledger()
    for writer, reader, cash in ((ledger, other, 1490), (other, ledger, 1480)):
        reader.open(game_id)
        act(writer, game_id, GIFT)
        assert reader.open(game_id).timeline.game.players["Ann"].cash == cash


def test_a_writer_that_lost_a_race_decides_again(open_ledger, ledger, game_id):
    behind = open_ledger().open(game_id)
    act(ledger, game_id, Roll("Ann", (4, 6)))
    with pytest.raises(Refusal) as refused:
        behind.act(Roll("Ann", (4, 6)), BANKER, ServerRandomness())
    assert refused.value.code == "awaiting_roll"


def test_a_writer_that_lost_a_race_finds_its_own_key(open_ledger, ledger, game_id):
    behind = open_ledger().open(game_id)
    first = act(ledger, game_id, GIFT, key="once")
    assert behind.act(GIFT, BANKER, ServerRandomness(), "once") == first
    assert ledger.open(game_id).timeline.game.version == 3


def test_the_audit_finds_a_row_changed_behind_the_servers_back(ledger, game_id):
    act(ledger, game_id, GIFT)
    position = len(lines_of(ledger, game_id)) - 1
    replace_line(ledger.store, game_id, position, b'"amount":10', b'"amount":99')
    [fault] = ledger.check(game_id).faults
    assert (fault.code, fault.details) == ("hash_mismatch", {"position": position})


def test_an_event_from_a_newer_version_stops_with_a_clear_message(open_ledger, ledger, game_id):
    replace_line(ledger.store, game_id, 2, b'"v":1', b'"v":2', topic="player_seated.2")
    with pytest.raises(Refusal) as refused:
        open_ledger().open(game_id)
    assert refused.value.code == "unknown_event"


def test_the_audit_names_a_row_that_lost_its_state(ledger, game_id):
    lose = f"DELETE FROM boardbank_events {WHERE}", (game_id, 2)
    ledger.store.write(lose, (INSERT, (game_id, 2, "player_seated.1", None)))
    fault = ledger.check(game_id).faults[0]
    assert (fault.code, fault.details["position"]) == ("not_json", 2)
