"""A database that is away, locked or full, and neighbours who are slow."""

import resource
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psutil
import psycopg
import pytest

from api.serving.application import THREADS
from domain.bank.payments import Transfer
from ledger.ledger import Ledger
from ledger.storage.address import open_store
from tests.api.helpers import GIFT, head_of, problem, serve_with
from tests.support.client import API
from tests.support.costly import chained_cards
from tests.support.server import Server
from tests.support.simple_bots import BotGame
from tests.support.waiting import wait_for

pytestmark = pytest.mark.sweep

ONCE = {"Idempotency-Key": "once"}


def test_a_locked_sqlite_file_refuses_writes_clearly_and_still_reads(tmp_path):
    program = serve_with(("ledger.storage.sqlite", "LOCK_SECONDS", 0.1))
    with Server(tmp_path / "games.db", program=program) as server:
        game = server.client.new_game()
        with closing(sqlite3.connect(server.db, isolation_level=None)) as other:
            other.execute("BEGIN EXCLUSIVE")
            reply = game.act(GIFT, ONCE)
            assert "locked" in problem(reply, 503, "store_busy")["detail"]
            assert (reply.headers["Retry-After"], game.state["version"]) == ("1", 2)
        assert game.act(GIFT, ONCE).expect(201).json["version"] == 3


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="needs Linux's prlimit")
def test_a_disk_that_takes_no_more_refuses_clearly_and_loses_nothing(tmp_path):
    with Server(tmp_path / "games.db") as server:
        game, process = server.client.new_game(), psutil.Process(server.process.pid)
        room = (tmp_path / "games.db-wal").stat().st_size + 100_000
        process.rlimit(resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
        replies = [game.act(GIFT) for _ in range(40)]
        stored = sum(reply.status == 201 for reply in replies)
        assert "disk is full" in problem(replies[-1], 503, "disk_full")["detail"]
        assert game.cash["Ann"] == 1500 + stored > 1500
        server.kill()
        server.start()
        assert game.act(GIFT).expect(201).json["version"] == 3 + stored
        assert game.get("/audit").json["ok"]


def test_a_write_that_is_held_open_stops_no_other_game_nor_its_stream(postgres):
    with Server(postgres.new_database()) as server, ThreadPoolExecutor(THREADS + 8) as pool:
        held, free = server.client.new_game(), server.client.new_game()
        with psycopg.connect(server.db) as other, free.stream() as stream, held.stream():
            row = (held.id, len(held.events()) + 1)
            other.execute("INSERT INTO boardbank_events VALUES (%s, %s, '', '')", row)
            first = pool.submit(held.act, GIFT)
            wait_for(lambda: postgres.sql("SELECT 1 FROM pg_locks WHERE NOT granted"))
            crowd = [pool.submit(held.act, GIFT) for _ in range(THREADS + 4)]
            assert free.act(GIFT).expect(201).json["version"] == stream.action()["version"]
            assert postgres.sql("SELECT 1 FROM pg_locks WHERE NOT granted")
            other.rollback()
        statuses = [each.result().status for each in (first, *crowd)]
        assert set(statuses) <= {201, 503}
        assert held.cash["Ann"] == 1500 + statuses.count(201)


def test_a_database_that_hangs_gets_503_and_then_serves_again(postgres):
    program = serve_with(("ledger.storage.postgres", "_Impatient.patience", 0.5))
    with Server(postgres.new_database(), program=program) as server:
        game = server.client.new_game()
        with postgres.frozen():
            assert problem(game.act(GIFT, ONCE), 503, "store_away")
        wait_for(lambda: game.act(GIFT, ONCE).status == 201)
        assert game.cash["Ann"] == 1501
        assert "the database is away" in server.output


def test_a_worker_that_dies_while_the_database_is_away_is_replaced_once_it_is_back(postgres):
    with Server(postgres.new_database(), "--workers", "2") as server:
        game = server.client.new_game()
        with postgres.frozen():
            for child in psutil.Process(server.process.pid).children():
                if "spawn_main" in " ".join(child.cmdline()):
                    child.kill()
            wait_for(lambda: "cannot be used" in server.output)
        server.wait_until_up()
        assert game.act(GIFT).expect(201).json["version"] == 3
        assert "Traceback" not in server.output


def test_processes_that_start_together_on_an_empty_store_all_come_up(db):
    with ExitStack() as stack:
        servers = [stack.enter_context(Server(db, wait=False)) for _ in range(4)]
        for server in servers:
            server.wait_until_up()
        game = servers[0].client.new_game()
        versions = [game.through(each.client).act(GIFT).json["version"] for each in servers]
        assert versions == [3, 4, 5, 6]


def test_a_reader_who_stops_reading_is_dropped(tmp_path):
    program = serve_with(("api.serving.asgi", "SLOW_READER_SECONDS", 0.2))
    with Server(tmp_path / "games.db", program=program) as server, socket.socket() as reader:
        with closing(open_store(str(server.db))) as store:
            table = BotGame(1)
            table.play(2)
            # More than the kernel will buffer.
            for _ in range(5000):
                table.enter(Transfer("bank", "Ann", 1, "x" * 500))
            opened = table.store_in(Ledger(store))
        reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        reader.connect(("127.0.0.1", server.port))
        path = f"{API}/games/{opened.id}/stream"
        reader.sendall(head_of("GET", path, opened.banker_token, "Last-Event-ID: 0"))
        assert reader.recv(12) == b"HTTP/1.1 200"
        process, port = psutil.Process(server.process.pid), reader.getsockname()[1]
        wait_for(lambda: all(port not in each.raddr for each in process.net_connections()))
        assert "error" not in server.output


def test_the_luck_of_cards_that_lead_to_cards_is_worked_out_in_another_process(tmp_path):
    with Server(tmp_path / "games.db") as server:
        process = psutil.Process(server.process.pid)
        server.client.new_game().get("/stats").expect(200)
        problem(server.client.get(f"{API}/games/{'0' * 16}/stats"), 401)
        assert process.children() == []
        server.client.new_game(edition=chained_cards(6, 10)).get("/stats").expect(200)
        assert process.children() != []


def test_a_long_report_runs_in_another_process_that_goes_when_its_server_is_killed(tmp_path):
    program = serve_with(("api.serving.long_jobs", "LONG_GAME_EVENTS", 20))
    with Server(tmp_path / "games.db", program=program) as server:
        game, process = server.client.new_game(), psutil.Process(server.process.pid)
        game.get("/audit").expect(200)
        assert process.children() == []
        for _ in range(10):
            game.act(GIFT).expect(201)
        assert game.get("/stats").expect(200).json["players"][0]["cash"] == 1510
        problem(server.client.get(f"{game.path}/stats"), 401)

        helpers = process.children()
        worker = max(helpers, key=lambda each: each.memory_info().rss)
        worker.suspend()
        with ThreadPoolExecutor(1) as pool:
            report = pool.submit(game.get, "/stats")
            game.act(GIFT).expect(201)
            assert not report.done()
            worker.resume()
        server.process.kill()
        wait_for(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
