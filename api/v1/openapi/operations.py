"""A route as the document has it: its callers, parameters, body and answers."""

import inspect
import re
from dataclasses import asdict, dataclass
from typing import Any

from api.presentation.problem_document import Problem
from api.presentation.references import reference
from api.schemas.editions import EditionSchema
from api.schemas.fields import NameOrObject, Tagged
from api.services.analysis.analyst import Unready
from api.v1.endpoint import Endpoint
from domain.plain import Json

JSON = "application/json"
PROBLEM = "application/problem+json"
PATH_PARAMETER = re.compile(r"<(\w+)(?:\(.*?\))?:(\w+)>")
PATH_TYPES = {
    "game": {"type": "string", "pattern": "^[0-9a-f]{16}$"},
    "edition": {"type": "string", "pattern": "^[0-9a-z-]{1,40}$"},
    "int": {"type": "integer", "minimum": 1},
}
CALLERS = {
    "anyone": "Needs no token.",
    "table": "Needs a token for the game. To read, that of its group's organiser will do.",
    "banker": "Needs the banker's token.",
    "group": "Needs the group's link token, or an organiser's.",
    "organiser": "Needs the token of one of the group's organisers.",
    "maker": "Needs the token that saved the edition.",
    "guest": "Needs any of the tournament's tokens, such as its link token.",
    "official": "Needs the token of the tournament's organiser, or of one of its judges.",
    "director": "Needs the token of the tournament's organiser.",
    "host": "Needs the host key.",
}
HEADERS = {
    "Idempotency-Key": (
        "A repeat does nothing more, and in a game gets the first answer again, for as long as"
        " that exists. It covers actions alone: every other route passes over it."
    ),
    "If-Match": 'The version that the action was meant for, such as "7". Any other gets 412.',
    "If-None-Match": "The `ETag` of an earlier reply. If that still holds, the answer is 304.",
    "Last-Event-ID": "The number of the last action that arrived.",
}
REFUSED = "A problem (RFC 9457). After a status of 400 to 499, nothing was changed."
UNAVAILABLE = (
    "The store is away or busy, and a write may or may not have been stored. Send an action again"
    " with the same `Idempotency-Key`. After any other write, look before repeating it."
)


def tagged_field(self: Any, field: Any, **_: Any) -> Json:
    if isinstance(field, NameOrObject):
        return {"oneOf": [{"type": "string"}, self.resolve_nested_schema(field.schema)]}
    if not isinstance(field, Tagged):
        return {}
    choices = [self.resolve_nested_schema(each) for each in field.schemas.values()]
    return {"oneOf": [*choices, {"type": "null"}] if field.allow_none else choices}


@dataclass
class Operations:
    converter: Any
    replies: dict[Any, Json]
    examples: Json

    def path_of(self, each: Endpoint) -> str:
        return PATH_PARAMETER.sub(r"{\2}", each.path)

    def of(self, each: Endpoint) -> Json:
        operation: Json = {
            "operationId": each.name,
            "summary": inspect.getdoc(each.view),
            "description": CALLERS[each.access],
            "tags": [each.view.__module__.rpartition(".")[2]],
            "security": [{"token": []}, *([{}] if each.access == "anyone" else [])],
            "parameters": _parameters(each),
            "responses": self._responses(each),
        }
        if each.body:
            if isinstance(each.body, tuple):
                # A file is known by its content, and generators know few other media types.
                content = _files((*each.body, "application/octet-stream"), EditionSchema)
            else:
                content = {JSON: {"schema": tagged_field(self.converter, each.body) or each.body}}
            content = self._with_example(content, "requests", each.name)
            operation["requestBody"] = {"required": True, "content": content}
        return operation

    def _responses(self, each: Endpoint) -> Json:
        if each.files:
            done = _files(each.files, reference("StoredEdition"))
        else:
            done = {JSON: {"schema": self.replies[each.reply]}}
        done = self._with_example(done, "replies", each.name)
        responses: Json = {str(each.status): {"description": "Done.", "content": done}}
        if each.may_be_unready:
            responses["202"] = {
                "description": "It is being worked out. Ask again after `Retry-After` seconds.",
                "content": {
                    JSON: {"schema": self.replies[Unready], "example": asdict(Unready(0.4))}
                },
            }
        if each.has_etag:
            responses["304"] = {"description": "It is still as `If-None-Match` says."}
        return responses | {
            "503": {"description": UNAVAILABLE, "content": self._problem("unavailable")},
            "default": {"description": REFUSED, "content": self._problem("refused")},
        }

    def _problem(self, example: str) -> Json:
        return self._with_example({PROBLEM: {"schema": self.replies[Problem]}}, "replies", example)

    def _with_example(self, content: Json, part: str, name: str) -> Json:
        example = {"example": self.examples[part][name]} if name in self.examples[part] else {}
        return {
            media_type: described | example if media_type in (JSON, PROBLEM) else described
            for media_type, described in content.items()
        }


def _parameters(each: Endpoint) -> list[Json]:
    in_path = [
        {"in": "path", "name": name, "required": True, "schema": PATH_TYPES[kind]}
        for kind, name in PATH_PARAMETER.findall(each.path)
    ]
    headers = [
        {"in": "header", "name": name, "description": HEADERS[name], "schema": {"type": "string"}}
        for name in (*each.headers, *(["If-None-Match"] if each.has_etag else []))
    ]
    return [*in_path, *headers, {"in": "query", "schema": each.query}]


def _files(media_types: tuple[str, ...], edition: Any) -> Json:
    """The only file that can be JSON is an edition."""
    binary = {"type": "string", "format": "binary"}
    return {each: {"schema": edition if each == JSON else binary} for each in media_types}
