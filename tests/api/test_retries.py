"""Idempotency-Key and If-Match."""

import pytest

from tests.api.helpers import BROWNS, GIFT, problem, unchanged
from tests.support.server import Server

KEY = {"Idempotency-Key": "once"}

# Between them they hold every shape of field: lists, objects, flags, empty text and null.
VARIED = [
    GIFT | {"note": ""},
    GIFT | {"note": None},
    GIFT | {"to": "aNN", "note": "дар\n🎩"},
    {"type": "build", "player": "Ann", "squares": [1, 3]},
    {"type": "raise_cash", "player": "Ann", "sell": [1, 3]},
    {"type": "offer_trade", "player": "Ann", "to": "Bob", "give": {"deeds": [1]}, "take": {}},
    {"type": "trade", "player": "Ann", "to": "Bob", "take": {"cash": 5}},
    {"type": "roll", "player": "Ann", "dice": [3, 4]},
    {"type": "card", "player": "Ann", "effect": {"kind": "repairs", "house": 0, "hotel": 9}},
    {"type": "set_mode", "mode": "bank"},
    {"type": "salary", "player": "Ann", "on_go": False},
    {"type": "card", "player": "Ann", "deck": "chest", "effect": {"kind": "pay", "amount": 1}},
    {"type": "set_mode", "mode": "full", "positions": {"Ann": 0, "Bob": 5}, "next": "Bob"},
    {"type": "roll", "player": "Bob"},
    {"type": "undo", "to": 2},
]


def test_a_repeat_gets_the_first_answer_and_does_nothing(game):
    first = game.act(GIFT, KEY).expect(201)
    with unchanged(game):
        again = game.act(dict(reversed(GIFT.items())), KEY).expect(201)
    assert (again.body, again.headers["ETag"]) == (first.body, first.headers["ETag"])


@pytest.mark.parametrize("later", [GIFT, {"type": "undo"}, {"type": "end"}], ids=str)
def test_a_repeat_gets_the_first_answer_whatever_happened_since(game, later):
    throw = {"type": "roll", "player": "Ann", "dice": [4, 6]}
    first = game.act(throw, KEY).expect(201)
    game.act(later).expect(201)
    with unchanged(game):
        assert game.act(throw, KEY).expect(201).body == first.body


def test_a_repeat_gets_the_first_answer_after_a_restart(db):
    def enter_all():
        keyed = ((action, {"Idempotency-Key": str(n)}) for n, action in enumerate(VARIED))
        return [game.act(*each).expect(201).body for each in keyed]

    with Server(db) as server:
        game = server.client.new_game(setup=BROWNS)
        first = enter_all()
        server.kill()
        server.start()
        with unchanged(game):
            assert enter_all() == first
            problem(game.act(GIFT | {"amount": 2}, {"Idempotency-Key": "0"}), 422, "key_reused")


@pytest.mark.parametrize("other", [GIFT | {"amount": 2}, GIFT | {"note": "x"}, {"type": "end"}])
def test_a_key_with_another_body_is_refused(game, other):
    game.act(GIFT, KEY).expect(201)
    with unchanged(game):
        problem(game.act(other, KEY), 422, "key_reused")


def test_a_key_belongs_to_one_game(client, game):
    game.act(GIFT, KEY).expect(201)
    client.new_game().act(GIFT | {"amount": 2}, KEY).expect(201)


def test_a_refusal_does_not_use_up_its_key(game):
    buy = {"type": "buy", "player": "Ann"}
    problem(game.act(buy, KEY), 409)
    game.do("roll", "Ann", dice=[1, 2])
    problem(game.act(buy, KEY | {"If-Match": '"2"'}), 412)
    game.act(buy, KEY).expect(201)


def test_one_seats_key_does_not_answer_for_another(game):
    ann, bob = game.join("Ann"), game.join("Bob")
    ann.act({"type": "roll", "dice": [4, 6]}, KEY).expect(201)
    problem(bob.act({"type": "roll", "dice": [4, 6]}, KEY), 422, "key_reused")
    problem(bob.act({"type": "roll", "player": "Ann", "dice": [4, 6]}, KEY), 403)


def test_the_key_is_looked_up_before_if_match(game):
    headers = KEY | {"If-Match": '"2"'}
    first = game.act(GIFT, headers).expect(201)
    assert game.act(GIFT, headers).expect(201).body == first.body
    problem(game.act(GIFT | {"amount": 2}, headers), 422, "key_reused")


@pytest.mark.parametrize("key", ["", "k" * 256, "ключ".encode(), "a\tb"], ids=range(4))
def test_a_malformed_key_is_refused(game, key):
    with unchanged(game):
        assert "255" in problem(game.act(GIFT, {"Idempotency-Key": key}), 400, "bad_key")["detail"]


@pytest.mark.parametrize("tag", ['"2"', "2", 'W/"2"', '"1", "2"', "*"])
def test_if_match_lets_the_current_version_through(game, tag):
    assert game.act(GIFT, {"If-Match": tag}).expect(201).json["version"] == 3


@pytest.mark.parametrize("tag", ['"0"', '"1"', '"3"', '"1", "3"'])
def test_if_match_refuses_any_other_version(game, tag):
    with unchanged(game):
        problem(game.act(GIFT, {"If-Match": tag}), 412, "game_moved_on")


def test_an_undo_does_not_bring_an_old_version_back(game):
    seen = game.get().headers["ETag"]
    game.act(GIFT, {"If-Match": seen}).expect(201)
    game.do("undo")
    problem(game.act(GIFT, {"If-Match": seen}), 412)


def test_a_stale_version_is_reported_before_the_rules_are_asked(game):
    problem(game.act({"type": "buy", "player": "Bob"}, {"If-Match": '"1"'}), 412)


@pytest.mark.parametrize("tag", ["", "two", '"2', "-2", "2.0", "2,", "9" * 5000], ids=range(7))
def test_a_malformed_if_match_is_refused(game, tag):
    with unchanged(game):
        problem(game.act(GIFT, {"If-Match": tag}), 400, "bad_if_match")


def test_the_key_is_looked_up_before_even_a_malformed_if_match(client):
    game = client.new_game()
    game.act(GIFT, {"Idempotency-Key": "k"}).expect(201)
    game.act(GIFT, {"Idempotency-Key": "k", "If-Match": "x"}).expect(201)


def test_one_seats_undo_is_not_answered_with_anothers(client):
    game = client.new_game()
    ann, bob = game.join("Ann"), game.join("Bob")
    ann.do("roll", dice=[4, 6])
    ann.act({"type": "undo"}, {"Idempotency-Key": "1"}).expect(201)
    bob.act(GIFT | {"from": "Bob"}).expect(201)
    bob.act({"type": "undo"}, {"Idempotency-Key": "1"}).expect(422)
