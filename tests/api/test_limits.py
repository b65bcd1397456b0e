"""The limits on sizes, each named by its refusal, and the rate limits."""

import json

import pytest

from api.v1 import ENDPOINTS
from domain.limits import MAX_ACTIONS
from tests.api.helpers import (
    GIFT,
    head_of,
    path_and_token,
    problem,
    raw,
    route,
    serve_with,
    unchanged,
)
from tests.support.client import API, HOST_KEY
from tests.support.server import Server

KIB = 1024
SHORT_GAME = 5


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    """Behind a proxy, so that each test has an address to use up, and with very short games."""
    db = tmp_path_factory.mktemp("limits") / "games.db"
    program = serve_with(("domain.limits", "MAX_ACTIONS", SHORT_GAME))
    with Server(db, "--trusted-proxy", "127.0.0.1", program=program) as server:
        yield server.client


def padded(body, size):
    return json.dumps(body).encode().ljust(size)


def coming_from(number):
    return {"X-Forwarded-For": f"192.0.2.{number}"}


def test_a_name_has_at_most_40_characters(client):
    lobby = client.new_game(start=False)
    lobby.do("add_player", name="Я" * 40)
    name = "Я" * 41
    with unchanged(lobby):
        for reply in (
            lobby.act({"type": "add_player", "name": name}),
            client.post(f"{API}/join", {"code": lobby.join_code, "name": name}),
            client.post(f"{API}/games", {"players": [name]}, HOST_KEY),
        ):
            assert "40 characters" in problem(reply, 422)["detail"]


def test_a_note_has_at_most_500_characters(game):
    game.act(GIFT | {"note": "🎩" * 500}).expect(201)
    with unchanged(game):
        assert "500 characters" in problem(game.act(GIFT | {"note": "x" * 501}), 422)["detail"]


def test_a_sum_is_at_most_a_trillion(client, game):
    game.act(GIFT | {"amount": 10**12}).expect(201)
    assert game.cash["Ann"] == 10**12 + 1500
    over = 10**12 + 1
    with unchanged(game):
        for reply in (
            game.act(GIFT | {"amount": over}),
            game.act({"type": "bid", "player": "Ann", "amount": over}),
            game.act({"type": "offer_trade", "player": "Ann", "to": "Bob", "give": {"cash": over}}),
            client.post(f"{API}/games", {"options": {"starting_cash": over}}, HOST_KEY),
        ):
            assert "10^12" in problem(reply, 422)["detail"]


@pytest.mark.parametrize("send", [bytes, lambda body: iter([body])], ids=["whole", "chunked"])
def test_an_actions_body_is_at_most_64_kib(game, send):
    game.act(send(padded(GIFT, 64 * KIB))).expect(201)
    with unchanged(game):
        reply = game.act(send(padded(GIFT, 64 * KIB + 1)))
    assert "64 KiB" in problem(reply, 413, "body_too_large")["detail"]


def test_a_new_game_with_its_edition_is_at_most_1_mib(client):
    client.post(f"{API}/games", padded({}, KIB * KIB), HOST_KEY).expect(201)
    reply = client.post(f"{API}/games", padded({}, KIB * KIB + 1), HOST_KEY)
    assert "1 MiB" in problem(reply, 413, "body_too_large")["detail"]


def test_a_body_that_is_too_large_is_refused_before_it_has_all_come(client, game):
    path = f"{game.path}/actions"
    announced = head_of("POST", path, game.token, f"Content-Length: {10**12}")
    endless = head_of("POST", path, game.token, "Transfer-Encoding: chunked")
    problem(raw(client, announced), 413)
    problem(raw(client, endless + b"20000\r\n" + b" " * 0x20000 + b"\r\n"), 413)


@pytest.mark.parametrize(
    "endpoint", [each for each in ENDPOINTS if each.body and each.access != "anyone"], ids=route
)
def test_a_strangers_body_is_not_looked_at(client, game, endpoint):
    path, _ = path_and_token(endpoint, game)
    for token in (None, "made-up", client.new_game().token):
        assert client.request(endpoint.method, path, b"{", token).status in (401, 403, 404)


def test_a_game_at_its_limit_of_actions_can_only_be_ended(own):
    assert MAX_ACTIONS == 50_000
    game = own.new_game()
    for _ in range(SHORT_GAME - 2):
        game.act(GIFT).expect(201)
    with unchanged(game):
        for action in (GIFT, {"type": "undo"}):
            assert f"{SHORT_GAME} actions" in problem(game.act(action), 409, "game_full")["detail"]
    assert game.do("end")["state"]["status"] == "ended"


def use_up_creations(client, headers):
    for _ in range(30):
        client.post(f"{API}/games", {}, headers=headers).expect(201)
    return client.post(f"{API}/games", {}, headers=headers)


def use_up_guesses(client, headers):
    for _ in range(20):
        client.post(f"{API}/join", {"code": "AAAAAA"}, headers=headers).expect(404)
    return client.post(f"{API}/join", {"code": "AAAAAA"}, headers=headers)


def test_creating_is_limited_by_address_but_not_for_the_host(own):
    reply = use_up_creations(own, coming_from(1))
    assert "30" in problem(reply, 429, "too_many_games")["detail"]
    assert int(reply.headers["Retry-After"]) > 0
    own.post(f"{API}/games", {}, "made-up", coming_from(1)).expect(429)
    own.post(f"{API}/games", {}, HOST_KEY, coming_from(1)).expect(201)
    own.post(f"{API}/games", {}, headers=coming_from(2)).expect(201)


def test_guessing_is_limited_by_address_and_then_reveals_no_right_code(own):
    asked = {"code": own.new_game().join_code}
    assert "20" in problem(use_up_guesses(own, coming_from(3)), 429, "too_many_guesses")["detail"]
    problem(own.post(f"{API}/join", asked, headers=coming_from(3)), 429)
    own.post(f"{API}/join", asked, headers=coming_from(4)).expect(201)


def test_a_right_code_is_no_guess_even_if_the_seat_is_taken(own):
    game = own.new_game()
    game.join("Ann")
    for _ in range(25):
        for name, status in ((None, 201), ("Ann", 409)):
            asked = {"code": game.join_code, "name": name}
            own.post(f"{API}/join", asked, headers=coming_from(5)).expect(status)


def test_a_valid_token_is_never_limited_or_locked_out(own):
    game, here = own.new_game(), coming_from(6)
    ann = game.join("Ann")
    use_up_creations(own, here).expect(429)
    use_up_guesses(own, here).expect(429)
    for _ in range(50):
        own.get(game.path, "made-up", here).expect(401)
        ann.get(headers=here).expect(200)
    ann.act({"type": "roll"}, here).expect(201)
    game.post("/seats/lock", {"locked": True}, here).expect(200)
    with ann.stream(here) as stream:
        assert stream.response.status == 200


def test_a_forwarded_address_is_not_believed_without_a_trusted_proxy(tmp_path):
    with Server(tmp_path / "games.db") as server:
        use_up_guesses(server.client, coming_from(1)).expect(429)
        server.client.post(f"{API}/join", {"code": "AAAAAA"}, headers=coming_from(2)).expect(429)


def test_the_host_key_joins_after_any_number_of_wrong_codes(tmp_path):
    with Server(tmp_path / "games.db") as server:
        game = server.client.new_game()
        for _ in range(20):
            server.client.post(f"{API}/join", {"code": "AAAAAA"})
        server.client.post(f"{API}/join", {"code": game.join_code}, HOST_KEY).expect(201)
