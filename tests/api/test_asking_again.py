"""`If-None-Match` and HEAD, on every route that reads."""

import time

import pytest

from api.v1 import ENDPOINTS
from tests.api.helpers import GIFT, problem, route
from tests.support.client import API
from tests.support.real_calls import real_call
from tests.support.waiting import when_ready

READING = [each for each in ENDPOINTS if each.has_etag]


def headers_of(reply):
    return {name.lower(): value for name, value in reply.headers.items() if name.lower() != "date"}


@pytest.mark.parametrize("endpoint", READING, ids=route)
def test_what_is_unchanged_gets_304_and_head_answers_as_get_does(client, endpoint):
    _, path, _, token = real_call(client, endpoint)
    got = when_ready(lambda: client.get(path, token))
    head = client.request("HEAD", path, None, token).expect(200)
    assert (headers_of(head), head.body) == (headers_of(got), b"")
    tag = got.headers["ETag"]
    for method in ("GET", "HEAD"):
        again = client.request(method, path, None, token, {"If-None-Match": tag}).expect(304)
        assert (again.headers["ETag"], again.body) == (tag, b"")
    assert client.get(path, token, {"If-None-Match": '"other"'}).expect(200).body == got.body


@pytest.mark.parametrize("tags", ['"2"', 'W/"2"', '"1", "2"', "2", "*"])
def test_a_state_is_unchanged_while_its_version_is(game, tags):
    game.get(headers={"If-None-Match": tags}).expect(304)


@pytest.mark.parametrize("tail", ["", "/events", "/balances", "/stats", "/history", "/export"])
def test_an_action_or_its_undoing_changes_the_tag(game, tail):
    asking = {"If-None-Match": game.get(tail).headers["ETag"]}
    for action in (GIFT, {"type": "undo"}):
        game.act(action).expect(201)
        game.get(tail, asking).expect(200)


@pytest.mark.sweep
def test_a_file_keeps_its_tag_as_time_passes(client, game):
    paths = [f"{game.path}/export?format={kind}" for kind in ("csv", "xlsx", "beancount", "html")]
    paths += [f"{API}/editions/classic-us?format={kind}" for kind in ("csv", "xlsx", "toml")]
    tags = {path: client.get(path, game.token).headers["ETag"] for path in paths}
    time.sleep(2.1)
    for path, tag in tags.items():
        assert client.get(path, game.token, {"If-None-Match": tag}).status == 304, path


def test_another_language_has_another_tag(game):
    tag = game.get("/history").headers["ETag"]
    game.get("/history", {"If-None-Match": tag, "Accept-Language": "es"}).expect(200)


def test_a_tag_opens_nothing_and_stops_no_action(client, game):
    problem(client.get(game.path, None, {"If-None-Match": "*"}), 401)
    game.act(GIFT, {"If-None-Match": "*"}).expect(201)


def test_the_document_need_not_be_fetched_twice(client):
    tag = client.get(f"{API}/openapi.json").headers["ETag"]
    client.get(f"{API}/openapi.json", None, {"If-None-Match": tag}).expect(304)


def test_head_of_a_stream_ends_at_once_and_leaves_the_connection_fit(client, game):
    head = client.request("HEAD", f"{game.path}/stream", None, game.token).expect(200)
    assert head.headers.get_content_type() == "text/event-stream"
    client.request("HEAD", f"{game.path}/stream?after=99", None, game.token).expect(400)
    assert game.state["version"] == 2


@pytest.mark.parametrize(
    "path",
    [
        "/api/v1/games/{id}/export",
        "/g/{id}",
        "/g/{id}/history?min_amount=x",
        "/nowhere",
        "/healthz",
    ],
)
@pytest.mark.parametrize("has_cookie", [True, False])
def test_head_answers_a_browser_as_get_does(client, game, path, has_cookie):
    headers = {"Accept": "text/html", "Cookie": f"boardbank={game.token if has_cookie else ''}"}
    got, head = (
        client.request(method, path.format(id=game.id), None, None, headers)
        for method in ("GET", "HEAD")
    )
    assert (head.status, head.headers["Content-Length"]) == (got.status, str(len(got.body)))
