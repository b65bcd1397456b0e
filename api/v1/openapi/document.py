"""The whole document: its operations, and the schemas that they refer to."""

from functools import cache
from importlib.metadata import version
from importlib.resources import files
from typing import Any

import msgspec
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from msgspec.json import schema_components

from api.presentation.problem_document import Problem
from api.presentation.references import reference
from api.schemas.actions import ACTIONS
from api.services.analysis.analyst import Unready
from api.v1 import ENDPOINTS
from api.v1.endpoint import PREFIX
from api.v1.openapi.operations import Operations, tagged_field
from api.v1.openapi.plain_dialect import in_plain_dialect
from api.v1.openapi.stored import stored_schemas
from domain.plain import Json

DESCRIPTION = """The bank and the record of a game on a real board.

`StoredEvent` has every event, and the manual lists them on one page.
Later versions may add events, and fields to any reply.
HEAD answers as GET does, without the body. The examples are real, with long lists cut short."""
# `make examples` takes them from real games.
EXAMPLES = files(__package__) / "examples.json"
# The open actions that lack a field which a request must have: their type, and who would act.
UNFINISHED = {
    "UnfinishedOffer": ("offer_trade", "player"),
    "UnfinishedTransfer": ("transfer", "from"),
}


@cache
def document() -> Json:
    examples = msgspec.json.decode(EXAMPLES.read_bytes())
    plugin = MarshmallowPlugin()
    spec = APISpec(
        "Boardbank",
        version("boardbank"),
        "3.1.0",
        plugins=[plugin],
        servers=[{"url": PREFIX}],
        info={"description": DESCRIPTION},
    )
    converter: Any = plugin.converter
    converter.add_attribute_function(tagged_field)
    spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    replies, of_replies = _replies()
    operations = Operations(converter, replies, examples)
    for each in ENDPOINTS:
        spec.path(operations.path_of(each), operations={each.method.lower(): operations.of(each)})
    described = spec.to_dict()
    schemas = described["components"]["schemas"]
    for more in (of_replies, stored_schemas(examples["events"]), _open_actions()):
        if clashing := schemas.keys() & more.keys():
            raise TypeError(f"Two schemas are called {clashing.pop()}.")
        schemas |= more
    described["components"]["schemas"] = {
        name: in_plain_dialect(schema) for name, schema in schemas.items()
    }
    return described


def _replies() -> tuple[dict[Any, Json], Json]:
    """From the types that the views return: the reference to each, and the components."""
    types = [Problem, Unready, *(each.reply for each in ENDPOINTS if each.reply is not None)]
    references, components = schema_components(types, ref_template="#/components/schemas/{name}")
    whole = {name: _always_whole(component) for name, component in components.items()}
    return dict(zip(types, references, strict=True)), whole


def _always_whole(component: Json) -> Json:
    """A dataclass is sent with all of its fields, whether or not they have defaults."""
    properties = component["properties"]
    for described in properties.values():
        if "default" in described:
            del described["default"]
            component["required"] = list(properties)
    return component


def _open_actions() -> Json:
    unfinished = {
        name: {
            "type": "object",
            "properties": {"type": {"enum": [kind]}, who: {"type": "string"}},
            "required": ["type", who],
            "additionalProperties": False,
        }
        for name, (kind, who) in UNFINISHED.items()
    }
    names = [*(schema.__name__ for schema in ACTIONS.values()), *unfinished]
    return {**unfinished, "OpenAction": {"oneOf": [reference(name) for name in names]}}
