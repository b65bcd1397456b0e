"""Tournaments on both stores: several servers, crashes, copies, audits and deletion."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import pytest

from domain.refusals import Refusal
from ledger.ledger import Ledger
from ledger.storage.address import open_store
from ledger.storage.schema import TOURNAMENT_EVENTS, TOURNAMENT_TABLES
from ledger.tournaments.application import TOPICS
from tests.faults.cluster import PostgresCluster
from tests.ledger.test_stored_games import unpacked
from tests.support.club import Club
from tests.support.server import BOARDBANK, Server, boardbank
from tests.support.tournament import Cup, new_season, numbered

# The server dies just after its second call of that method, once the file exists.
DYING = """
import os, api.cli, {module} as module
real, calls = module.{method}, []
def dying(*arguments, **named):
    answer = real(*arguments, **named)
    calls.extend([1] * os.path.exists({trigger!r}))
    return os._exit(9) if len(calls) == 2 else answer
module.{method} = dying
api.cli.main()
"""


def dying_server(db, trigger, module, method):
    code = DYING.format(module=module, method=method, trigger=str(trigger))
    return Server(db, program=(sys.executable, "-c", code, "serve"))


def dies_of(server, trigger, request):
    trigger.touch()
    with pytest.raises(ConnectionError):
        request()
    server.kill()
    trigger.unlink()
    server.start()


def test_a_crash_while_a_round_starts_and_then_many_taps_make_each_game_once(db, ledger, tmp_path):
    trigger = tmp_path / "die"
    with (
        dying_server(db, trigger, "ledger.storage.store", "Store.append") as first,
        Server(db) as second,
    ):
        cup = Cup(first.client, players=numbered(16))
        dies_of(first, trigger, lambda: cup.act("start_round", round=1))
        assert (ledger.all_games(), cup.state["status"]) == ([], "waiting")

        def tap(server):
            action = {"type": "start_round", "round": 1}
            return server.client.post(f"{cup.path}/actions", action, cup.organiser).status

        with ThreadPoolExecutor(6) as pool:
            assert sorted(pool.map(tap, [first, second] * 3)) == [201, *[409] * 5]
        assert sorted(ledger.all_games()) == sorted(table["game"] for table in cup.tables(1))
        assert len(ledger.all_games()) == 4


@pytest.mark.sweep
def test_time_that_a_crash_kept_from_some_tables_reaches_each_once(db, tmp_path):
    trigger = tmp_path / "die"
    with dying_server(db, trigger, "ledger.open_game", "OpenGame.act") as server:
        cup = Cup(server.client, players=numbered(16))
        cup.do("start_round", round=1)
        dies_of(server, trigger, lambda: cup.act("add_time", round=1, minutes=5))
        [of, _] = cup.state["rounds"]
        assert [table["play"]["clock"] for table in of["tables"]] == [of["clock"]] * 4
        assert [cup.game(1, table).state["version"] for table in range(1, 5)] == [3] * 4


def succeeds(*arguments):
    done = boardbank(*arguments)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.sweep
def test_a_tournament_is_backed_up_restored_copied_audited_and_deleted(db, ledger, tmp_path):
    backup, copied = tmp_path / "backup.db", tmp_path / "copy.db"
    with Server(db) as server:
        club, cup = Club(server.client), Cup(server.client)
        season = new_season(server.client, club.id, club.organiser)
        chosen = {"group": club.id, "season": season, "organiser_token": club.organiser}
        server.client.post(f"{cup.path}/season", chosen, cup.organiser).expect(200)
        judge, ann = cup.judge(), cup.phone("Ann")
        cup.play(1)
        then = cup.state
        assert "Tournaments: 1 added." in succeeds("backup", backup, "--db", db)
        succeeds("copy", db, copied)

        cup.delete("/judges", "Judy")
        now = cup.do("start_round", round=2)
        assert "Tournaments: 1 already there." in succeeds("restore", backup, "--db", db)
        assert "Tournaments: 1 brought up to date." in succeeds("copy", db, copied)
        with Server(copied) as other:
            assert other.client.get(cup.path, ann).json == now
            assert other.client.get(cup.path + "/audit", judge).status == 403
            assert other.client.get(f"{club.path}/seasons/{season}", club.link).json["awaited"]
        assert "Tournaments that pass: 1 of 1." in succeeds("audit", "--db", db)

        assert "1 replaced" in succeeds("restore", backup, "--db", db, "--replace", "--yes")
        assert cup.state == then
        cup.do("add_player", name="Zoe")
        differing = boardbank("copy", db, copied)
        assert (differing.returncode, "went another way" in differing.stderr) == (1, True)

        assert "with 4 games" in succeeds("delete", cup.id, "--db", db, "--yes")
        cup.get().expect(404)
        assert ledger.all_games() == []
        for table in (TOURNAMENT_EVENTS, *TOURNAMENT_TABLES):
            assert ledger.store.query(f"SELECT * FROM {table}") == []
        succeeds("restore", backup, "--db", db)
        assert cup.state == then


@pytest.fixture
def stored(tmp_path):
    """A store of format 7, with a tournament that has every kind of event."""
    with closing(open_store(str(unpacked("format-7", tmp_path)))) as store:
        ledger = Ledger(store)
        yield ledger, ledger.tournaments.all_ids()[0]


def test_a_stored_tournament_opens_whole_by_topics_that_name_no_class(stored):
    ledger, tournament_id = stored
    topics = {topic for (topic,) in ledger.store.query(f"SELECT topic FROM {TOURNAMENT_EVENTS}")}
    assert topics == TOPICS
    assert not any(":" in topic for topic in topics)
    schedule = ledger.tournaments.get(tournament_id).schedule
    assert (schedule.names[-1], schedule.begun, schedule.plan.final_minutes) == ("Zoë", 3, 45)
    assert ledger.passes.judges(tournament_id) == ["Judy"]
    assert ledger.seasons.of_tournament(tournament_id).name == "The long season"


@pytest.mark.parametrize(
    ("topic", "code"), [(None, "tournament_damaged"), ("antigravity:x", "unknown_event")]
)
def test_a_damaged_record_is_named_by_the_audit(stored, topic, code):
    ledger, tournament_id = stored
    ledger.store.write((f"DELETE FROM {TOURNAMENT_EVENTS} WHERE originator_version = 4", ()))
    if topic:
        row = tournament_id, 4, topic, b"{}"
        ledger.store.write((f"INSERT INTO {TOURNAMENT_EVENTS} VALUES (?, ?, ?, ?)", row))
    with pytest.raises(Refusal) as refused:
        ledger.tournaments.get(tournament_id)
    assert refused.value.code == code
    audit = boardbank("audit", "--db", ledger.store.path)
    assert (audit.returncode, "Tournaments that pass: 0 of 1." in audit.stdout) == (1, True)


@pytest.mark.sweep
def test_a_repeat_is_not_acknowledged_while_the_standby_lacks_it(postgres):
    with PostgresCluster((BOARDBANK, "serve"), Random(1)) as cluster:
        cup = Cup(cluster.servers[0].client)
        cluster.stop_the_standby()
        cup.act("start_round", key="once", round=1).expect(503)
        # That ends the commit's wait, and the round can then be read on the primary alone.
        cluster.drop_connections()
        cluster.servers[0].wait_until_up()
        assert cup.state["status"] == "playing"
        cup.act("start_round", key="once", round=1).expect(503)
