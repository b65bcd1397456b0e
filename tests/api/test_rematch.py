"""A rematch: the same people, seats, phones, box, rules and group."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from api.services.new_games import load_new_game
from domain.lobby.rematch import rematch_of
from ledger.ledger import Ledger
from ledger.storage.address import open_store
from ledger.transfer.copying import carry_game
from tests.api.helpers import GIFT, problem
from tests.support.client import API, HOST_KEY, RemoteGame
from tests.support.phone import Phone
from tests.support.server import Server


def at(rematch, holder):
    return RemoteGame(holder.client, rematch["id"], holder.token)


def test_every_token_has_the_same_place_at_the_same_table(client):
    group = client.post(f"{API}/groups", {"name": "Sundays"}, HOST_KEY).json
    game = client.new_game(
        name="Rainy day",
        edition="classic-uk",
        group=group["link_token"],
        handicaps=[{"name": "Bob", "starting_cash": 2000}],
    )
    game.do("add_player", name="Late")
    old_bob, late, watcher = game.join("Bob"), game.join("Late"), game.join()
    bob = RemoteGame(client, game.id, game.post("/seats/move", {"player": "Bob"}).json["token"])
    game.post("/seats/lock", {"locked": True}).expect(200)
    game.do("end")
    made = game.post("/rematch").expect(201)
    rematch, banker = made.json, at(made.json, game)
    assert made.headers["Location"] == banker.path != game.path
    assert (rematch["banker_token"], banker.get("/seats").json["locked"]) == (game.token, True)
    assert (banker.state["name"], banker.state["status"]) == ("Rainy day", "lobby")
    assert banker.cash == {"Ann": 1500, "Bob": 2000, "Late": 1500}
    assert banker.get("/edition").json == game.get("/edition").json
    listed = client.get(f"{API}/groups/{group['id']}/games", group["link_token"]).json["games"]
    assert {each["id"] for each in listed} == {game.id, rematch["id"]}
    banker.do("start", first="Late")
    problem(at(rematch, bob).act({"type": "roll", "player": "Late"}), 403, "not_your_seat")
    at(rematch, late).do("roll", dice=[1, 2])
    at(rematch, bob).act(GIFT | {"from": "Bob"}).expect(201)
    problem(at(rematch, watcher).act(GIFT), 403, "watching_only")
    at(rematch, old_bob).get().expect(401)


def test_asking_again_gives_the_same_game_but_not_a_bank_that_was_handed_on(client, game):
    game.join("Ann")
    rematch = game.post("/rematch").expect(201).json
    assert game.post("/rematch").expect(201).json == rematch
    at(rematch, game).post("/seats/banker", {"player": "Ann"}).expect(200)
    problem(game.post("/rematch"), 409, "rematch_has_other_banker")
    client.request("DELETE", f"{at(rematch, game).path}?confirm={rematch['id']}", None, HOST_KEY)
    assert game.post("/rematch").expect(201).json["id"] != rematch["id"]


def test_two_processes_make_one_rematch_and_a_copy_knows_it(open_ledger, tmp_path):
    ledgers = [open_ledger(), open_ledger()]
    game_id = ledgers[0].create(load_new_game({"players": ["Ann", "Bob"]})).id
    game = ledgers[0].open(game_id).timeline.game
    with ThreadPoolExecutor(4) as pool:
        [made] = set(pool.map(lambda at: at.rematch(game_id, game, rematch_of(game)), ledgers * 2))
    assert sorted(ledgers[1].all_games()) == sorted([game_id, made])
    with closing(open_store(str(tmp_path / "copy.db"))) as store:
        for each in (game_id, made):
            carry_game(ledgers[0].store, store, each)
        assert Ledger(store).rematch(game_id, game, rematch_of(game)) == made


def test_the_pages_lead_every_phone_there_and_a_latecomer_to_its_seats(client, game):
    banker, ann = Phone(client, game.token), Phone(client, game.join("Ann").token)
    home = f"/g/{game.id}"
    game.do("end")
    assert "Rematch" not in ann.read(home)
    form = banker.form(home, "Rematch")
    game.do("undo")
    banker.post(form.action, form.fields).expect(412)
    game.do("end")
    lobby = banker.send(form)
    assert banker.send(form) == ann.get(f"{home}/rematch").headers["Location"] == lobby
    assert "Go to the rematch" in ann.read(f"{home}/report")
    bob = Phone(client, game.join("Bob").token)
    assert bob.tap(bob.get(f"{home}/rematch").headers["Location"], "Bob") == lobby


@pytest.mark.sweep
def test_where_only_the_host_creates_games_a_rematch_is_the_hosts_too(tmp_path):
    with Server(tmp_path / "games.db", "--require-host-key") as server:
        game = server.client.new_game()
        game.do("end")
        problem(game.post("/rematch"), 401, "host_key_needed")
        lobby = Phone(server.client, game.token).tap(f"/g/{game.id}", "Rematch")
        assert lobby == f"/g/{game.post('/rematch').expect(201).json['id']}"
