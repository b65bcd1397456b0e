"""An export's process lives only while somebody reads it, and a cut-off reply is never whole."""

import http.client
import shutil
import socket
from contextlib import closing, contextmanager, suppress

import psutil
import pytest

from api.serving.exports import MAX_EXPORTS
from ledger.ledger import Ledger
from ledger.storage.address import open_store
from tests.api.helpers import GIFT, head_of, problem, serve_with
from tests.support.client import API, HOST_KEY
from tests.support.server import Server
from tests.support.table import Table
from tests.support.tidy import put
from tests.support.waiting import wait_for

pytestmark = pytest.mark.sweep

PAYMENTS = f"{API}/export?table=payments"
GAMES, GIFTS = 50, 100
# So that only what a test does can end an export.
PATIENT = ("api.serving.asgi", "SLOW_READER_SECONDS", 600)
EVERY_REPORT_IS_LONG = ("api.serving.long_jobs", "LONG_GAME_EVENTS", 0)


@pytest.fixture(scope="module")
def large_store(tmp_path_factory):
    """Its payments are 10 MB, which is more than the sockets hold."""
    path, table = tmp_path_factory.mktemp("large") / "games.db", Table()
    for _ in range(GIFTS):
        table.banker.transfers("bank", "Ann", 1, note="🎲" * 500)
    with closing(open_store(str(path))) as store:
        for _ in range(GAMES):
            put(Ledger(store), table)
    return path


@pytest.fixture
def own_server(large_store, tmp_path):
    with Server(shutil.copy(large_store, tmp_path), program=serve_with(PATIENT)) as server:
        yield server


@contextmanager
def unread(server):
    """An export that has begun, and its process."""
    before = set(makers(server))
    with socket.socket() as link:
        link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 64 * 1024)
        link.settimeout(60)
        link.connect(("127.0.0.1", server.port))
        link.sendall(head_of("GET", PAYMENTS, HOST_KEY))
        with http.client.HTTPResponse(link) as response:
            response.begin()
            assert response.status == 200
            [maker] = set(makers(server)) - before
            yield response, maker


def makers(server):
    for child in psutil.Process(server.process.pid).children():
        with suppress(psutil.Error):
            if child.cmdline()[-1:] == ["api.serving.export_process"]:
                yield child


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def need_cut_off(response):
    with pytest.raises((http.client.IncompleteRead, ConnectionError)):
        response.read()


def test_exports_wait_for_their_readers_within_a_limit_and_hold_nothing_else_up(
    large_store, tmp_path
):
    program = serve_with(PATIENT, EVERY_REPORT_IS_LONG)
    with Server(shutil.copy(large_store, tmp_path), program=program) as server:
        client = server.client
        client.request("HEAD", PAYMENTS, None, HOST_KEY).expect(200)
        assert not list(makers(server))
        assert MAX_EXPORTS == 2
        with unread(server) as (response, _):
            with unread(server) as (_, abandoned):
                refused = client.get(PAYMENTS, HOST_KEY)
                problem(refused, 503, "too_busy")
                assert refused.headers["Retry-After"]
                client.request("HEAD", PAYMENTS, None, HOST_KEY).expect(503)
                game = client.new_game()
                game.act(GIFT).expect(201)
                game.get("/stats").expect(200)
            wait_for(lambda: not abandoned.is_running())
            client.request("HEAD", PAYMENTS, None, HOST_KEY).expect(200)
            assert response.read().count(b"\n") == 1 + GAMES * (GIFTS + 2)
        assert "boardbank_open_games 1.0" in client.get("/metrics", HOST_KEY).text
        assert '"level": "error"' not in server.output


def test_a_reader_who_stalls_is_dropped(large_store):
    program = serve_with(("api.serving.asgi", "SLOW_READER_SECONDS", 0.3))
    with Server(large_store, program=program) as server, unread(server) as (response, maker):
        wait_for(lambda: not maker.is_running())
        need_cut_off(response)


def test_a_failure_midway_cuts_the_reply_off_and_one_before_it_is_a_503(own_server):
    with unread(own_server) as (response, maker):
        maker.kill()
        need_cut_off(response)
    with unread(own_server) as (response, _), closing(open_store(own_server.db)) as store:
        store.write(("ALTER TABLE boardbank_games RENAME TO gone", ()))
        store.write(("ALTER TABLE boardbank_events RENAME TO gone_too", ()))
        need_cut_off(response)
    problem(own_server.client.get(PAYMENTS, HOST_KEY), 503, "store_away")
    assert own_server.output.count("an export was cut off") == 2


def test_sigterm_does_not_wait_for_an_export(large_store):
    program = serve_with(PATIENT, ("api.serving.server", "SHUTDOWN_SECONDS", 600))
    with Server(large_store, program=program) as server, unread(server) as (response, maker):
        assert server.stop() == 0
        need_cut_off(response)
        assert has_ended(maker)
    assert '"level": "error"' not in server.output


def test_a_killed_server_leaves_no_export_behind(own_server):
    with unread(own_server) as (response, maker):
        own_server.process.kill()
        wait_for(lambda: has_ended(maker))
        need_cut_off(response)
