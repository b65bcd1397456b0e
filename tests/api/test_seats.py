"""Join codes, and the banker's say over the seats, on both stores."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from ledger.storage.address import open_store
from tests.api.helpers import GIFT, problem, unchanged
from tests.support.client import API, HOST_KEY, RemoteGame


@pytest.fixture
def game(each_client):
    return each_client.new_game()


@pytest.fixture
def lobby(each_client):
    return each_client.new_game(start=False)


def join(game, **asked):
    return game.client.post(f"{API}/join", {"code": game.join_code, **asked})


def move(game, player):
    moved = game.post("/seats/move", {"player": player}).expect(201).json
    return RemoteGame(game.client, moved["id"], moved["token"])


def recover(game):
    found = game.client.post(f"{game.path}/recover", token=HOST_KEY).expect(201).json
    return RemoteGame(game.client, found["id"], found["banker_token"], found["join_code"])


def seats(game, flag):
    return [each["player"] for each in game.get("/seats").expect(200).json["seats"] if each[flag]]


def test_a_free_seat_is_taken_once(game):
    with unchanged(game):
        joined = join(game, name=" aNN ").expect(201).json
        problem(join(game, name="Ann"), 409, "seat_taken")
    assert set(joined) == {"id", "token"}
    assert seats(game, "taken") == ["Ann"]
    RemoteGame(game.client, joined["id"], joined["token"]).do("roll")


def test_a_code_is_read_as_people_type_it(game):
    code = game.join_code.lower()
    assert join(game, code=f" {code[:3]}-{code[3:]} ").expect(201).json["id"] == game.id


def test_a_wrong_code_finds_nothing(game):
    for code in ("AAAAAA", "", "%\x00'"):
        problem(join(game, code=code), 404, "no_such_code")


def test_a_new_name_gets_a_new_seat_only_in_the_lobby(lobby):
    join(lobby, name="Cat", colour="teal").expect(201)
    cat = lobby.state["players"][2]
    assert (cat["name"], cat["colour"], cat["cash"]) == ("Cat", "teal", 1500)
    lobby.do("start", first="Cat")
    problem(join(lobby, name="Dan"), 409, "too_late_to_join")
    assert lobby.get("/audit").json["ok"]


def test_a_bad_name_or_a_worn_colour_gets_no_seat(lobby):
    with unchanged(lobby):
        for name in ("", " ", "bank", "A\x00", "x" * 41):
            problem(join(lobby, name=name), 422)
        problem(join(lobby, name="Cat", colour="red"), 409, "colour_taken")


def test_a_full_table_still_takes_watchers(each_client):
    lobby = each_client.new_game(start=False, players=list("ABCDEFGH"))
    problem(join(lobby, name="Ian"), 409, "table_full")
    lobby.join().get().expect(200)


def test_a_removed_players_token_does_not_act_for_a_namesake(lobby):
    old = lobby.join("Bob")
    lobby.do("remove_player", name="Bob")
    new = lobby.join("Bob")
    lobby.do("start", first="Bob")
    problem(old.act({"type": "roll"}), 403, "watching_only")
    new.do("roll")


def test_locking_stops_the_code_and_no_token(game):
    ann = game.join("Ann")
    assert game.post("/seats/lock", {"locked": True}).expect(200).json["locked"] is True
    problem(join(game, name="Bob"), 409, "joining_locked")
    problem(join(game), 409, "joining_locked")
    ann.do("roll")
    assert game.post("/seats/lock", {"locked": False}).expect(200).json["locked"] is False
    game.join("Bob")


def test_moving_a_seat_revokes_its_old_token(game):
    old = game.join("Ann")
    with unchanged(game):
        new = move(game, "ann")
    problem(old.get(), 401, "token_unknown")
    problem(old.act({"type": "roll"}), 401)
    problem(join(game, name="Ann"), 409, "seat_taken")
    problem(new.act({"type": "end"}), 403)
    new.do("roll")


def test_only_a_player_of_the_game_can_be_chosen(game):
    for tail in ("/seats/move", "/seats/banker"):
        for name in ("Cat", "bank", "", "A\x00"):
            problem(game.post(tail, {"player": name}), 422, "unknown_player")


def test_handing_the_bank_over_leaves_the_old_banker_watching(game):
    bob = game.join("Bob")
    game.post("/seats/banker", {"player": "Bob"}).expect(200)
    assert seats(bob, "banker") == ["Bob"]
    bob.act(GIFT).expect(201)
    bob.do("roll", "Ann")
    game.get().expect(200)
    problem(game.act(GIFT), 403, "watching_only")
    problem(game.get("/seats"), 403, "banker_only")


def test_a_banker_with_a_seat_keeps_it_on_handing_over(game):
    ann, bob = game.join("Ann"), game.join("Bob")
    game.post("/seats/banker", {"player": "Ann"}).expect(200)
    ann.post("/seats/banker", {"player": "Bob"}).expect(200)
    assert seats(bob, "banker") == ["Bob"]
    problem(ann.act(GIFT), 403)
    ann.do("roll")


def test_the_bank_is_not_handed_to_a_player_with_no_device(game):
    problem(game.post("/seats/banker", {"player": "Bob"}), 409, "seat_has_no_device")
    game.act(GIFT).expect(201)


def test_a_banker_who_moves_their_own_seat_keeps_the_bank(game):
    ann = game.join("Ann")
    game.post("/seats/banker", {"player": "Ann"}).expect(200)
    moved = move(ann, "Ann")
    ann.act(GIFT).expect(201)
    problem(moved.act(GIFT), 403)


def test_a_program_moves_a_seat_uses_its_token_and_hands_it_the_bank(game):
    bob = move(game, "Bob")
    bob.get().expect(200)
    game.post("/seats/banker", {"player": "Bob"}).expect(200)
    problem(game.act(GIFT), 403)
    bob.act(GIFT).expect(201)


def test_the_banker_stays_on_until_a_new_token_that_was_handed_the_bank_is_used(game):
    bob = move(game, "Bob")
    game.post("/seats/banker", {"player": "Bob"}).expect(200)
    game.act(GIFT).expect(201)
    bob.act(GIFT).expect(201)
    problem(game.act(GIFT), 403)


def test_of_many_who_ask_for_a_seat_at_once_one_gets_it(lobby):
    with ThreadPoolExecutor(6) as pool:
        names = ["Cat", "Cat", "Cat", "Ann", "Ann", "Bob"]
        statuses = list(pool.map(lambda name: join(lobby, name=name).status, names))
    assert sorted(statuses) == [201] * 3 + [409] * 3
    assert seats(lobby, "taken") == ["Ann", "Bob", "Cat"]


def test_an_invisible_character_gets_no_second_seat(lobby):
    lobby.join("Ann\u200b")
    assert (seats(lobby, "taken"), list(lobby.cash)) == (["Ann"], ["Ann", "Bob"])
    problem(join(lobby, name="An\xadn"), 409, "seat_taken")
    problem(join(lobby, name="bank\u2060"), 422, "reserved_name")


def test_the_host_recovers_a_game_whose_banker_lost_the_token(game):
    ann = game.join("Ann")
    with unchanged(game):
        found = recover(game)
    assert found.token != game.token
    assert (found.id, found.join_code) == (game.id, game.join_code)
    found.act(GIFT).expect(201)
    ann.do("roll")


def test_tokens_are_stored_only_hashed_and_never_logged(each_server, game):
    holders = [game, game.join("Ann"), game.join(), move(game, "Bob"), recover(game)]
    holders[1].do("roll")
    with closing(open_store(str(each_server.db))) as store:
        grants = store.query("SELECT * FROM boardbank_grants WHERE game_id = ?", game.id)
        listing = store.query("SELECT * FROM boardbank_games WHERE game_id = ?", game.id)
    assert len(grants) == len(holders)
    kept = f"{grants} {listing} {game.events()} {each_server.output}"
    for token in (HOST_KEY, *(each.token for each in holders)):
        assert token not in kept
    for _, token_hash, *_ in grants:
        problem(game.client.get(game.path, token_hash), 401)


def test_only_the_banker_sees_the_join_code(game):
    assert game.get("/seats").json["join_code"] == game.join_code
    ann = game.join("Ann")
    for tail in ("", "/events", "/history", "/audit", "/seats"):
        assert game.join_code not in ann.get(tail).text
