"""The live stream of a game's actions."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager

import psutil
import pytest

from api.services.gamefiles import import_game
from api.serving.application import THREADS
from api.serving.hub import FRAMES_KEPT
from api.serving.stream import BACKLOG_PAGE
from domain.bank.payments import Transfer
from domain.commands import BANKER
from ledger.access.seats import hash_of_token
from ledger.ledger import Ledger
from ledger.randomness import ServerRandomness
from ledger.storage.address import open_store
from ledger.transfer.copying import carry_game
from tests.api.helpers import GIFT, problem, serve_with
from tests.support.server import Server


def give(game, times=1):
    return [game.act(GIFT).expect(201).json["version"] for _ in range(times)]


def versions(stream, count):
    return [stream.action()["version"] for _ in range(count)]


def after(number):
    return {"Last-Event-ID": str(number)}


def test_each_new_action_arrives_with_its_number_and_its_events(each_client):
    game = each_client.new_game()
    with game.join().stream() as stream:
        assert stream.response.headers.get_content_type() == "text/event-stream"
        assert stream.response.headers["Cache-Control"] == "no-store"
        for action in (GIFT | {"note": "two\n\nlines\r\u2028"}, {"type": "undo"}, {"type": "end"}):
            answer = game.act(action).expect(201).json
            message = stream.message()
            assert message["id"] == str(answer["version"])
            assert json.loads(message["data"]) == {k: answer[k] for k in ("version", "events")}


def test_a_fresh_stream_says_where_to_resume_before_anything_happens(game):
    with game.stream() as stream:
        assert b"id: 2\n" in list(iter(stream.response.readline, b"\n"))


def test_a_stream_carries_no_refusal_no_repeat_and_no_other_game(client, game):
    game.act(GIFT, {"Idempotency-Key": "once"}).expect(201)
    other = client.new_game()
    with game.stream() as stream, other.stream():
        give(other, 3)
        game.act({"type": "buy", "player": "Bob"}).expect(409)
        game.act(GIFT, {"Idempotency-Key": "once"}).expect(201)
        answer = game.do("end")
        assert stream.action()["events"] == answer["events"]


def test_streams_opened_amid_several_writers_get_every_action_once_in_order(each_client):
    game = each_client.new_game()
    with ExitStack() as stack, ThreadPoolExecutor(3) as pool:
        writers = [pool.submit(give, game, 15) for _ in range(3)]
        streams = [stack.enter_context(game.stream(after(2))) for _ in range(6)]
        entered = sorted(version for writer in writers for version in writer.result())
        for stream in streams:
            assert versions(stream, len(entered)) == entered


@pytest.mark.parametrize("last", [0, 3, 5])
def test_a_stream_resumes_after_last_event_id_and_goes_on_live(game, last):
    give(game, 3)
    with game.stream(after(last)) as stream:
        give(game)
        assert versions(stream, 6 - last) == list(range(last + 1, 7))


def test_last_event_id_wins_over_the_address_that_a_browser_reconnects_to(client, game):
    give(game, 3)
    for headers, first in (({}, b"id: 2\n"), (after(4), b"id: 5\n")):
        with closing(client.connect()) as connection:
            cookie = {"Cookie": f"boardbank={game.token}"}
            connection.request("GET", f"{game.path}/stream?after=1", headers=cookie | headers)
            lines = connection.getresponse()
            assert next(line for line in lines if line.startswith(b"id:")) == first


@pytest.mark.parametrize("last", ["3", "-1", "1.0", "two", "9" * 5000, "²"], ids=range(6))
def test_a_last_event_id_that_is_no_action_is_refused(game, last):
    problem(game.get("/stream", after(last)), 400, "bad_last_event")


def test_a_long_backlog_arrives_whole(game):
    *_, newest = give(game, BACKLOG_PAGE + FRAMES_KEPT)
    with game.stream(after(0)) as stream:
        give(game)
        actions = [stream.action() for _ in range(newest + 1)]
    assert [action["version"] for action in actions] == list(range(1, newest + 2))
    assert [event for action in actions for event in action["events"]] == game.events()


def test_actions_and_revocations_through_a_second_process_arrive(each_server):
    game = each_server.client.new_game()
    with Server(each_server.db) as second, game.join("Ann").stream() as stream:
        elsewhere = game.through(second.client)
        entered = give(elsewhere, FRAMES_KEPT + 5) + give(game) + give(elsewhere)
        assert versions(stream, len(entered)) == entered
        elsewhere.post("/seats/move", {"player": "Ann"}).expect(201)
        give(elsewhere)
        assert stream.action() is None


def test_a_revoked_token_ends_its_stream_and_no_other(each_client):
    game = each_client.new_game()
    ann, bob = game.join("Ann"), game.join("Bob")
    with ann.stream() as revoked, bob.stream() as kept:
        game.post("/seats/move", {"player": "Ann"}).expect(201)
        assert kept.message()["event"] == "seats"
        entered = give(game)
        assert revoked.action() is None
        assert versions(kept, 1) == entered
    problem(ann.get("/stream"), 401)


def test_a_store_restored_to_an_earlier_point_ends_the_stream(each_server):
    game = each_server.client.new_game()
    kept = len(game.events())
    with game.stream() as stream, closing(open_store(str(each_server.db))) as store:
        assert give(game, 2) == versions(stream, 2)
        forget = "DELETE FROM boardbank_events WHERE originator_id = ? AND originator_version > ?"
        store.write((forget, (game.id, kept)))
        assert stream.action() is None
    with game.stream() as stream:
        assert give(game) == versions(stream, 1) == [3]


def test_more_streams_than_threads_block_no_request(client, game):
    with ExitStack() as stack:
        streams = [stack.enter_context(game.stream()) for _ in range(2 * THREADS)]
        client.get("/healthz").expect(200)
        entered = give(game)
        assert all(versions(stream, 1) == entered for stream in streams)


def test_an_idle_stream_is_pinged_and_a_closed_one_gives_up_its_place(tmp_path):
    program = serve_with(
        ("api.serving.stream", "MAX_STREAMS", 1), ("api.serving.stream", "HEARTBEAT_SECONDS", 0.05)
    )
    with Server(tmp_path / "games.db", program=program) as server:
        game = server.client.new_game()
        with game.stream() as stream:
            assert stream.message()["event"] == "ping"
            problem(game.get("/stream"), 429, "too_many_streams")
        for _ in range(1000):
            with game.stream() as stream:
                if stream.response.status == 200:
                    break
        assert stream.response.status == 200


def test_sigterm_ends_open_streams_and_stops_cleanly(db):
    with Server(db) as server, ExitStack() as stack:
        game = server.client.new_game()
        streams = [stack.enter_context(game.stream()) for _ in range(3)]
        greeting = server.output
        server.process.terminate()
        for stream in streams:
            stream.response.read()  # A reply that was cut off would raise.
        assert server.process.wait(60) == 0
        assert server.output == greeting


def import_again(server, game, store):
    file = game.get("/export").body
    with paused(server):
        Ledger(store).delete(game.id)
        import_game(Ledger(store), file, "another banker")


def delete_grant(server, game, store):
    sql = "DELETE FROM boardbank_grants WHERE token_hash = ?"
    store.write((sql, (hash_of_token(game.token),)))


@contextmanager
def paused(server):
    """So that it never sees the moment in which the game is missing."""
    process = psutil.Process(server.process.pid)
    process.suspend()
    try:
        yield
    finally:
        process.resume()


@pytest.mark.parametrize("revoke", [import_again, delete_grant])
def test_a_stream_whose_grant_is_gone_by_any_route_gets_no_more(each_server, revoke):
    game = each_server.client.new_game()
    with game.stream() as stream, closing(open_store(str(each_server.db))) as store:
        assert give(game) == versions(stream, 1)
        revoke(each_server, game, store)
        Ledger(store).open(game.id).act(Transfer("bank", "Ann", 1), BANKER, ServerRandomness())
        assert stream.action() is None


@pytest.mark.parametrize("actions", [1, 2], ids=["as long", "longer"])
def test_a_game_replaced_by_another_history_ends_the_stream(each_server, tmp_path, actions):
    game = each_server.client.new_game()
    with (
        game.stream() as stream,
        closing(open_store(str(each_server.db))) as store,
        closing(open_store(str(tmp_path / "backup.db"))) as backup,
    ):
        carry_game(store, backup, game.id)
        for _ in range(actions):
            Ledger(backup).open(game.id).act(Transfer("bank", "Bob", 9), BANKER, ServerRandomness())
        assert give(game) == versions(stream, 1)
        carry_game(backup, store, game.id, replace=True)
        assert stream.action() is None
    with game.stream(after(2)) as stream:
        assert stream.action()["events"][0]["amount"] == 9


def test_a_stream_adds_the_state_and_the_sentences_on_request(game):
    spanish = {"Accept-Language": "es"}
    with (
        game.stream(spanish, "?state=true&sentences=true") as full,
        game.stream(query="?sentences=1") as told,
        game.stream() as plain,
    ):
        opening = full.message()
        assert (opening["event"], json.loads(opening["data"])["state"]) == ("state", game.state)
        done = game.do("roll", "Ann", dice=[1, 2])
        said = game.get("/actions/3", spanish).json["sentences"]
        assert full.action() == done | {"sentences": said}
        assert told.action()["sentences"] == game.get("/actions/3").json["sentences"] != said
        assert plain.action() == {"version": 3, "events": done["events"]}


def test_each_missed_action_comes_with_the_state_that_followed_it(game):
    actions = [{"type": "undo"} if number % 5 == 4 else GIFT for number in range(25)]
    done = [game.act(action).expect(201).json for action in actions]
    with game.stream({"Last-Event-ID": "2"}, "?state=true") as stream:
        assert [json.loads(stream.message()["data"]) for _ in done] == done
    problem(game.get("/stream?state=perhaps"), 422)
