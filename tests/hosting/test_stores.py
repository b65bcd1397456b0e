"""Backing up, restoring, copying, auditing and deleting."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from api.services.summaries import Summaries
from domain.bank.payments import Transfer
from domain.commands import BANKER
from domain.editions.builtin import built_in
from domain.refusals import Refusal
from ledger.ledger import Ledger
from ledger.randomness import ServerRandomness
from ledger.storage import schema
from ledger.storage.address import open_store
from ledger.transfer.copying import Carried, carry_game
from tests.api.helpers import problem
from tests.ledger.test_stored_games import unpacked
from tests.support.client import API, HOST_KEY
from tests.support.server import boardbank
from tests.support.simple_bots import BotGame
from tests.support.tampering import replace_line

pytestmark = pytest.mark.sweep

GIFT = Transfer("bank", "Ann", 1)
KEPT_TABLES = (
    schema.EVENTS_TABLE,
    *schema.GAME_TABLES,
    *schema.GROUP_TABLES,
    schema.TOURNAMENT_EVENTS,
    *schema.TOURNAMENT_TABLES,
    schema.EDITIONS_TABLE,
    schema.HOLDERS_TABLE,
    schema.CHANGES_TABLE,
)


def stock(ledger):
    group = ledger.groups.create("Club", "organiser")
    ledger.groups.merge(group, "Anne", "Ann")
    edition = ledger.editions.add(replace(built_in("superpoly"), name="Ours"), "maker")
    ledger.editions.add_maker(edition.id, "host")
    ids = []
    for seed in range(3):
        table = BotGame(seed)
        table.play(50)
        ids.append(table.store_in(ledger, group=group).id)
        ledger.seats.sit(ids[-1], "phone", table.timeline.game.players["Bob"])
    ledger.store.write(("INSERT INTO boardbank_rematches VALUES (?, ?)", ids[1:]))
    return ids


def contents(db):
    with closing(open_store(str(db))) as store:
        return {
            table: sorted(store.query(f"SELECT * FROM {table}"), key=repr) for table in KEPT_TABLES
        }


def give(ledger, game_id, command=GIFT):
    return ledger.open(game_id).act(command, BANKER, ServerRandomness()).game.version


def test_every_table_is_copied_or_can_be_made_again(tmp_path):
    with closing(open_store(str(tmp_path / "games.db"))) as store:
        tables = {
            name for (name,) in store.query("SELECT name FROM sqlite_master WHERE type = 'table'")
        }
    assert tables == {
        *KEPT_TABLES,
        *schema.PASSING_TABLES,
        *schema.DERIVED_TABLES,
        schema.FORMAT_TABLE,
    }


def test_a_store_goes_to_postgresql_and_back_whole(tmp_path, postgres):
    # That store has a season, and a tournament of five games.
    first, middle, last = (
        unpacked("format-7", tmp_path),
        postgres.new_database(),
        tmp_path / "last.db",
    )
    with closing(open_store(str(first))) as store:
        stock(Ledger(store))
    for source, target in ((first, middle), (middle, last)):
        said = boardbank("copy", source, target).stdout
        assert said == "Games: 8 added. Every chain is whole.\nTournaments: 1 added.\n"
    assert all(contents(first).values())
    assert contents(first) == contents(middle) == contents(last)


def test_a_backup_taken_while_games_run_restores_into_an_empty_store(db, ledger, tmp_path):
    ids, done = stock(ledger), threading.Event()
    backup, fresh = tmp_path / "backup", tmp_path / "fresh.db"

    def play():
        while not done.wait(0.002):
            give(ledger, ids[0])

    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(play)
        taken = boardbank("backup", backup, "--db", db)
        done.set()
        playing.result()
    assert taken.returncode == 0, taken.stderr
    assert "does not exist yet" in boardbank("backup", backup, "--db", db).stderr
    before = backup.read_bytes()
    assert boardbank("restore", backup, "--db", fresh).returncode == 0
    assert boardbank("audit", "--db", fresh).stdout == "Games that pass: 3 of 3.\n"
    assert backup.read_bytes() == before
    restored, now = contents(fresh), contents(db)
    assert set(restored.pop(schema.EVENTS_TABLE)) <= set(now.pop(schema.EVENTS_TABLE))
    assert restored == now


def test_restoring_loses_nothing_unless_it_is_told_to_replace(db, ledger, tmp_path):
    played_on, deleted, _ = stock(ledger)
    boardbank("backup", tmp_path / "backup", "--db", db)
    give(ledger, played_on)
    ledger.delete(deleted)
    restore = ("restore", tmp_path / "backup", "--db", db)
    assert "1 added" in boardbank(*restore).stdout
    assert [ledger.open(each).timeline.game.version for each in (played_on, deleted)] == [51, 50]
    assert boardbank(*restore, "--replace", input="n\n").returncode == 1
    assert "1 replaced" in boardbank(*restore, "--replace", input="y\n").stdout
    assert give(ledger, played_on) == 51


def test_a_copy_catches_up_but_leaves_a_game_that_went_another_way(ledger, tmp_path):
    game_id, other_id, _ = stock(ledger)
    with closing(open_store(str(tmp_path / "other.db"))) as store:
        other = Ledger(store)
        squatter = BotGame(9).store_in(other).id
        code = ledger.seats.invitation_of(other_id).join_code
        store.write(("UPDATE boardbank_games SET join_code = ?", (code,)))
        assert carry_game(ledger.store, store, other_id) is Carried.ADDED
        assert other.seats.invitation_for(code).game_id == squatter

        carry_game(ledger.store, store, game_id)
        give(ledger, game_id)
        assert carry_game(ledger.store, store, game_id) is Carried.EXTENDED
        give(ledger, game_id)
        give(other, game_id, Transfer("bank", "Bob", 2))
        assert carry_game(ledger.store, store, game_id) is Carried.DIFFERS


def test_a_damaged_game_is_named_by_an_audit_and_by_a_copy(db, ledger, tmp_path):
    _, damaged, _ = stock(ledger)
    replace_line(ledger.store, damaged, 3, b"1500", b"9500")
    for command in (("audit", "--db", db), ("copy", db, tmp_path / "copy.db")):
        done = boardbank(*command)
        assert (done.returncode, f"{damaged}: Event 3 does not match" in done.stderr) == (1, True)


@pytest.mark.parametrize("content", [b"", b"Dear diary" * 200])
def test_what_is_no_backup_restores_nothing(tmp_path, content):
    (tmp_path / "backup").write_bytes(content)
    done = boardbank("restore", tmp_path / "backup", "--db", tmp_path / "games.db")
    assert (done.returncode, "not a whole Boardbank backup" in done.stderr) == (1, True)
    assert not (tmp_path / "games.db").exists()


def test_a_deleted_game_leaves_no_row_even_to_a_process_that_had_it_open(db, open_ledger):
    here, elsewhere = open_ledger(), open_ledger()
    doomed, *kept = stock(here)
    Summaries(here).remake(doomed)
    open_game = elsewhere.open(doomed)
    assert boardbank("delete", doomed, "--db", db, input="n\n").returncode == 1
    assert boardbank("delete", doomed, "--db", db, input="y\n").returncode == 0
    with pytest.raises(Refusal, match="NO_SUCH_GAME"):
        open_game.act(GIFT, BANKER, ServerRandomness())
    assert doomed not in repr([contents(db), here.store.query("SELECT * FROM boardbank_summaries")])
    assert sorted(here.all_games()) == sorted(kept)


def test_the_host_deletes_a_game_only_after_confirming_and_its_streams_end(client):
    game = client.new_game()
    for query in ("", f"?confirm={'0' * 16}"):
        problem(
            client.request("DELETE", game.path + query, None, HOST_KEY), 422, "confirmation_needed"
        )
    file = game.get("/export").body
    with game.stream() as stream:
        client.request("DELETE", f"{game.path}?confirm={game.id}", None, HOST_KEY).expect(200)
        assert stream.action() is None
    problem(game.get(), 401)
    problem(client.get(game.path, HOST_KEY), 404)
    client.post(f"{API}/games/import", file, HOST_KEY).expect(201)


@pytest.mark.parametrize("old", range(1, schema.FORMAT))
def test_a_store_of_each_older_format_is_migrated_with_its_games(db, monkeypatch, old):
    with monkeypatch.context() as patch:
        patch.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:old])
        patch.setattr(schema, "FORMAT", old)
        with closing(open_store(db)) as store:
            table = BotGame(1)
            table.play(20)
            game_id = table.store_in(Ledger(store)).id
            assert store.query("SELECT version FROM boardbank_format") == [(old,)]
    with closing(open_store(db)) as store:
        ledger = Ledger(store)
        assert store.query("SELECT version FROM boardbank_format") == [(schema.FORMAT,)]
        assert give(ledger, game_id) == 21
        stock(ledger)
