"""`boardbank export`, with no server."""

import resource

import pytest
from click.testing import CliRunner

from api.cli import main
from tests.api.helpers import NO_GAME
from tests.support.server import boardbank
from tests.support.table import Table
from tests.support.tidy import cells, exported, put, rows_in, tables_in

on_sqlite = pytest.mark.parametrize("db", ["sqlite"], indirect=True)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "out").mkdir()
    monkeypatch.chdir(tmp_path / "out")
    return tmp_path / "out"


def export(db, *arguments):
    return CliRunner().invoke(main, ["export", "--db", db, *arguments])


def test_it_writes_a_zip_and_never_over_another_file(db, ledger, folder):
    put(ledger, Table())
    ran = export(db, "игри.zip")
    assert (ran.exit_code, ran.stdout, ran.stderr) == (0, "", "Exporting\n")
    written = (folder / "игри.zip").read_bytes()
    assert tables_in(written) == exported(ledger)
    put(ledger, Table())
    again = export(db, "игри.zip")
    assert (again.exit_code, "exists already" in again.stderr) == (1, True)
    assert [path.read_bytes() for path in folder.iterdir()] == [written]


def test_a_groups_table_goes_to_standard_output(db, ledger):
    group = ledger.groups.create("Us", "token")
    ours, _ = put(ledger, Table(), group), put(ledger, Table())
    ran = export(db, "-", "--group", group.id, "--table", "games", "--separator", "semicolon")
    assert cells(rows_in(ran.stdout_bytes, ";"), "game_id group_name") == [f"{ours},Us"]


@on_sqlite
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["a.zip", "--group", NO_GAME], "no such group"),
        (["a.zip", "--group", "Fridays"], "16 letters and digits"),
        (["a.csv", "--table", "cards"], "'payments'"),
        (["a.csv"], "make a ZIP"),
        (["a.zip", "--table", "games"], "plain CSV"),
        (["nowhere/a.zip"], "Cannot write to nowhere"),
        (["a.zip", "--db", "typo.db"], "neither a store"),
    ],
)
def test_a_mistake_is_named_and_leaves_no_file(db, ledger, folder, arguments, cause):
    ran = export(db, *arguments)
    assert ran.exit_code
    assert cause in ran.stderr
    assert not list(folder.iterdir())


@pytest.mark.sweep
@on_sqlite
def test_a_disk_that_fills_leaves_no_half_file(db, ledger, folder):
    for _ in range(60):
        put(ledger, Table())

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (64 * 1024, 64 * 1024))

    ran = boardbank("export", "a.csv", "--db", db, "--table", "deeds", preexec_fn=small_disk)
    assert ran.returncode == 1
    assert ran.stderr.endswith("Error: Cannot write to .: File too large.\n")
    assert not list(folder.iterdir())
