"""A body arrives whole, or its request is refused: it is never dropped or cut in silence."""

import http.client
import json
import socket

import pytest

from tests.api.helpers import head_of, raw
from tests.support.client import API, HOST_KEY

GAMES = f"{API}/games"
BODY = json.dumps({"edition": "superpoly", "players": ["Ann", "Bob"]}).encode()
LENGTH = f"Content-Length: {len(BODY)}"
CHUNKS = b"9\r\n%s\r\n%x\r\n%s\r\n0\r\n\r\n" % (BODY[:9], len(BODY) - 9, BODY[9:])
H2C = ("Connection: Upgrade, HTTP2-Settings", "Upgrade: h2c", "HTTP2-Settings: AAMAAABk")
WEBSOCKET = ("connection: upgrade", "UPGRADE: websocket")


@pytest.fixture
def connection(client):
    with socket.create_connection(("127.0.0.1", client.port), timeout=60) as opened:
        opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        yield opened


def starting_cash(client, made):
    state = client.get(f"{GAMES}/{made['id']}", made["banker_token"]).json
    return [player["cash"] for player in state["players"]]


def newest_game(client):
    return [game["id"] for game in client.get(f"{GAMES}?limit=1", HOST_KEY).json["games"]]


@pytest.mark.parametrize("offer", [H2C, WEBSOCKET], ids=["h2c", "ws"])
@pytest.mark.parametrize(
    ("framing", "body"),
    [(LENGTH, BODY), ("Transfer-Encoding: chunked", CHUNKS)],
    ids=["length", "chunks"],
)
def test_an_offer_to_upgrade_is_passed_over_wherever_the_packets_end(
    client, connection, offer, framing, body
):
    head = head_of("POST", GAMES, HOST_KEY, *offer, framing)
    for cut in (0, len(head) - 2, len(head), len(head) + 5):
        connection.sendall((head + body)[:cut])
        client.get("/healthz")  # Time for the server to read what there is.
        connection.sendall((head + body)[cut:])
        with http.client.HTTPResponse(connection) as response:
            response.begin()
            assert starting_cash(client, json.load(response)) == [300_000, 300_000]


def test_requests_that_follow_an_offer_in_one_packet_are_all_answered(connection):
    asking = head_of("GET", "/healthz", HOST_KEY, *H2C)
    creating = head_of("POST", GAMES, HOST_KEY, *H2C, LENGTH) + BODY
    connection.sendall(asking + creating + head_of("GET", "/healthz", "", "Connection: close"))
    replies = connection.makefile("rb").read().split(b"HTTP/1.1 ")[1:]
    assert [reply[:3] for reply in replies] == [b"200", b"201", b"200"]


def test_an_offer_may_wait_to_be_asked_for_its_body(client, connection):
    connection.sendall(head_of("POST", GAMES, HOST_KEY, *H2C, LENGTH, "Expect: 100-continue"))
    assert connection.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
    connection.sendall(BODY)
    with http.client.HTTPResponse(connection) as response:
        response.begin()
        assert starting_cash(client, json.load(response)) == [300_000, 300_000]


@pytest.mark.parametrize("ending", ["keep-alive", "close"])
@pytest.mark.parametrize("framing", ["Accept: */*", "Content-Length: 0", "Transfer-Encoding: gzip"])
def test_a_body_that_its_head_does_not_own_up_to_creates_nothing(client, framing, ending):
    before = newest_game(client)
    head = head_of("POST", GAMES, HOST_KEY, framing, f"Connection: {ending}")
    assert "Content-Length" in raw(client, head + BODY).expect(400).text
    for _ in range(10):
        assert newest_game(client) == before


def test_a_line_end_after_the_last_body_is_harmless(client):
    head = head_of("POST", GAMES, HOST_KEY, LENGTH, "Connection: close")
    assert starting_cash(client, raw(client, head + BODY + b"\r\n").json) == [300_000, 300_000]


def test_a_form_in_chunks_is_refused_at_its_limit_and_not_cut_off(client):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    client.post("/groups", iter([b"name=", b"Sundays"]), headers=form).expect(303)
    client.post("/groups", iter([b"name=Sundays&a=" + b"a" * 2**16]), headers=form).expect(413)


@pytest.mark.parametrize("kind", ["application/json", "multipart/form-data; boundary=edge"])
def test_a_body_that_is_no_form_creates_nothing(client, kind):
    before = newest_game(client)
    client.post("/new", BODY, headers={"Content-Type": kind}).expect(400)
    assert newest_game(client) == before
