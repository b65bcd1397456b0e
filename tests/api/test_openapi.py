"""The OpenAPI document tells the truth, and its page needs no internet."""

import re

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

from api.schemas.actions import ACTIONS
from api.v1 import ENDPOINTS
from tests.api.helpers import BROWNS, GIFT, path_and_token, route
from tests.support.client import API, HOST_KEY
from tests.support.waiting import when_ready

# A game that waits for each thing in turn, and has an offer, a bid, a debt and a winner.
EVENTFUL = [
    {"type": "start", "first": "Ann"},
    {"type": "offer_trade", "player": "Ann", "to": "Bob", "give": {"deeds": [1]}},
    {"type": "roll", "player": "Ann", "dice": [6, 6]},
    {"type": "decline", "player": "Ann"},
    {"type": "bid", "player": "Bob", "amount": 10},
    {"type": "close_auction"},
    {"type": "roll", "player": "Ann", "dice": [4, 6]},
    {"type": "card", "player": "Ann", "effect": {"kind": "advance", "square": 7}},
    {"type": "card", "player": "Ann", "effect": {"kind": "nearest_utility", "multiplier": 10}},
    {"type": "roll", "player": "Ann", "dice": [1, 2]},
    GIFT | {"from": "Bob", "amount": 9000, "note": None},
    {"type": "bankrupt", "player": "Bob"},
    {"type": "undo"},
]


@pytest.fixture(scope="module")
def document(server):
    return server.client.get(f"{API}/openapi.json").expect(200).json


def operation_of(document, endpoint):
    path = re.sub(r"<[^>]*:(\w+)>", r"{\1}", endpoint.path)
    return document["paths"][path][endpoint.method.lower()]


def validator(document, part, media_type="application/json"):
    schema = part["content"][media_type]["schema"]
    return Draft202012Validator(schema | {"components": document["components"]})


def named(name):
    return next(each for each in ENDPOINTS if each.name == name)


def closed(document):
    """A reply has no field that the document leaves out."""
    schemas = document["components"]["schemas"].items()
    shut = {name: {"additionalProperties": False} | schema for name, schema in schemas}
    return {"components": {"schemas": shut}}


def need_fit(document, endpoint, reply):
    reply.expect(endpoint.status)
    described = operation_of(document, endpoint)["responses"][str(reply.status)]
    validator(closed(document), described).validate(reply.json)


def test_the_document_is_valid(document):
    validate(document)


def test_the_document_lists_every_route_and_who_may_call_it(document):
    assert sum(map(len, document["paths"].values())) == len(ENDPOINTS)
    for endpoint in ENDPOINTS:
        operation = operation_of(document, endpoint)
        assert operation["summary"], route(endpoint)
        assert ({} in operation["security"]) == (endpoint.access == "anyone")
        listed = {each["name"] for each in operation["parameters"] if each["in"] != "path"}
        assert listed == {*endpoint.query().fields, *endpoint.headers}


def test_the_document_lists_every_action_and_refuses_what_the_server_does(document):
    actions = validator(document, operation_of(document, named("act"))["requestBody"])
    assert len(actions.schema["oneOf"]) == len(ACTIONS)
    for action in EVENTFUL:
        actions.validate(action)
    for action in (
        GIFT | {"amount": 0},
        GIFT | {"surprise": 1},
        {"type": "roll", "dice": [1]},
        {"type": "card", "effect": {"kind": "pay"}},
    ):
        assert not actions.is_valid(action), action


def test_the_replies_of_an_eventful_game_fit(document, client):
    game, awaited = client.new_game(start=False, setup=BROWNS), set()
    need_fit(document, named("get_state"), game.get())
    for action in EVENTFUL:
        reply = game.act(action)
        need_fit(document, named("act"), reply)
        awaited.add((reply.json["state"]["awaiting"] or {}).get("what"))
    assert awaited == {"roll", "buy", "auction", "card", "rent_roll", "debt", None}
    need_fit(document, named("list_history"), game.get("/history"))
    need_fit(document, named("list_events"), game.get("/events?limit=2"))


@pytest.mark.parametrize(
    "endpoint",
    [each for each in ENDPOINTS if not each.files and type(each.body) is not tuple],
    ids=route,
)
def test_a_real_reply_of_every_route_fits(document, client, game, endpoint):
    game.join("Ann").do("roll", dice=[1, 2])
    group = client.post(f"{API}/groups", {"name": "Sundays"}, HOST_KEY).json
    bodies = {
        "create_game": {},
        "act": GIFT,
        "join_game": {"code": game.join_code, "name": "Bob"},
        "lock_joining": {"locked": True},
        "move_seat": {"player": "Ann"},
        "hand_over_bank": {"player": "Ann"},
        "ask_what_if": {"action": 3, "instead": None},
        "ask_chances_after": {
            "action": {"type": "trade", "player": "Ann", "to": "Bob", "give": {"cash": 5}}
        },
        "create_group": {"name": "Fridays"},
        "merge_names": {"name": "Anne", "into": "Ann"},
        "put_in_group": {"group": group["link_token"]},
    }
    queries = {"get_statement": "?player=Ann", "get_title": "?square=3"}
    queries["delete_game"] = f"?confirm={game.id}"
    body = bodies[endpoint.name] if endpoint.body else None
    if endpoint.body:
        validator(document, operation_of(document, endpoint)["requestBody"]).validate(body)
    path, token = path_and_token(endpoint, game)
    asked = endpoint.method, path + queries.get(endpoint.name, ""), body, token
    reply = client.request(*asked)
    if reply.status == 202:
        validator(closed(document), operation_of(document, endpoint)["responses"]["202"]).validate(
            reply.json
        )
        reply = when_ready(lambda: client.request(*asked))
    need_fit(document, endpoint, reply)


def test_problems_fit(document, game):
    described = operation_of(document, named("act"))["responses"]["default"]
    for action in ({"surprise": 1}, {"type": "buy", "player": "Bob"}):
        validator(document, described, "application/problem+json").validate(game.act(action).json)


@pytest.mark.parametrize("path", ["/docs", "/docs/"])
def test_the_docs_page_and_all_that_it_loads_are_served_here(client, path):
    page = client.get(API + path).expect(200)
    assert page.headers.get_content_type() == "text/html"
    assert page.headers["Content-Security-Policy"].startswith("default-src 'self';")
    assets = re.findall(r'(?:src|href)="(?!data:)([^"]+)"', page.text)
    assert len(assets) >= 3
    for asset in assets:
        assert re.match("/[^/]", asset), asset
        kind = client.get(asset).expect(200).headers.get_content_type()
        assert kind == ("text/css" if ".css" in asset else "text/javascript")


def test_the_docs_assets_lead_nowhere_else(client):
    for tail in ("../__init__.py", "%2e%2e/__init__.py", "%00", "x" * 5000):
        client.get(f"{API}/docs/assets/{tail}").expect(404)
