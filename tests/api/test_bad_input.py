"""Requests that are malformed or senseless get a problem document, and change nothing."""

import json
import socket

import pytest

from api.v1 import ENDPOINTS
from tests.api.helpers import GIFT, head_of, path_and_token, problem, raw, route, unchanged
from tests.support.client import API, HOST_KEY

TAKING_JSON = [each for each in ENDPOINTS if each.body and not isinstance(each.body, tuple)]
NOT_JSON_OBJECTS = [
    b"{",
    b"{} {}",
    b"type=roll",
    b"[]",
    b"null",
    b'"roll"',
    b"\x00",
    b'{"name": "\xff"}',
    b'{"\xc3": 1}',
    b'{"name": "\xed\xa0\x80"}',
    b'{"name": "A\x00"}',
    rb'{"name": "\ud800"}',
    rb'{"name": "\udc00x"}',
    rb'{"\ud800\u0041": 1}',
    b'{"amount": NaN}',
    b'{"amount": 1e999}',
    "{}".encode("utf-16"),
    b"[" * 60_000,
    b'{"a":' * 10_000,
]


def with_amount(text):
    return b'{"type": "transfer", "from": "bank", "to": "Ann", "amount": %s}' % text


def test_a_problem_has_a_code_a_sentence_and_the_fields_at_fault(game):
    assert problem(game.act({"type": "roll", "player": "Ann", "dice": [1, 7]}), 422) == {
        "type": "about:blank",
        "title": game.act({}).json["title"],
        "status": 422,
        "code": "invalid_request",
        "detail": "dice.1: A die shows a whole number from 1 to 6.",
        "errors": [{"field": "dice.1", "message": "A die shows a whole number from 1 to 6."}],
    }


@pytest.mark.parametrize("tail", ["/nothing", "/games/", "/games/xyz", "/games/%00", "/%ff%fe"])
def test_an_unknown_address_is_a_problem(client, tail):
    problem(client.get(API + tail, HOST_KEY), 404, "not_found")


@pytest.mark.parametrize("method", ["GET", "PUT", "DELETE", "PATCH"])
def test_a_wrong_method_is_a_problem_that_names_the_right_one(client, game, method):
    reply = client.request(method, f"{game.path}/actions", None, game.token)
    problem(reply, 405, "method_not_allowed")
    assert "POST" in reply.headers["Allow"]


@pytest.mark.parametrize("endpoint", TAKING_JSON, ids=route)
def test_a_body_that_is_no_json_object_in_utf8_is_refused(client, game, endpoint):
    path, token = path_and_token(endpoint, game)
    with unchanged(game):
        for body in NOT_JSON_OBJECTS:
            reply = client.request(endpoint.method, path, body, token)
            assert problem(reply, 400)["code"] in ("invalid_json", "not_an_object")


def test_huge_numbers_and_deep_nesting_are_refused(game):
    huge = [b"9" * 19, b"9" * 400, b"9" * 60_000, b"-" + b"9" * 5000, b"1e308", b"1e3", b"-0"]
    deep = [b"[" * depth + b"]" * depth for depth in (100, 900, 990, 30_000)]
    with unchanged(game):
        for amount in huge + deep:
            reply = game.act(with_amount(amount))
            assert reply.status in (400, 422), amount[:20]
            problem(reply, reply.status)


@pytest.mark.parametrize(
    ("action", "code"),
    [
        ({}, "invalid_request"),
        ({"type": "create"}, "invalid_request"),
        ({"type": "roll"}, "invalid_request"),
        ({"type": "roll", "player": "Cat"}, "unknown_player"),
        ({"type": "roll", "player": "Ann\x00"}, "unknown_player"),
        ({"type": "roll", "player": "Ann", "dice": [1]}, "invalid_request"),
        ({"type": "roll", "player": "Ann", "dice": [1, 2, 3]}, "invalid_request"),
        ({"type": "build", "player": "Ann", "squares": []}, "invalid_request"),
        ({"type": "mortgage", "player": "Ann", "square": 40}, "unknown_square"),
        ({"type": "mortgage", "player": "Ann", "square": 0}, "not_a_deed"),
        ({"type": "offer_trade", "player": "Ann", "to": "Bob"}, "empty_trade"),
        ({"type": "undo", "action": 3}, "unknown_action"),
        ({"type": "undo", "to": 99}, "unknown_action"),
        ({"type": "undo", "action": 2, "to": 1}, "invalid_request"),
        ({"type": "accept_trade", "player": "Ann", "offer": 99}, "unknown_action"),
        ({"type": "close_auction", "winner": "Ann"}, "invalid_request"),
        (GIFT | {"amount": 0}, "invalid_request"),
        (GIFT | {"from": "ANN"}, "paying_oneself"),
        (GIFT | {"player": "Ann"}, "invalid_request"),
        (GIFT | {"_schema": 1}, "invalid_request"),
        (GIFT | {"note": "a\x00b"}, "invalid_request"),
        (GIFT | {"note": "\x1b[2J"}, "invalid_request"),
        (GIFT | {"note": "\x9b2J"}, "invalid_request"),
    ],
    ids=ascii,
)
def test_nonsense_is_refused(game, action, code):
    with unchanged(game):
        problem(game.act(action), 422, code)


def test_a_problem_stays_short_however_much_is_wrong(game):
    for extra in ({f"field{n}": 0 for n in range(3000)}, {"x" * 60_000: 0}):
        reply = game.act(GIFT | extra)
        problem(reply, 422)
        assert len(reply.body) < 5000


def test_json_is_read_with_a_byte_order_mark_and_whatever_its_content_type(game):
    body = b"\xef\xbb\xbf" + json.dumps(GIFT | {"note": "🎩"}).encode()
    game.act(body, {"Content-Type": "application/x-www-form-urlencoded"}).expect(201)


def test_a_chunked_body_is_read_whole(game):
    body = json.dumps(GIFT | {"note": "дар"}, ensure_ascii=False).encode()
    reply = game.act(iter(bytes([byte]) for byte in body)).expect(201)
    assert reply.json["events"][-1]["command"]["note"] == "дар"


def test_a_body_that_stops_short_of_its_length_changes_nothing(client, game):
    body = json.dumps(GIFT).encode()
    head = head_of("POST", f"{game.path}/actions", game.token, f"Content-Length: {len(body) + 9}")
    with unchanged(game):
        with socket.create_connection(("127.0.0.1", client.port), timeout=60) as connection:
            connection.sendall(head + body)
            for _ in range(10):  # Time for the server to read what there is.
                game.get()
            connection.shutdown(socket.SHUT_WR)
            assert not connection.recv(1)
        for _ in range(10):
            game.get()


@pytest.mark.parametrize(
    ("header", "body"),
    [
        ("Content-Length: -1", b""),
        ("Content-Length: many", b""),
        ("Content-Length: " + "9" * 30, b""),
        ("Transfer-Encoding: chunked", b"zz\r\n{}\r\n0\r\n\r\n"),
        ("Idempotency-Key: a\x00b", b""),
    ],
    ids=ascii,
)
def test_broken_http_is_refused(client, game, header, body):
    with unchanged(game):
        raw(client, head_of("POST", f"{game.path}/actions", game.token, header) + body).expect(400)


@pytest.mark.parametrize("endpoint", ENDPOINTS, ids=route)
def test_an_unknown_or_senseless_query_parameter_is_refused(client, game, endpoint):
    values = ["", "-1", "1.5", "nan", "9" * 5000, "%00", "%ff", "%ED%A0%80"]
    queries = [f"{name}={value}" for name in endpoint.query().fields for value in values]
    path, token = path_and_token(endpoint, game)
    with unchanged(game):
        for query in ("surprise=1", "surprise", "%ff=%ff", *queries):
            problem(client.request(endpoint.method, f"{path}?{query}", None, token), 422)


@pytest.mark.parametrize(
    "tail",
    [
        "?at=0",
        "/events?limit=0",
        "/history?player=Cat",
        "/history?square=40",
        "/history?kind=mischief",
        "/history?order=random",
    ],
)
def test_a_query_about_what_does_not_exist_is_refused(game, tail):
    problem(game.get(tail), 422)


@pytest.mark.parametrize("tail", ["/history?player=Иван", "/stream?after=И", "/история"])
def test_an_address_that_is_not_percent_encoded_is_no_server_error(client, game, tail):
    assert 400 <= raw(client, head_of("GET", game.path + tail, game.token)).status < 500


@pytest.mark.parametrize("name", ["Accept-Language", "Accept", "Cookie", "Content-Type", "Range"])
def test_a_garbled_header_is_ignored(game, name):
    for value in (b"", b"\xff\xfe", b';;;=,"', b"xx;q=many", b"*", b'boardbank_language="\\777'):
        game.get("/history", {name: value}).expect(200)
        problem(game.act({"type": "buy", "player": "Ann"}, {name: value}), 409)
        with game.stream({name: value}) as stream:
            assert stream.response.status == 200


def test_a_schemas_complaints_are_in_the_askers_language(client):
    spanish = {"Accept-Language": "es"}
    out_of_range = "Debe ser un número entero entre 0 y "
    body = {"edition": {"base": "classic-us", "houses": -1}}
    [error] = client.post(f"{API}/games", body, HOST_KEY, spanish).expect(422).json["errors"]
    assert error["message"].startswith(out_of_range)

    file = b'base = "classic-us"\nhouses = -1\n[chance]\ncards = []'
    detail = client.post(f"{API}/editions", file, HOST_KEY, spanish).expect(422).json["detail"]
    assert "houses: Escribe un número entre 0 y " in detail
    assert "chance.name: Esto no se puede omitir." in detail
