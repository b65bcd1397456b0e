"""Exporting, verifying, replaying and importing."""

import codecs
import json

import pytest

from tests.api.helpers import problem
from tests.support.client import API, HOST_KEY, Client, RemoteGame
from tests.support.server import Server, boardbank
from tests.support.tampering import rehashed

pytestmark = pytest.mark.sweep

AS_SAVED = {
    "plain": lambda content: content,
    "byte-order mark": lambda content: codecs.BOM_UTF8 + content,
    "windows line ends": lambda content: content.replace(b"\n", b"\r\n"),
    "blank lines": lambda content: b"\n" + content.replace(b"\n", b"\n \n"),
    "no last line end": lambda content: content.rstrip(),
    "powershell": lambda content: content.decode().replace("\n", "\r\n").encode("utf-16"),
}


@pytest.fixture(scope="module")
def elsewhere(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("elsewhere") / "games.db") as running:
        yield running.client


@pytest.fixture
def game(client):
    game = client.new_game(players=["Ann", "Боби"])
    game.do("roll", "Ann", dice=[1, 2])
    game.do("buy", "Ann")
    gift = {"type": "transfer", "from": "Ann", "to": "Боби", "amount": 77, "note": "a\u2028b"}
    game.act(gift, {"Idempotency-Key": "gift"}).expect(201)
    return game


@pytest.fixture
def export(game):
    return game.get("/export?format=jsonl").expect(200).body


@pytest.fixture
def run(tmp_path):
    def running(command, content, *flags):
        (tmp_path / "game.jsonl").write_bytes(content)
        done = boardbank(command, tmp_path / "game.jsonl", *flags)
        assert "Traceback" not in done.stderr
        return done

    return running


def test_an_export_is_the_events_and_holds_no_secret(game, export):
    assert [json.loads(line) for line in export.splitlines()] == game.events()
    assert game.token.encode() not in export
    assert game.join_code.encode() not in export


@pytest.mark.parametrize("saved", AS_SAVED)
def test_an_import_carries_the_game_on_however_the_file_was_saved(game, export, elsewhere, saved):
    made = elsewhere.post(f"{API}/games/import", AS_SAVED[saved](export), HOST_KEY).expect(201).json
    moved = RemoteGame(elsewhere, made["id"], made["banker_token"])
    assert moved.state == game.state
    assert moved.get("/export").body == export
    problem(game.through(elsewhere).get(), 401)
    assert moved.do("roll", "Боби", dice=[4, 6])["version"] == 6
    assert moved.get("/audit").json["ok"]


def test_importing_a_game_that_is_here_changes_nothing_and_gives_nothing_away(client, game, export):
    game.do("undo")
    reply = client.post(f"{API}/games/import", export, HOST_KEY)
    problem(reply, 409, "game_exists")
    assert game.join_code not in reply.text
    assert game.state["version"] == 6


@pytest.mark.parametrize("rehash", [list, rehashed])
def test_a_broken_import_is_refused_whole_with_its_line(game, export, elsewhere, rehash):
    lines = rehash(export.replace(b'"amount":77', b'"amount":7777').splitlines())
    line = next(number for number, text in enumerate(lines, 2) if b"7777," in text)
    reply = elsewhere.post(f"{API}/games/import", b"\n" + b"\n".join(lines), HOST_KEY)
    assert problem(reply, 422)["detail"].startswith(f"Line {line}: ")
    problem(elsewhere.get(game.path, HOST_KEY), 404)


def test_an_import_over_the_limit_is_refused_at_once(elsewhere):
    # On the shared connection, the next test's request would be taken for the missing body.
    alone = Client(elsewhere.port)
    reply = alone.post(f"{API}/games/import", b"", HOST_KEY, {"Content-Length": 2**26 + 1})
    assert "64 MiB" in problem(reply, 413)["detail"]


def test_verify_passes_a_sound_file_and_names_the_first_bad_line(run, export):
    assert run("verify", export).returncode == 0
    done = run("verify", export.replace(b'"amount":1500', b'"amount":1501'))
    assert (done.returncode, "Line 3: " in done.stdout) == (1, True)


def test_only_a_receipt_shows_a_game_that_was_rewritten_or_cut_short(run, game, export, tmp_path):
    audit = game.get("/audit").json
    (tmp_path / "receipt.txt").write_text(audit["receipt"] + "\n")
    rewritten = b"\n".join(rehashed(export.replace(b'"amount":77', b'"amount":7').splitlines()))
    cut_short = b"\n".join(export.splitlines()[:-2])
    for receipt in (audit["head"], tmp_path / "receipt.txt"):
        assert run("verify", export, "--receipt", receipt).returncode == 0
    for content, word in ((rewritten, "rewritten"), (cut_short, "cut short")):
        assert run("verify", content).returncode == 0
        done = run("verify", content, "--receipt", audit["receipt"])
        assert (done.returncode, word in done.stdout) == (1, True)


def test_replay_prints_the_history_and_any_past_state(run, game, export):
    assert "Ann bought Baltic Avenue" in run("replay", export).stdout
    assert json.loads(run("replay", export, "--at", 3, "--json").stdout) == game.get("?at=3").json
    assert "no action 9" in run("replay", export, "--at", 9).stderr


@pytest.mark.parametrize("command", ["verify", "replay"])
def test_a_missing_file_is_one_clear_line(command, tmp_path):
    done = boardbank(command, tmp_path / "nothing.jsonl")
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
