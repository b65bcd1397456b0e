"""`--allow-origin`: named sites use the API with a token, and never with the cookie."""

import pytest

from tests.api.helpers import GIFT, problem, unchanged
from tests.support.client import API, HOST_KEY
from tests.support.server import Server, boardbank

CLUB = "https://club.example"
ALLOWED = "Access-Control-Allow-Origin"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The sites as people type them."""
    sites = {"BOARDBANK_ALLOW_ORIGIN": "HTTPS://Club.example:443/ http://клуб.example:5173"}
    with Server(tmp_path_factory.mktemp("sites") / "games.db", env=sites) as running:
        yield running


def preflight(client, path, origin):
    asking = {"Origin": origin, "Access-Control-Request-Method": "POST"}
    return client.request("OPTIONS", path, None, None, asking)


@pytest.mark.parametrize("origin", [CLUB, "http://xn--90ard6a.example:5173"])
def test_a_named_site_acts_and_reads_the_answer(client, game, origin):
    asked = preflight(client, f"{game.path}/actions", origin).expect(200).headers
    assert asked[ALLOWED] == origin
    assert {"Authorization", "Idempotency-Key"} <= {
        *asked["Access-Control-Allow-Headers"].split(", ")
    }
    reply = game.act(GIFT, {"Origin": origin}).expect(201).headers
    assert (reply[ALLOWED], reply["Vary"]) == (origin, "Origin")
    assert "ETag" in reply["Access-Control-Expose-Headers"]
    assert "Access-Control-Allow-Credentials" not in {*asked, *reply}


def test_it_can_read_a_refusal_a_304_and_a_stream(game):
    origin = {"Origin": CLUB}
    assert game.act({}, origin).expect(422).headers[ALLOWED] == CLUB
    assert game.get("", origin | {"If-None-Match": "*"}).expect(304).headers[ALLOWED] == CLUB
    assert game.get("/stream?after=99", origin).expect(400).headers[ALLOWED] == CLUB
    with game.stream(origin) as stream:
        assert (stream.response.status, stream.response.headers[ALLOWED]) == (200, CLUB)


@pytest.mark.parametrize("tail", ["", "/stream", "/export"])
def test_the_cookie_is_worth_nothing_to_it(client, game, tail):
    headers = {"Origin": CLUB, "Cookie": f"boardbank={game.token}"}
    problem(client.get(game.path + tail, None, headers), 401, "token_needed")


@pytest.mark.sweep
def test_it_exports_with_the_host_key_and_not_with_the_hosts_cookie(client):
    headers = {"Origin": CLUB, "Cookie": f"boardbank_host={HOST_KEY}"}
    problem(client.get(f"{API}/export", None, headers), 401)
    assert client.get(f"{API}/export", HOST_KEY, headers).expect(200).headers[ALLOWED] == CLUB


def test_the_pages_stay_closed_to_it(client, game):
    headers = {"Origin": CLUB, "Cookie": f"boardbank={game.token}"}
    assert ALLOWED not in client.get(f"/g/{game.id}", None, headers).headers
    problem(client.post(f"/g/{game.id}/seats/lock", b"", None, headers), 403, "foreign_origin")


@pytest.mark.parametrize("origin", ["http://club.example", f"{CLUB}.other.example", "null"])
def test_any_other_site_gets_nothing(client, game, origin):
    assert ALLOWED not in preflight(client, f"{API}/games", origin).headers
    assert ALLOWED not in game.get("", {"Origin": origin}).headers
    with unchanged(game):
        problem(game.act(GIFT, {"Origin": origin}), 403, "foreign_origin")


@pytest.mark.sweep
@pytest.mark.parametrize(
    "site", ["*", "null", "club.example", "https://*.example", f"{CLUB}/page", "http://a:port"]
)
def test_what_is_no_site_is_refused_at_the_start(tmp_path, site):
    place = ("--host", "127.0.0.1", "--port", "0", "--db", tmp_path / "games.db")
    ended = boardbank("serve", *place, "--allow-origin", site)
    assert (ended.returncode, "--allow-origin" in ended.stderr) == (2, True)
