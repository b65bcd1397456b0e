"""Use every library through an installed `boardbank`, which is the first argument.

With `--postgres` it does so on both stores, and with `--play-outs` it compiles those too.
With `--briefly` it only makes a first throw.
"""

import io
import json
import re
import sys
import tempfile
from pathlib import Path
from subprocess import check_output

from openapi_spec_validator import validate
from openpyxl import load_workbook

from api.demo.playing import PLAYERS
from api.i18n.languages import LANGUAGES
from api.v1 import ENDPOINTS
from api.web.context import DEVICE_COOKIE
from domain.plain import plain_command
from tests.api.helpers import problem
from tests.support.client import API, HOST_KEY
from tests.support.postgres import Postgres
from tests.support.server import Server
from tests.support.simple_bots import BotGame
from tests.support.waiting import when_ready

# What is deprecated now stops working in a later Python or library.
STRICT = {"PYTHONWARNINGS": "error::DeprecationWarning"}


def play(client, played):
    # Declining an upgrade leans on uvicorn's own protocol class.
    offer = {"Connection": "Upgrade", "Upgrade": "h2c"}
    group = client.post(f"{API}/groups", {"name": "Sundays"}, headers=offer).expect(201).json
    game = client.new_game(players=PLAYERS, start=False, group=group["link_token"])
    with game.stream() as stream:
        game.act(plain_command(played.actions[1].command)).expect(201)
        assert stream.action()["version"] in (1, 2)
    for action in played.actions[2:]:
        game.act(plain_command(action.command)).expect(201)
    assert game.state["winners"] == list(played.game.winners) != []
    assert game.get("/audit").json["ok"]
    assert "whole number" in problem(game.act({"type": "undo", "to": 0}), 422)["detail"]
    standings = client.get(f"{API}/groups/{group['id']}", group["link_token"]).expect(200)
    assert all(name in standings.text for name in PLAYERS)
    return game


def glance(client):
    """A first throw, with the files that a package could lack."""
    game = client.new_game()
    game.do("roll", "Ann", dice=[1, 2])
    headers = {"Cookie": f"{DEVICE_COOKIE}={game.token}", "Accept-Language": "bg"}
    page = client.get(f"/g/{game.id}", headers=headers).expect(200).text
    assert 'lang="bg"' in page
    client.get(re.search(r'"(/static/[^"]+\.js)"', page)[1]).expect(200)
    return game


def read_pages(client, game):
    tails = ("", "/board", "/history", "/audit", "/report", "/seats")
    paths = ("/", "/new", "/editions/classic-us/edit", *(f"/g/{game.id}{tail}" for tail in tails))
    for code in LANGUAGES:
        headers = {"Cookie": f"{DEVICE_COOKIE}={game.token}", "Accept-Language": code}
        for path in paths:
            assert f'lang="{code}"' in client.get(path, headers=headers).expect(200).text


def export_and_import(client, game, program):
    book = load_workbook(io.BytesIO(game.get("/export?format=xlsx").expect(200).body))
    assert {cell.value for cell in book["players"]["A"][1:]} == set(PLAYERS)
    for kind in ("csv", "beancount", "html"):
        assert PLAYERS[0] in game.get(f"/export?format={kind}").expect(200).text
    export, state = game.get("/export").body, game.state
    assert json.loads(check_output([program, "replay", "-", "--json"], input=export)) == state
    client.request("DELETE", f"{game.path}?confirm={game.id}", None, HOST_KEY).expect(200)
    token = client.post(f"{API}/games/import", export).expect(201).json["banker_token"]
    assert client.get(game.path, token).json == state


def upload_editions(client):
    london = f"{API}/editions/classic-uk"
    for kind in ("toml", "csv", "xlsx"):
        content = client.get(f"{london}?format={kind}").expect(200).body
        saved = client.post(f"{API}/editions", content).expect(201).json
        assert saved["edition"]["squares"] == client.get(london).json["squares"]


def read_documents(client):
    document = client.get(f"{API}/openapi.json").expect(200).json
    validate(document)
    assert sum(map(len, document["paths"].values())) >= len(ENDPOINTS)
    client.get(f"{API}/docs/").expect(200)
    client.get(f"{API}/docs/assets/swagger-ui-bundle.js").expect(200)
    assert "boardbank_" in client.get("/metrics", HOST_KEY).expect(200).text


def use(program, db, played):
    with Server(db, program=(program, "serve"), env=STRICT) as server:
        try:
            game = play(server.client, played)
            read_pages(server.client, game)
            export_and_import(server.client, game, program)
            upload_editions(server.client)
            read_documents(server.client)
            assert server.stop() == 0
            assert "Traceback" not in server.output
        except Exception:
            print(server.output)
            raise


def play_out(program):
    """The server's helper compiles them. Plain Python would play far fewer."""
    env = STRICT | {"BOARDBANK_PLAY_OUTS": ""}
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "games.db"), program=(program, "serve"), env=env) as server,
    ):
        game = server.client.new_game()
        assert when_ready(lambda: game.get("/chances")).json["play_outs"] == 2000
        assert "ended with status" not in server.output
    found = json.loads(check_output([program, "simulate", "--json"]))
    assert round(sum(found["wins"])) == found["games"] == 20_000


def main(program, *flags):
    if "--briefly" in flags:
        with (
            tempfile.TemporaryDirectory() as folder,
            Server(Path(folder, "games.db"), program=(program, "serve"), env=STRICT) as server,
        ):
            glance(server.client)
        print(f"{program} served a first throw")
        return
    if "--play-outs" in flags:
        play_out(program)
    played = BotGame(seed=0).play(5000)
    with tempfile.TemporaryDirectory() as folder:
        use(program, Path(folder, "games.db"), played)
    if "--postgres" in flags:
        cluster = Postgres()
        try:
            use(program, cluster.new_database(), played)
        finally:
            cluster.remove()
    print(f"{program} played {played.game.version} actions to a winner")


if __name__ == "__main__":
    main(*sys.argv[1:])
