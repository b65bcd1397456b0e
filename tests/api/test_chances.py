"""The routes of the analysis, and the helper process behind them."""

import json
from contextlib import closing

import psutil
import pytest

from ledger.storage.address import open_store
from tests.api.helpers import problem
from tests.support.client import HOST_KEY
from tests.support.server import Server, boardbank
from tests.support.waiting import wait_for, when_ready

ORANGES = {"deeds": [{"square": square, "owner": "Ann"} for square in (16, 18, 19)]}
GIFT = {"type": "trade", "player": "Ann", "to": "Bob", "give": {"deeds": [16, 18, 19]}}


def answer(game, tail="/chances"):
    return when_ready(lambda: game.get(tail)).json


def after(game, action):
    return when_ready(lambda: game.post("/chances", {"action": action})).json


def chances(found):
    return [player["chance"] for player in found["players"]]


def helpers(server):
    children = psutil.Process(server.process.pid).children()
    return [each for each in children if "analysis.worker" in " ".join(each.cmdline())]


def test_asking_about_an_action_writes_nothing_and_foretells_the_chances_after_it(client):
    game = client.new_game(setup=ORANGES)
    now, foretold = answer(game), after(game, GIFT)
    assert (now["version"], now["play_outs"], game.state["version"]) == (2, 40, 2)
    assert "like our bots" in now["caveats"][0]
    assert foretold["fairness"]["loser"] == "Ann"
    game.act(GIFT).expect(201)
    assert chances(answer(game)) == chances(foretold)
    assert answer(game, "/chances?at=2") == now
    changes = [late - early for late, early in zip(chances(foretold), chances(now), strict=True)]
    assert [player["change"] for player in foretold["players"]] == pytest.approx(changes)
    assert chances(after(game, {"type": "undo"})) == chances(now)
    assert [player["change"] for player in after(game, {"type": "pause"})["players"]] == [0, 0]


def test_a_question_must_be_about_an_action_that_could_happen(client):
    game = client.new_game(dice="server")

    def code(action, status):
        return problem(game.post("/chances", {"action": action}), status)["code"]

    assert code({"type": "roll", "player": "Ann"}, 422) == "name_the_luck"
    assert code({"type": "roll", "player": "Bob", "dice": [1, 2]}, 409) == "awaiting_roll"
    assert code({"type": "nonsense"}, 422) == "invalid_request"
    assert problem(game.get("/chances?at=9"), 422)["code"] == "unknown_action"
    assert after(game, {"type": "roll", "player": "Ann", "dice": [1, 2]})["version"] == 3
    assert len(after(game, {"type": "add_player", "name": "Cat"})["players"]) == 3


def test_a_seat_sees_chances_only_if_the_table_shows_them_or_the_game_is_over(client):
    game = client.new_game()
    seat = game.join("Bob")

    def statuses():
        replies = [seat.get("/chances"), seat.get("/analysis"), seat.get("/chances?at=2")]
        replies.append(seat.post("/chances", {"action": {"type": "pause"}}))
        return {reply.status == 403 for reply in replies}

    assert statuses() == {True}
    game.do("change_rules", options={"show_chances": True})
    assert statuses() == {False}
    game.do("undo")
    assert statuses() == {True}
    game.do("end")
    assert answer(seat) == answer(game)


@pytest.mark.sweep
def test_an_analysis_shows_progress_is_kept_and_is_the_command_lines(db, tmp_path):
    with Server(db) as server:
        game = server.client.new_game(setup=ORANGES)
        game.act(GIFT).expect(201)
        game.do("end")
        assert helpers(server) == []
        waiting = game.get("/analysis").expect(202)
        assert (waiting.headers["Retry-After"], waiting.json["progress"]) == ("1", 0)
        found = answer(game, "/analysis")
        assert [point["action"] for point in found["points"]] == [2, 3, 4]
        [helper] = helpers(server)
        # Only the server, as a power cut would not: its helper must notice.
        server.process.kill()
        wait_for(lambda: not helper.is_running() or helper.status() == psutil.STATUS_ZOMBIE)

        server.process.wait()
        server.start()
        assert game.get("/analysis").expect(200).json == found
        assert helpers(server) == []
        if db.endswith(".db"):
            (tmp_path / "game.jsonl").write_bytes(game.get("/export").body)
            printed = boardbank("analyse", tmp_path / "game.jsonl", "--json", "--play-outs", 40)
            assert json.loads(printed.stdout) == found
        game.do("undo")
        assert game.get("/analysis").status == 202
        server.client.request("DELETE", f"{game.path}?confirm={game.id}", None, HOST_KEY).expect(
            200
        )
    with closing(open_store(db)) as store:
        assert not store.query("SELECT * FROM boardbank_analyses")


def test_the_bank_works_while_the_helper_hangs_or_has_died_and_it_comes_back(tmp_path):
    with Server(tmp_path / "games.db") as server:
        game = server.client.new_game()
        first = answer(game)
        [helper] = helpers(server)
        helper.suspend()
        game.get("/analysis").expect(202)
        game.do("roll", "Ann", dice=[4, 6])
        helper.kill()
        game.do("roll", "Bob", dice=[4, 6])
        assert answer(game, "/analysis")["points"][0]["chances"]["Ann"] == chances(first)[0]
        assert "Traceback" not in server.output


@pytest.mark.sweep
def test_a_helper_that_keeps_dying_is_left_alone_for_a_while(tmp_path):
    (tmp_path / "numba.py").write_text("import os; os._exit(3)")
    with Server(tmp_path / "games.db", env={"PYTHONPATH": str(tmp_path)}) as server:
        game = server.client.new_game()
        wait_for(lambda: game.get("/chances").status != 202)
        assert problem(game.get("/chances"), 503)["code"] == "no_chances_now"
        game.do("roll", "Ann", dice=[4, 6])
        assert server.output.count("ended with status 3") == 3


@pytest.mark.sweep
def test_without_numba_there_are_fewer_play_outs_and_the_same_answer(tmp_path, client):
    (tmp_path / "numba.py").write_text("raise ImportError")
    env = {"PYTHONPATH": str(tmp_path), "BOARDBANK_PLAY_OUTS": ""}
    with Server(tmp_path / "games.db", env=env) as plain:
        assert answer(plain.client.new_game(setup=ORANGES)) == answer(
            client.new_game(setup=ORANGES)
        )
