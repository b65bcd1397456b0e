"""`boardbank serve`: where it keeps things, and how it says that it cannot start."""

import os
import shutil
import socket
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from ledger.errors import CannotOpen
from ledger.storage.address import open_store
from ledger.storage.schema import FORMAT
from tests.support.client import API, HOST_KEY, Client
from tests.support.server import BOARDBANK, Server, free_port

pytestmark = pytest.mark.sweep

PASSWORD = "sesame"
NO_KEY = {"BOARDBANK_HOST_KEY": ""}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Nothing here may find the real user's games or settings."""
    for name in [name for name in os.environ if name.startswith("BOARDBANK_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home" / "data"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture
def closed_port():
    """Ours, so that nothing else can answer on it, and refusing, since it does not listen."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def complaint(db, port=0, runner=()):
    """The one line of a server that does not start."""
    command = [*runner, BOARDBANK, "serve", "--host", "127.0.0.1", f"--port={port}", f"--db={db}"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (1, ""), done.stderr
    assert len(done.stderr.splitlines()) == 1, done.stderr
    assert PASSWORD not in done.stderr
    return done.stderr


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(statement)


def test_a_busy_port_is_named_and_nothing_is_made(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"Port {port} is already in use" in complaint("games.db", port)
    assert not contents(tmp_path)


def test_an_unwritable_folder_is_named(tmp_path):
    # Root writes anywhere, unless it gives up that power.
    runner = ("setpriv", "--bounding-set=-dac_override") if os.geteuid() == 0 else ()
    if runner and not (shutil.which("setpriv") and subprocess.call([*runner, "true"]) == 0):
        pytest.skip("root can write to any folder here")
    folder = tmp_path / "locked"
    folder.mkdir(mode=0o555)
    assert f"Cannot write to {folder}" in complaint(folder / "games.db", runner=runner)
    assert not contents(folder)


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").write_text("in the way")
    assert f"Cannot write to {tmp_path / 'file'}" in complaint("file/deeper/games.db")


def test_a_refused_connection_is_named_without_the_password(tmp_path, closed_port):
    line = complaint(f"postgresql://bank:{PASSWORD}@127.0.0.1:{closed_port}/games")
    assert f"127.0.0.1:{closed_port}" in line
    assert "refused" in line
    assert not contents(tmp_path)


def test_a_missing_driver_is_named(closed_port, monkeypatch):
    # As where psycopg's binary has no wheel, it is told to use a part that is not installed.
    monkeypatch.setenv("PSYCOPG_IMPL", "c")
    assert "libpq" in complaint(f"postgresql://bank:{PASSWORD}@127.0.0.1:{closed_port}/games")


def test_a_missing_database_is_named_without_the_password(postgres):
    line = complaint(f"{postgres.url('nowhere')}?password={PASSWORD}")
    assert '"nowhere" does not exist' in line


def test_a_malformed_url_is_named_without_the_password(closed_port):
    line = complaint(f"postgresql://bank:{PASSWORD}%zz@127.0.0.1:{closed_port}/games")
    assert "is not a PostgreSQL URL" in line


@pytest.mark.parametrize(
    "address",
    [
        "postgresql://bank:{secret}@127.0.0.1:{port}/games?colour=red",
        "postgresql://bank:{secret}@127.0.0.1:{port}/games?sslmode=perhaps",
        "postgresql://bank:{secret}@127.0.0.1:{port}/games?connect_timeout=soon",
        "postgresql://bank:{secret}@127.0.0.1:{port}/ga\nmes",
        "postgresql://bank:{secret}%ff@127.0.0.1:{port}/games",
        "postgresql://bank:{secret}@[::1:{port}/games",
        "postgresql://bank:open@{secret}@127.0.0.1:{port}/games?hostaddr=127.0.0.1&sslmode=no",
        "postgresql://bank:{secret}/{secret}@127.0.0.1/games?host=127.0.0.1",
        "postgresql://bank:open/{secret}?{secret}@127.0.0.1:{port}/games",
        "postgresql://127.0.0.1:{port}/games?password=open&{secret}",
        "postgresql://127.0.0.1:{port}/games?password=open@{secret}&host=127.0.0.1&port={port}",
        "postgresql://127.0.0.1:{port}/games?sslpassword={secret}",
        "postgresql:/bank:{secret}@127.0.0.1:{port}/games",
        "postgresql//bank:{secret}@127.0.0.1:{port}/games",
        " postgresql://bank:{secret}@127.0.0.1:{port}/games",
        "jdbc:postgresql://127.0.0.1:{port}/games?password={secret}",
        "mysql://bank:{secret}@127.0.0.1:{port}/games",
        "user=bank password={secret} host=127.0.0.1 port={port}",
        "sqlite:///games.db",
        ":memory:",
        "~nobody-of-that-name/games.db",
        ".",
        "",
    ],
)
def test_a_wrong_address_makes_no_store_and_shows_no_password(tmp_path, closed_port, address):
    with pytest.raises(CannotOpen) as refusal:
        open_store(address.format(secret=PASSWORD, port=closed_port))
    assert len(str(refusal.value).splitlines()) == 1
    assert PASSWORD not in str(refusal.value)
    assert not contents(tmp_path)


@pytest.mark.parametrize("kind", ["text", "one byte", "another database"])
def test_a_file_that_is_no_store_is_left_alone(tmp_path, kind):
    path = tmp_path / "precious"
    if kind == "another database":
        run_sql(path, "CREATE TABLE recipes (name TEXT)")
    else:
        path.write_text("Dear diary,\n" * 100 if kind == "text" else "7")
    before = contents(tmp_path)
    with pytest.raises(CannotOpen):
        open_store(str(path))
    assert f"{path} is not a Boardbank store" in complaint(path)
    assert contents(tmp_path) == before


def test_a_store_from_a_newer_version_is_left_alone(tmp_path, db):
    with closing(open_store(db)) as store:
        store.write(("UPDATE boardbank_format SET version = ?", (FORMAT + 1,)))
    before = contents(tmp_path)
    assert "newer Boardbank" in complaint(db)
    assert contents(tmp_path) == before


def test_a_store_that_has_lost_its_format_is_refused(db):
    with closing(open_store(db)) as store:
        store.write(("DELETE FROM boardbank_format", ()))
    with pytest.raises(CannotOpen, match="not a Boardbank store"):
        open_store(db)


def test_the_first_start_makes_a_private_store_and_key_in_the_data_folder_and_keeps_them(home):
    with Server(None, env=NO_KEY) as server:
        [store], [key_file] = home.rglob("games.db"), home.rglob("*host-key")
        if sys.platform == "linux":
            assert store == home / "data" / "boardbank" / "games.db"
        assert {mode_of(path) for path in store.parent.iterdir()} == {0o600}
        key = key_file.read_text().strip()
        assert len(key) >= 32
        made = server.client.post(f"{API}/games", {}).expect(201).json
        assert server.stop() == 0
        server.start()
        listed = server.client.get(f"{API}/games", key).expect(200).json["games"]
        assert [each["id"] for each in listed] == [made["id"]]
        assert key_file.read_text().strip() == key
        server.client.get(f"{API}/games").expect(401)


def test_the_host_key_of_a_postgresql_store_lies_in_the_data_folder(home, postgres):
    with Server(postgres.new_database(), env=NO_KEY) as server:
        [key_file] = home.rglob("*host-key")
        assert mode_of(key_file) == 0o600
        server.client.get(f"{API}/games", key_file.read_text().strip()).expect(200)


def test_every_flag_has_a_variable(tmp_path):
    port = free_port()
    variables = {
        "BOARDBANK_HOST": "127.0.0.1",
        "BOARDBANK_PORT": str(port),
        "BOARDBANK_DB": str(tmp_path / "new" / "mine.db"),
        "BOARDBANK_WORKERS": "2",
        "BOARDBANK_ALLOW_HOST": "one.example two.example",
        "BOARDBANK_PUBLIC_URL": "https://bank.example/",
    }
    # The shell drops the flags that `Server` adds.
    flagless = ("sh", "-c", 'exec "$0" serve', BOARDBANK)
    with Server(None, program=flagless, env=variables, wait=False) as server:
        server.client.port = port
        server.wait_until_up()
        game = server.client.new_game()
        for host in ("one.example", "two.example", "bank.example"):
            game.get(headers={"Host": host}).expect(200)
        game.act({"type": "end"}, {"Origin": "https://bank.example"}).expect(201)
        process = psutil.Process(server.process.pid)
        assert len(process.children()) >= 2
        assert {each.laddr.ip for each in process.net_connections()} == {"127.0.0.1"}
        assert HOST_KEY not in server.output
    assert (tmp_path / "new" / "mine.db").exists()
    assert not list(tmp_path.rglob("*host-key"))


def test_a_flag_wins_over_its_variable(tmp_path, closed_port):
    variables = {"BOARDBANK_DB": str(tmp_path / "other.db"), "BOARDBANK_PORT": str(closed_port)}
    with Server(tmp_path / "games.db", env=variables):
        assert [path.name for path in tmp_path.glob("*.db")] == ["games.db"]


def test_two_workers_both_serve_one_game_with_one_key_and_stop_cleanly(tmp_path):
    with Server(tmp_path / "games.db", "--workers", "2", env=NO_KEY) as server:
        key = (tmp_path / "games.db.host-key").read_text().strip()
        game = server.client.new_game()
        children = psutil.Process(server.process.pid).children()
        [first] = [
            child
            for child in children
            if any(each.status == psutil.CONN_ESTABLISHED for each in child.net_connections())
        ]
        with game.stream() as stream:
            # With the worker that has answered so far held still, only the other can.
            first.suspend()
            try:
                other = game.through(Client(server.port))
                other.client.get(f"{API}/games", key).expect(200)
                other.do("roll", "Ann", dice=[1, 2])
            finally:
                first.resume()
            assert game.state["version"] == stream.action()["version"] == 3
            assert server.stop() == 0
            stream.response.read()
        assert "Traceback" not in server.output
    with pytest.raises(ConnectionError):
        server.client.get("/healthz")
