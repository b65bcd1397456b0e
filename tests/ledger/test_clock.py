"""A time limit is kept with no timer, by whichever process next looks at the game."""

from contextlib import closing
from datetime import UTC, datetime, timedelta

from domain.bank.ending import CallTime
from domain.commands import BANKER, CLOCK
from domain.play.clock import time_to_call
from domain.rulings.going_back import Undo
from ledger.clock import stamp
from ledger.ledger import Ledger
from ledger.randomness import ServerRandomness
from ledger.storage.address import open_store
from tests.support.client import RemoteGame
from tests.support.fuzzing import FuzzedGame


def started(ledger, seconds_left, mode="bank"):
    table = FuzzedGame(1, {"mode": mode, "options": {"time_limit_minutes": 1}})
    start = table.play(2).actions[1]
    at = datetime.now(UTC) + timedelta(seconds=seconds_left - 60)
    table.timeline.actions[1] = start._replace(at=stamp(at))
    return table.store_in(ledger)


def test_time_is_called_once_and_only_when_it_is_up(open_ledger):
    one, two = open_ledger(), open_ledger()
    early, late = started(one, 600), started(one, -1, "full")
    assert one.open(early.id).timeline.game.version == 2
    for ledger in (one, two, one):
        [call] = ledger.open(late.id).timeline.actions[2:]
        assert (call.command, call.by) == (CallTime(), CLOCK)


def test_an_undone_call_leaves_a_minute_to_mend_things(ledger):
    game_id = started(ledger, -1).id
    assert ledger.open(game_id).timeline.game.status == "ended"
    ledger.open(game_id).act(Undo(), BANKER, ServerRandomness())
    timeline = ledger.open(game_id).timeline
    assert timeline.game.status == "playing"
    assert time_to_call(timeline, datetime.now(UTC) + timedelta(seconds=61))


def test_a_device_that_only_listens_hears_that_time_is_up(server):
    with closing(open_store(str(server.db))) as store:
        opened = started(Ledger(store), 1)
    game = RemoteGame(server.client, opened.id, opened.banker_token)
    with game.stream({"Last-Event-ID": "2"}) as stream:
        assert [event["type"] for event in stream.action()["events"]][:2] == [
            "time_called",
            "game_ended",
        ]
    assert game.get("/audit").json["findings"] == []
