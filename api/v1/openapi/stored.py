"""The schemas of events and commands as they are stored, where a default is left out."""

import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any

from msgspec.json import encode, schema_components

from api.presentation.references import reference
from api.schemas.fields import title_case
from domain.plain import Json
from domain.topics import COMMANDS
from ledger.mapper import EVENTS

PART = "#/components/schemas/Stored{name}"
PART_NAMED = re.compile(PART.format(name=r"(\w+)"))
ENVELOPE = {
    "game": {"type": "string", "description": "The game's id."},
    "position": {"type": "integer", "description": "The event's number, from 1."},
    "action": {"type": "integer", "description": "The number of its action, from 1."},
    "v": {"type": "integer", "description": "The version of this type of event."},
    "hash": {"type": "string", "description": "Its link of the hash chain."},
}


def stored_schemas(examples: Json) -> Json:
    kinds = [*EVENTS.values(), *COMMANDS.values()]
    references, parts = schema_components(kinds, ref_template=PART)
    fields = {kind: parts[_parts_in(each)[0]] for kind, each in zip(kinds, references, strict=True)}
    events = {name: _tagged(kind, fields[kind], ENVELOPE) for name, kind in EVENTS.items()}
    events["action_recorded"]["properties"]["command"] = reference("RecordedCommand")
    for name in events.keys() & examples.keys():
        events[name]["examples"] = [examples[name]]
    commands = {name: _tagged(kind, fields[kind], {}) for name, kind in COMMANDS.items()}
    schemas = _choice("StoredEvent", "Event", events) | _choice(
        "RecordedCommand", "Command", commands
    )
    for name in sorted(set(_parts_needed(schemas, parts))):
        schemas[f"Stored{name}"] = parts[name] | {"title": f"Stored{name}"}
    return schemas


def _tagged(kind: Any, fields: Json, envelope: Json) -> Json:
    schema, renamed = deepcopy(fields), getattr(kind, "renamed", {})
    own = {renamed.get(name, name): each for name, each in schema["properties"].items()}
    required = [renamed.get(name, name) for name in schema["required"]]
    return schema | {
        "properties": {"type": {"enum": [kind.type_name]}, **envelope, **own},
        "required": ["type", *envelope, *required],
    }


def _choice(name: str, ending: str, by_type: Mapping[str, Json]) -> Json:
    """Each of the schemas under its own name, and the choice among them."""
    names = {kind: title_case(kind) + ending for kind in by_type}
    choice = {
        "oneOf": [reference(each) for each in names.values()],
        "discriminator": {
            "propertyName": "type",
            "mapping": {kind: reference(each)["$ref"] for kind, each in names.items()},
        },
    }
    return {name: choice} | {each: by_type[kind] | {"title": each} for kind, each in names.items()}


def _parts_in(schema: Json) -> list[str]:
    return PART_NAMED.findall(encode(schema).decode())


def _parts_needed(schema: Json, parts: Json) -> Iterator[str]:
    for name in set(_parts_in(schema)):
        yield name
        yield from _parts_needed(parts[name], parts)
