"""Use a Boardbank that is installed in a Windows Python, whose python.exe is the argument."""

import json
import re
import socket
import struct
import sys
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

from api.pages.static_files import STATIC
from tests.api.helpers import serve_with
from tests.support.client import API, Client
from tests.support.installed import play, read_documents, read_pages, upload_editions
from tests.support.ports import port_of, ports_in_a_row, stranger
from tests.support.simple_bots import BotGame
from tests.support.waiting import wait_for, when_ready
from tests.support.wine import DRIVE, Wine, WineServer, windows_path

NAMES = ["Димитър", "Жана"]
TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}


@contextmanager
def step(title):
    began = time.monotonic()
    yield
    print(f"{time.monotonic() - began:5.1f} s  {title}", flush=True)


@contextmanager
def serving(program, db, *flags, **options):
    with WineServer(db and windows_path(db), *flags, program=program, **options) as server:
        try:
            yield server
            assert "Traceback" not in server.output
        except Exception:
            print(server.output)
            raise


def with_constants(wine, *changes):
    return "wine", str(wine.python), *serve_with(*changes)[1:]


def spoil_the_registry(wine):
    # Through Wine, Python would also find Linux's /etc/mime.types, and prefer it.
    hiding = wine.python.parent / "Lib" / "site-packages" / "sitecustomize.py"
    hiding.write_text("import mimetypes; mimetypes.knownfiles.clear()")
    for ending in TYPES:
        wine.set_registry(rf"HKCR\{ending}", "Content Type", "text/plain")
    asking = "import mimetypes; print(mimetypes.guess_type('a.js')[0])"
    assert wine.evaluate(asking) == "text/plain"


def check_types(client):
    address = re.search(r"/static/[0-9a-f]+", client.get("/").expect(200).text)[0]
    for ending, kind in TYPES.items():
        path = f"{address}/{next(STATIC.rglob(f'*{ending}')).relative_to(STATIC)}"
        assert client.get(path).expect(200).headers.get_content_type() == kind
    swagger = client.get(f"{API}/docs/assets/swagger-ui-bundle.js")
    assert swagger.headers.get_content_type() == TYPES[".js"]


def check_time_zones(wine):
    asking = "import zoneinfo; print(zoneinfo.ZoneInfo('Europe/Sofia'))"
    assert wine.evaluate(asking) == "Europe/Sofia"


def check_restarts(wine, server, game):
    for stop, status, dice in ((server.kill, -9, [1, 2]), (server.stop, 0, [2, 3])):
        assert any("spawn_main" in line for line in helpers_after_a_report(wine, game))
        game.do("transfer", **{"from": NAMES[0], "to": NAMES[1], "amount": sum(dice)})
        state = game.state
        with game.stream():
            stop()
        assert server.process.returncode == status
        wait_for(lambda: not wine.command_lines())
        server.start()
        assert game.state == state


def helpers_after_a_report(wine, game):
    assert NAMES[0] in game.get("/export?format=html").expect(200).text
    return wine.command_lines()


def check_backup(wine, folder, db, games):
    backup, restored = folder / "Резервно копие.db", folder / "Възстановени" / "игри.db"
    for command, store in (("backup", db), ("restore", restored)):
        said = wine.run(*wine.boardbank, command, windows_path(backup), "--db", windows_path(store))
        assert b"Every chain is whole" in said
    with serving((*wine.boardbank, "serve"), restored) as server:
        for game in games:
            assert game.through(server.client).state == game.state
    assert not list(folder.glob("boardbank-*"))


def check_cyrillic(wine, folder, game):
    file = folder / "Неделя.json"
    file.write_bytes(game.get("/export").expect(200).body)
    replay, stats = ((*wine.boardbank, each, windows_path(file)) for each in ("replay", "stats"))
    assert NAMES[0] in wine.on_a_console(*replay)
    assert NAMES[0] in wine.on_a_console(*stats)
    # A pipe gets the system's code page, which here is Western Europe's.
    assert "?" * len(NAMES[0]) in wine.run(*stats).decode("cp1252")
    assert NAMES[0] in wine.run(*stats, env={"PYTHONIOENCODING": "cp1251"}).decode("cp1251")
    assert NAMES[0] in wine.run(*replay, env={"PYTHONIOENCODING": "cp866"}).decode("cp866")
    assert NAMES[0] in wine.run(*replay, env={"PYTHONUTF8": "1"}).decode()
    assert [each["name"] for each in json.loads(wine.run(*stats, "--json"))["players"]] == NAMES


def check_dropped_connections(port):
    """Closing without lingering resets a connection, as a phone that leaves the Wi-Fi can."""
    for number in range(200):
        with socket.create_connection(("127.0.0.1", port)) as connection:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            if number % 2:
                connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
    Client(port).get("/healthz").expect(200)


def check_opening(wine, folder):
    opened = folder / "opened.txt"
    opened.touch()
    noting = f"import sys; print(sys.argv[1], file=open(r'{windows_path(opened)}', 'a'))"
    browser = f'"{windows_path(wine.python)}" -c "{noting}" "%1"'
    wine.set_registry(r"HKCR\http\shell\open\command", None, browser)
    with ports_in_a_row(2) as (first, second), stranger(first):
        taken, port = port_of(first), port_of(second)
        program = with_constants(
            wine,
            ("api.services.hosting.settings", "Settings.port", taken),
            ("api.cli.ports", "PORTS_TO_TRY", 2),
        )
        click = (*program, "--open", "--host", "127.0.0.1")
        refusal = wine.run(*program, "--host", "127.0.0.1", status=1)
        assert b"already in use" in refusal
        second.close()
        with wine.started(*click) as one, wine.started(*click) as other:
            wait_for(lambda: len(opened.read_text().split()) == 2)
            wait_for(lambda: {one.poll(), other.poll()} == {0, None})
            for link in map(urlsplit, opened.read_text().split()):
                assert link.port == port
                Client(port).get(f"{link.path}?{link.query}").expect(303)


def check_play_outs(program, db):
    with serving(program, db, env={"BOARDBANK_PLAY_OUTS": ""}) as server:
        game = server.client.new_game()
        # Plain Python would play far fewer.
        assert when_ready(lambda: game.get("/chances")).json["play_outs"] == 2000
        assert server.stop() == 0
        assert "ended with status" not in server.output


def main(python):
    wine = Wine(python)
    folder = DRIVE / "Наши игри"
    db = folder / "игри.db"
    with step("a registry that calls everything text/plain"):
        spoil_the_registry(wine)
    # Every report then takes the way of a long one.
    program = with_constants(wine, ("api.serving.long_jobs", "LONG_GAME_EVENTS", 0))
    with serving(program, db) as server:
        with step("a whole game"):
            whole = play(server.client, BotGame(seed=0).play(5000))
        with step("the types of files, editions and the API's document"):
            check_types(server.client)
            check_time_zones(wine)
            upload_editions(server.client)
            read_documents(server.client)
        with step("connections that are reset"):
            check_dropped_connections(server.port)
        game = server.client.new_game(players=NAMES)
        with step("a restart after a kill, and after Ctrl+C"):
            check_restarts(wine, server, game)
        with step("a backup while serving, and a restore"):
            check_backup(wine, folder, db, (whole, game))
        with step("Cyrillic on a console and through pipes"):
            check_cyrillic(wine, folder, game)
        with step("the pages and the report, in every language"):
            read_pages(server.client, whole)
    with step("--open twice at once, with the port taken"):
        check_opening(wine, folder)
    with step("the play-outs, compiled by their helper"):
        check_play_outs((*wine.boardbank, "serve"), db)
    wait_for(lambda: not wine.command_lines())


if __name__ == "__main__":
    main(sys.argv[1])
