"""The OpenAPI document tells the truth, and its page needs no internet."""

import re

import jsonschema_rs
import msgspec
import pytest
from openapi_spec_validator import validate

from api.presentation.state import state_view
from api.schemas.actions import ACTIONS
from api.v1 import ENDPOINTS
from ledger.mapper import EVENTS
from tests.api.helpers import BROWNS, GIFT, route
from tests.support.client import API
from tests.support.events_page import PAGE, start_of_row
from tests.support.every_event import stored_events, timelines
from tests.support.real_calls import IN_JSON, real_call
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
    return validator_of(document, part["content"][media_type]["schema"])


def validator_of(document, schema):
    return jsonschema_rs.Draft202012Validator(schema | {"components": document["components"]})


def component(document, name):
    return validator_of(closed(document), {"$ref": f"#/components/schemas/{name}"})


def named(name):
    return next(each for each in ENDPOINTS if each.name == name)


def closed(document):
    """A reply has no field that the document leaves out."""
    shut = {
        name: {"additionalProperties": False} | schema if "properties" in schema else schema
        for name, schema in document["components"]["schemas"].items()
    }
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
        conditional = ["If-None-Match"] if "304" in operation["responses"] else []
        assert listed == {*endpoint.query().fields, *endpoint.headers, *conditional}


def test_the_document_lists_every_action_and_refuses_what_the_server_does(document):
    body = operation_of(document, named("act"))["requestBody"]
    actions = validator(document, body)
    assert len(body["content"]["application/json"]["schema"]["oneOf"]) == len(ACTIONS)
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


@pytest.mark.parametrize("endpoint", IN_JSON, ids=route)
def test_a_real_reply_of_every_route_fits(document, client, endpoint):
    asked = real_call(client, endpoint)
    if isinstance(asked[2], dict):
        validator(document, operation_of(document, endpoint)["requestBody"]).validate(asked[2])
    reply = client.request(*asked)
    if reply.status == 202:
        validator(closed(document), operation_of(document, endpoint)["responses"]["202"]).validate(
            reply.json
        )
        reply = when_ready(lambda: client.request(*asked))
    need_fit(document, endpoint, reply)


def schemas_in(part):
    if isinstance(part, dict):
        yield part
        part = [each for name, each in part.items() if name not in ("example", "examples")]
    for each in part if isinstance(part, list) else ():
        yield from schemas_in(each)


def test_nothing_is_left_untyped(document):
    """An object names its fields, or is a map whose values have a type."""
    found = list(schemas_in(document))
    objects = [each for each in found if each.get("type") in ("object", ["object", "null"])]
    assert len(objects) > 300
    assert [x for x in objects if "properties" not in x and not x.get("additionalProperties")] == []
    members = [x for each in objects for x in each.get("properties", {}).values()]
    members += [each["items"] for each in found if isinstance(each.get("items"), dict)]
    assert [x for x in members if not x.keys() & {"type", "$ref", "anyOf", "oneOf"}] == []


def test_every_type_of_event_fits_as_it_is_stored(document):
    events, seen = component(document, "StoredEvent"), set()
    for event in stored_events():
        events.validate(event)
        seen.add(event["type"])
    assert seen == set(EVENTS), "add a game to tests/support/every_event.py"
    assert not events.is_valid(event | {"type": "paid"})
    assert not events.is_valid(event | {"command": {"type": "roll", "dice": "six"}})


@pytest.mark.sweep
def test_the_states_of_games_under_any_rules_fit(document):
    states = component(document, "State")
    for timeline in timelines():
        for action in timeline.actions:
            state = state_view("id", timeline, timeline.game_at(action.number))
            states.validate(msgspec.json.decode(msgspec.json.encode(state)))


def test_every_event_and_reply_has_an_example_that_fits(document):
    events, schemas = component(document, "StoredEvent"), document["components"]["schemas"]
    for kind, name in schemas["StoredEvent"]["discriminator"]["mapping"].items():
        described = schemas[name.rpartition("/")[2]]
        assert "examples" in described, f"{kind}: run `make examples`"
        events.validate(described["examples"][0])
        assert described["examples"][0]["type"] == kind
    for media in schemas_in(document["paths"]):
        for kind in media.keys() & {"application/json", "application/problem+json"}:
            assert "example" in media[kind], f"{media}: run `make examples`"
    for media in (each for each in schemas_in(document["paths"]) if "example" in each):
        validator_of(closed(document), media["schema"]).validate(media["example"])


def test_the_manual_lists_every_event_with_its_fields():
    page = PAGE.read_text("utf-8")
    assert [name for name in EVENTS if start_of_row(name) not in page] == [], "run `make examples`"


def test_a_503_promises_nothing_and_a_key_covers_actions_alone(document):
    for endpoint in ENDPOINTS:
        operation = operation_of(document, endpoint)
        assert "may or may not" in operation["responses"]["503"]["description"]
        keys = [each for each in operation["parameters"] if each["name"] == "Idempotency-Key"]
        assert len(keys) == (endpoint.name in ("act", "act_in_tournament"))
        assert all("actions alone" in each["description"] for each in keys)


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
