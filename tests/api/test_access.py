"""Who may read a game and act in it. The routes come from `ENDPOINTS`, so new ones are covered."""

import re

import pytest

from api.serving.flask_app import create_app
from api.v1 import ENDPOINTS
from api.v1.endpoint import GAME
from tests.api.helpers import GIFT, NO_GAME, path_of, problem, route, unchanged
from tests.support.client import API, HOST_KEY, RemoteGame

OF_A_GAME = [each for each in ENDPOINTS if each.path.startswith(GAME)]
BANKER_ONLY = [
    {"type": "start", "first": "Ann"},
    {"type": "add_player", "name": "Cat"},
    {"type": "remove_player", "name": "Bob"},
    {"type": "reorder_seats", "order": ["Bob", "Ann"]},
    {"type": "set_mode", "mode": "bank"},
    {"type": "close_auction"},
    {"type": "trade", "to": "Bob", "take": {"cash": 100}},
    {"type": "end"},
]


def routes(endpoints):
    return pytest.mark.parametrize("endpoint", list(endpoints), ids=route)


def call(client, endpoint, game_id, token=None, headers=None):
    return client.request(endpoint.method, path_of(endpoint, game_id), None, token, headers)


def test_no_route_of_a_game_is_served_but_those_declared():
    rules = create_app(None).url_map.iter_rules()
    served = {each.rule for each in rules if each.rule.startswith(f"{API}/games/<")}
    assert served == {API + each.path for each in OF_A_GAME}


@routes(OF_A_GAME)
def test_without_a_token_a_game_looks_like_no_game(client, game, endpoint):
    strangers = [
        {},
        {"Authorization": "Bearer"},
        {"Authorization": "Bearer made-up"},
        {"Authorization": b"Bearer \xff\xfe"},
        {"Authorization": f"Bearer {game.join_code}"},
        {"Authorization": f"Bearer {game.token[:-1]}"},
        {"Authorization": f"Basic {game.token}"},
        {"Cookie": "boardbank=made-up"},
    ]
    with unchanged(game):
        for headers in strangers:
            reply = call(client, endpoint, game.id, headers=headers)
            assert problem(reply, 401) == call(client, endpoint, NO_GAME, headers=headers).json
            assert reply.headers["WWW-Authenticate"] == "Bearer"
    client.request("HEAD", path_of(endpoint, game.id)).expect(401 if readable(endpoint) else 405)


def readable(endpoint):
    return any(each.path == endpoint.path and each.method == "GET" for each in ENDPOINTS)


@routes(OF_A_GAME)
def test_another_games_token_opens_nothing(client, game, endpoint):
    other = client.new_game()
    with unchanged(game):
        for token in (other.token, other.join("Ann").token, other.join().token):
            problem(call(client, endpoint, game.id, token), 403)


@routes(each for each in OF_A_GAME if each.access == "banker")
def test_the_bankers_routes_are_closed_to_everybody_else(client, game, endpoint):
    for token in (game.join("Ann").token, game.join().token, HOST_KEY):
        problem(call(client, endpoint, game.id, token), 403, "banker_only")


@routes(each for each in ENDPOINTS if each.access == "host")
def test_the_hosts_routes_need_the_host_key(client, game, endpoint):
    problem(call(client, endpoint, game.id), 401, "host_key_needed")
    problem(call(client, endpoint, game.id, HOST_KEY + "x"), 401, "host_key_needed")
    problem(call(client, endpoint, game.id, game.token), 403, "host_only")


@routes(OF_A_GAME)
def test_the_host_is_told_that_a_game_does_not_exist(client, endpoint):
    problem(call(client, endpoint, NO_GAME, HOST_KEY), 404, "no_such_game")


@pytest.mark.parametrize("who", ["watcher", "host"])
def test_a_watcher_and_the_host_read_but_do_not_act(client, game, who):
    onlooker = game.join() if who == "watcher" else RemoteGame(client, game.id, HOST_KEY)
    for tail in ("", "?at=1", "/edition", "/events", "/history", "/audit"):
        assert onlooker.get(tail).expect(200).json == game.get(tail).json
    with unchanged(game):
        for action in (GIFT, {"type": "roll", "player": "Ann"}, {"type": "undo"}, *BANKER_ONLY):
            problem(onlooker.act(action), 403, "watching_only")


def test_a_seat_acts_for_its_own_player_named_or_not(game):
    ann = game.join("Ann")
    ann.do("roll", dice=[1, 2])
    ann.do("buy", "ann")
    ann.act(GIFT | {"from": "Ann", "to": "Bob"}).expect(201)
    assert game.cash == {"Ann": 1439, "Bob": 1501}


@pytest.mark.parametrize(
    "action",
    [
        {"type": "roll", "player": "Ann"},
        {"type": "resign", "player": "ANN"},
        {"type": "undo", "player": "Ann"},
        {"type": "offer_trade", "player": "Ann", "to": "Bob", "give": {"cash": 9}},
        *(GIFT | {"from": payer, "to": "Bob"} for payer in ("Ann", "bank", "pot")),
    ],
    ids=str,
)
def test_a_seat_cannot_act_for_somebody_else(game, action):
    bob = game.join("Bob")
    with unchanged(game):
        problem(bob.act(action), 403, "not_your_seat")


@pytest.mark.parametrize("start", [False, True], ids=["lobby", "playing"])
def test_a_seat_cannot_do_what_only_the_banker_does(client, start):
    game = client.new_game(start=start)
    ann = game.join("Ann")
    with unchanged(game):
        for action in BANKER_ONLY:
            problem(ann.act(action), 403, "banker_only")


def test_a_seat_cannot_accept_its_own_offer(game):
    ann = game.join("Ann")
    offer = ann.do("offer_trade", to="Bob", take={"cash": 100})["version"]
    problem(ann.act({"type": "accept_trade", "offer": offer}), 409, "offer_for_another")


def test_a_seat_pays_within_its_cash_and_the_banker_makes_debts(game):
    too_much = GIFT | {"from": "Ann", "to": "Bob", "amount": 1501}
    problem(game.join("Ann").act(too_much), 409, "not_enough_cash")
    assert game.act(too_much).expect(201).json["state"]["debts"][0]["debtor"] == "Ann"


def test_a_seats_own_card_is_limited_to_the_starting_cash(game):
    ann = game.join("Ann")
    ann.do("roll", dice=[3, 4])
    windfall = {"type": "card", "player": "Ann", "effect": {"kind": "collect", "amount": 1501}}
    problem(ann.act(windfall), 403, "effect_too_large")
    game.act(windfall).expect(201)


def test_a_seat_undoes_only_its_own_newest_action_and_no_throw_of_the_servers(game):
    ann, bob = game.join("Ann"), game.join("Bob")
    ann.do("roll", dice=[1, 2])
    ann.do("buy")
    problem(bob.act({"type": "undo"}), 403, "undo_not_own")
    problem(ann.act({"type": "undo", "to": 2}), 403, "undo_not_own")
    ann.do("undo")
    ann.do("undo")
    ann.do("roll")
    problem(ann.act({"type": "undo"}), 403, "undo_of_luck")
    game.do("undo")


def test_a_cookie_reads_but_does_not_act(client, game):
    cookie = {"Cookie": f"boardbank={game.token}"}
    client.get(game.path, headers=cookie).expect(200)
    problem(client.post(f"{game.path}/actions", GIFT, headers=cookie), 401)


def test_the_host_lists_every_game_newest_first(each_client):
    made = {each_client.new_game().id for _ in range(3)}
    first = each_client.get(f"{API}/games?limit=2", HOST_KEY).expect(200)
    second = each_client.get(f"{API}/games?limit=1&after={first.json['next']}", HOST_KEY)
    listed = first.json["games"] + second.json["games"]
    assert {each["id"] for each in listed} == made
    for each in listed:
        assert (each["status"], each["version"], each["players"]) == ("playing", 2, ["Ann", "Bob"])
    assert not re.search("token|join_code", first.text)


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST.:80", "192.168.1.7:8000", "[::1]:8000"])
def test_the_server_answers_to_addresses_and_its_own_names(game, host):
    game.get(headers={"Host": host}).expect(200)


@routes(ENDPOINTS)
def test_no_route_answers_to_a_foreign_name(client, game, endpoint):
    for host in ("other.example", "localhost.other.example", "127.0.0.1.example", "[", ""):
        problem(call(client, endpoint, game.id, game.token, {"Host": host}), 400, "unknown_host")


@routes(each for each in ENDPOINTS if each.method != "GET")
def test_no_page_of_another_site_can_write(client, game, endpoint):
    for origin in ("http://other.example", "null", "http://127.0.0.1", ""):
        reply = call(client, endpoint, game.id, game.token, {"Origin": origin})
        problem(reply, 403, "foreign_origin")


def test_the_servers_own_pages_can_write(client, game):
    game.act(GIFT, {"Origin": f"http://127.0.0.1:{client.port}"}).expect(201)


def test_no_page_of_another_site_is_invited_to_read(client, game):
    asking = {"Origin": "http://other.example", "Access-Control-Request-Method": "GET"}
    for method in ("GET", "OPTIONS"):
        reply = client.request(method, game.path, None, game.token, asking)
        assert "Access-Control-Allow-Origin" not in reply.headers


def test_an_organiser_reads_the_groups_games_and_no_others(each_client):
    client = each_client
    group, other = (client.post(f"{API}/groups", {"name": "Club"}, HOST_KEY).json for _ in "ab")
    game = client.new_game(group=group["link_token"])
    organiser = RemoteGame(client, game.id, group["organiser_token"])
    assert organiser.get("/stats").expect(200).json == game.get("/stats").json
    problem(organiser.act(GIFT), 403, "watching_only")
    problem(organiser.get("/seats"), 403, "banker_only")
    for token in (group["link_token"], other["organiser_token"]):
        problem(client.get(f"{game.path}/stats", token), 401)
    with organiser.stream() as stream:
        game.post("/group", {"group": other["link_token"]}).expect(200)
        game.act(GIFT).expect(201)
        assert stream.action() is None
    problem(organiser.get("/stats"), 401)


def test_a_seats_transfer_need_not_name_itself(game):
    ann, payment = game.join("Ann"), {"type": "transfer", "to": "Bob", "amount": 5}
    first = ann.act(payment, {"Idempotency-Key": "once"}).expect(201).json
    assert ann.act(payment | {"from": "Ann"}, {"Idempotency-Key": "once"}).json == first
    assert game.cash == {"Ann": 1495, "Bob": 1505}
    assert [each["field"] for each in problem(game.act(payment), 422)["errors"]] == ["from"]
