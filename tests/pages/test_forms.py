"""The pages' guards, over plain HTTP."""

import json
import re
from urllib.parse import urlencode

import pytest

from api.serving.flask_app import create_app
from tests.support.server import BOARDBANK, Server

FORM = {"Content-Type": "application/x-www-form-urlencoded", "Accept": "application/json"}
GAME_PAGES = sorted(
    (method, re.sub(r"<int[^>]*>", "1", rule.rule).replace("<game:game_id>", "{}"))
    for rule in create_app(None).url_map.iter_rules()
    for method in rule.methods - {"HEAD", "OPTIONS"}
    if rule.rule.startswith("/g/") and "<secret>" not in rule.rule
)


def send(game, tail, headers=None, **fields):
    headers = FORM | {"Cookie": f"boardbank={game.token}"} | (headers or {})
    return game.client.post(f"/g/{game.id}{tail}", urlencode(fields).encode(), None, headers)


def pay(game, typed, headers=None, **fields):
    action = json.dumps({"type": "transfer", "from": "Ann", "to": "Bob"})
    return send(game, "/act", headers, do=action, version=2, **{"amount:number": typed}, **fields)


@pytest.mark.parametrize(("method", "path"), GAME_PAGES)
def test_no_page_of_a_game_opens_without_a_place_at_it(client, method, path):
    game, other = client.new_game(players=["Secret", "Bob"]), client.new_game()
    for cookie, status in (("", 401), (f"boardbank={other.token}", 403)):
        headers = {"Cookie": cookie, "Accept": "text/html"}
        reply = client.request(method, path.format(game.id), None, None, headers).expect(status)
        assert "Secret" not in reply.text


@pytest.mark.parametrize(
    "tail",
    ["lock", "sit", "banker", "move", "second-banker", "agree", "decline", "everybody", "close"],
)
def test_only_the_banker_has_a_say_over_seats(client, tail):
    send(client.new_game().join("Ann"), f"/seats/{tail}", player="Bob").expect(403)


def test_the_banker_locks_joining_and_hands_the_bank_over(client):
    game = client.new_game()
    ann = game.join("Ann")
    send(game, "/seats/lock", locked="yes").expect(200)
    client.get(f"/j/{game.join_code}").expect(409)
    send(game, "/seats/banker", player="Ann").expect(200)
    send(game, "/seats/lock", locked="no").expect(403)
    send(ann, "/seats/lock", locked="no").expect(200)
    client.get(f"/j/{game.join_code}").expect(200)


@pytest.mark.parametrize("typed", ["1200", " 1,200 ", "1.200", "1 200", "1\N{NO-BREAK SPACE}200"])
def test_a_sum_may_be_typed_in_any_countrys_way(client, typed):
    game = client.new_game()
    pay(game, typed).expect(200)
    assert game.cash["Ann"] == 300


@pytest.mark.parametrize("typed", ["1.5", "12,00", "-5", "0", "", "1e3", "9" * 30, "٣"])
def test_a_doubtful_sum_is_refused(client, typed):
    game = client.new_game()
    pay(game, typed).expect(422)
    assert game.state["version"] == 2


def test_a_form_from_another_site_is_refused(client):
    pay(client.new_game(), "5", {"Origin": "http://elsewhere.test"}).expect(403)


@pytest.mark.parametrize("back", ["//elsewhere.test", "http://elsewhere.test", "/\\x", "/a\nb"])
def test_the_way_back_stays_on_this_site(client, back):
    game = client.new_game()
    assert pay(game, "5", back=back).json["location"] == f"/g/{game.id}"


def test_pages_have_a_strict_policy_and_a_guarded_cookie(client):
    headers = client.get("/").expect(200).headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert {"HttpOnly", "SameSite=Lax"} <= set(headers["Set-Cookie"].split("; "))


def test_the_demo_shows_a_half_played_game_and_a_finished_one():
    with Server(None, program=(BOARDBANK, "demo")) as demo:
        page = demo.client.get("/").expect(200).text
        assert "In play" in page
        assert "won the game" in page
        assert f"Boardbank is at http://127.0.0.1:{demo.port}" in demo.output
        assert "█" in demo.output
        assert demo.stop() == 0
