"""Schemas in the part of JSON Schema that the generators of clients all read."""

from typing import Any

from domain.plain import Json

TYPES = {str: "string", int: "integer"}


def in_plain_dialect(schema: Json) -> Json:
    if "$ref" in schema:
        return {"$ref": schema["$ref"]}
    plain = dict(schema)
    # `maxItems` says the same of a tuple.
    if plain.get("items") is False:
        del plain["items"]
    if "enum" in plain and "type" not in plain:
        plain |= _typed(plain.pop("enum"))
    for key in plain.keys() & {"items", "additionalProperties"}:
        if isinstance(plain[key], dict):
            plain[key] = in_plain_dialect(plain[key])
    for key in plain.keys() & {"anyOf", "oneOf", "prefixItems"}:
        plain[key] = [in_plain_dialect(each) for each in plain[key]]
    if "properties" in plain:
        members = plain["properties"].items()
        plain["properties"] = {name: in_plain_dialect(each) for name, each in members}
    return plain


def _typed(choices: list[Any]) -> Json:
    """The speed die has both numbers and words."""
    by_type = [
        {"type": TYPES[kind], "enum": [each for each in choices if type(each) is kind]}
        for kind in dict.fromkeys(map(type, choices))
    ]
    return by_type[0] if len(by_type) == 1 else {"oneOf": by_type}
