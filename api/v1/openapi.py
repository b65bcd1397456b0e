"""The OpenAPI document, made from the same declarations that serve the routes."""

import inspect
import re
from functools import cache
from importlib.metadata import version
from typing import Any

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from msgspec.json import schema_components

from api.presentation.problem_document import Problem
from api.schemas.fields import NameOrObject, Tagged
from api.services.analysis.analyst import Unready
from api.v1 import ENDPOINTS
from api.v1.endpoint import PREFIX, Endpoint
from domain.plain import Json

PATH_PARAMETER = re.compile(r"<(\w+)(?:\(.*?\))?:(\w+)>")
PATH_TYPES = {
    "game": {"type": "string", "pattern": "^[0-9a-f]{16}$"},
    "edition": {"type": "string", "pattern": "^[0-9a-z-]{1,40}$"},
    "int": {"type": "integer", "minimum": 1},
}
CALLERS = {
    "anyone": "Needs no token.",
    "table": "Needs a token for the game.",
    "banker": "Needs the banker's token.",
    "group": "Needs the group's link token, or an organiser's.",
    "maker": "Needs the token that saved the edition.",
    "host": "Needs the host key.",
}


@cache
def document() -> Json:
    plugin = MarshmallowPlugin()
    spec = APISpec(
        "Boardbank",
        version("boardbank"),
        "3.1.0",
        plugins=[plugin],
        servers=[{"url": PREFIX}],
        info={"description": "The bank and the record of a game on a real board."},
    )
    converter: Any = plugin.converter
    converter.add_attribute_function(_tagged_field)
    spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    replies, components = _replies()
    for each in ENDPOINTS:
        path = PATH_PARAMETER.sub(r"{\2}", each.path)
        spec.path(path, operations={each.method.lower(): _operation(each, converter, replies)})
    described = spec.to_dict()
    schemas = described["components"]["schemas"]
    if clashing := schemas.keys() & components.keys():
        raise TypeError(f"A request and a reply are both called {clashing.pop()}.")
    schemas |= components
    return described


def _replies() -> tuple[dict[Any, Json], Json]:
    """From the types that the views return: the reference to each, and the components."""
    types = [Problem, Unready, *(each.reply for each in ENDPOINTS if not each.files)]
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


def _tagged_field(self: Any, field: Any, **_: Any) -> Json:
    if isinstance(field, NameOrObject):
        return {"oneOf": [{"type": "string"}, self.resolve_nested_schema(field.schema)]}
    if not isinstance(field, Tagged):
        return {}
    choices = [self.resolve_nested_schema(each) for each in field.schemas.values()]
    return {"oneOf": [*choices, {"type": "null"}] if field.allow_none else choices}


def _operation(each: Endpoint, converter: Any, replies: dict[Any, Json]) -> Json:
    done = _content(each.files or replies[each.reply], converter)
    operation: Json = {
        "operationId": each.name,
        "summary": inspect.getdoc(each.view),
        "description": CALLERS[each.access],
        "tags": [each.view.__module__.rpartition(".")[2]],
        "security": [{"token": []}, *([{}] if each.access == "anyone" else [])],
        "parameters": _parameters(each),
        "responses": {
            str(each.status): {"description": "Done.", "content": done},
            "default": {
                "description": "A problem (RFC 9457). Nothing was changed.",
                "content": {"application/problem+json": {"schema": replies[Problem]}},
            },
        },
    }
    if each.may_be_unready:
        operation["responses"]["202"] = {
            "description": "It is being worked out. Ask again after `Retry-After` seconds.",
            "content": _content(replies[Unready], converter),
        }
    if each.body:
        operation["requestBody"] = {"required": True, "content": _content(each.body, converter)}
    return operation


def _parameters(each: Endpoint) -> list[Json]:
    in_path = [
        {"in": "path", "name": name, "required": True, "schema": PATH_TYPES[kind]}
        for kind, name in PATH_PARAMETER.findall(each.path)
    ]
    headers = [
        {"in": "header", "name": name, "schema": {"type": "string"}} for name in each.headers
    ]
    return [*in_path, *headers, {"in": "query", "schema": each.query}]


def _content(shape: Any, converter: Any) -> Json:
    if isinstance(shape, tuple):
        return {media_type: {"schema": _file(media_type)} for media_type in shape}
    described = _tagged_field(converter, shape) or shape
    return {"application/json": {"schema": described}}


def _file(media_type: str) -> Json:
    if media_type == "application/json":
        return {"type": "object"}
    return {"type": "string", "format": "binary"}
