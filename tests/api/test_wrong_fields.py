"""Every field of every body, given a value of the wrong JSON type. The schemas list the fields."""

import random

import pytest
from marshmallow import fields

from api.schemas.actions import ACTIONS
from api.schemas.derived import schemas_by_kind
from api.schemas.fields import NameOrObject, SpeedDie, Tagged
from api.v1 import ENDPOINTS
from domain.editions.edition import Effect
from tests.api.helpers import BROWNS, path_and_token, problem, route, unchanged

VALUES = [None, True, 1, 1.0, "1", [], {}]
WITH_A_SCHEMA = [each for each in ENDPOINTS if isinstance(each.body, type)]


def members(schema):
    return {field.data_key or name: field for name, field in schema.fields.items()}


def example(schema):
    return {name: sample(field) for name, field in members(schema).items() if field.required}


def sample(field):
    """A value that the field takes."""
    match field:
        case Tagged():
            return example(next(iter(field.schemas.values())))
        case fields.Nested():
            return example(field.schema)
        case fields.List():
            return [sample(field.inner)] * 2
        case fields.Dict():
            return {"Ann": sample(field.value_field)}
        case fields.Boolean():
            return True
        case fields.Integer() | SpeedDie():
            return 1
        case fields.Date():
            return "2027-01-01"
    choices = (each.choices[0] for each in field.validators if hasattr(each, "choices"))
    return next(choices, "Ann")


def wrong_values(field):
    """Each wrong value, with the path from the field to what is wrong with it."""
    for value in VALUES:
        if isinstance(field, NameOrObject) and value == {}:
            continue
        if type(value) is not type(sample(field)) and not (value is None and field.allow_none):
            yield (), value
    match field:
        case Tagged():
            for schema in field.schemas.values():
                yield from wrong_bodies(schema)
        case fields.Nested():
            yield from wrong_bodies(field.schema)
        case fields.List():
            for path, value in wrong_values(field.inner):
                yield ("1", *path), [sample(field.inner), value]
        case fields.Dict():
            for path, value in wrong_values(field.value_field):
                yield ("Ann", "value", *path), {"Ann": value}
        case fields.Integer():
            yield from (((), number) for number in (-1, 2**63))


def wrong_bodies(schema):
    good = example(schema)
    yield ("surprise",), good | {"surprise": 1}
    for name, field in members(schema).items():
        if field.required:
            yield (name,), {key: value for key, value in good.items() if key != name}
        for path, value in wrong_values(field):
            yield (name, *path), good | {name: value}


def need_named(reply, path, body):
    errors = problem(reply, 422, "invalid_request")["errors"]
    assert [error["field"] for error in errors] == [".".join(path)], body


@pytest.mark.parametrize("kind", ACTIONS)
def test_a_wrong_missing_or_unknown_field_of_an_action_is_named(game, kind):
    with unchanged(game):
        for path, body in wrong_bodies(ACTIONS[kind]()):
            # The tag is read in one place for all actions.
            if path != ("type",) or kind == "roll":
                need_named(game.act(body), path, body)


@pytest.mark.parametrize("endpoint", WITH_A_SCHEMA, ids=route)
@pytest.mark.sweep
def test_a_wrong_missing_or_unknown_field_of_any_other_body_is_named(client, game, endpoint):
    address, token = path_and_token(endpoint, game)
    with unchanged(game):
        for path, body in wrong_bodies(endpoint.body()):
            reply = client.request(endpoint.method, address, body, token)
            need_named(reply, path, body)


def odd_value(chance, field):
    """A value of the right type, which may well make no sense."""
    match field:
        case Tagged():
            return odd_body(chance, chance.choice(list(schemas_by_kind(Effect).values()))())
        case fields.Nested():
            return odd_body(chance, field.schema)
        case fields.List():
            return [odd_value(chance, field.inner) for _ in range(chance.choice([1, 2, 2]))]
        case fields.Dict():
            return {name: odd_value(chance, field.value_field) for name in ("Ann", "Bob")}
        case fields.Integer():
            return chance.choice([0, 1, 1, 2, 3, 3, 4, 5, 12, 30, 40, 79, 10**12])
        case fields.String() if sample(field) == "Ann":
            return chance.choice([*["Ann", "Bob"] * 5, "bank", "pot", "", "\x00", "{0}%s"])
        case fields.String():
            return chance.choice(field.validators[0].choices)
        case SpeedDie():
            return chance.choice(field.validators[0].choices)
    return chance.choice([True, False])


def odd_body(chance, schema):
    return {
        name: odd_value(chance, field)
        for name, field in members(schema).items()
        if field.required or name == "player" or chance.random() < 0.5
    }


@pytest.mark.parametrize("mode", ["full", "bank"])
def test_well_typed_nonsense_is_refused_or_taken_but_breaks_nothing(client, mode):
    chance = random.Random(mode)
    game, version = client.new_game(mode=mode, setup=BROWNS), 2
    kinds = [kind for kind in ACTIONS if kind not in ("end", "resign", "bankrupt")]
    for kind in kinds * 10:
        body = odd_body(chance, ACTIONS[kind]())
        reply = game.act(body)
        assert reply.status in (201, 409, 422), body
        if reply.status == 201:
            version += 1
            assert reply.json["version"] == version, body
    assert game.state["version"] == version > 2
    game.get("/history").expect(200)
    assert game.get("/audit").json["ok"]
