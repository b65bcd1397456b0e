"""From a form's fields to the same data that the API takes.

A button's `do` holds an action as JSON. A field named like `give.cash:number` adds to it, and
one like `payments[0].amount:number` adds to a row of a list. A row whose cell `needs` names
another is left out if that one is blank or 0.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from flask import request
from marshmallow import ValidationError

from api.edition_files.remarks import Misread, quoted
from api.web.bodies import parse_json
from api.web.context import voice
from domain.plain import Json

CELL = re.compile(r"(\w+)\[(\d+)\]\.(\w+)")
GROUPED = re.compile(r"[0-9]{1,18}|[0-9]{1,3}(?:[.,'\s][0-9]{3}){1,5}")


def number(typed: str) -> int:
    """Thousands may be set apart in any country's way. 1.5 is refused, and never read as 15."""
    if not GROUPED.fullmatch(typed.strip().strip("$£€% ")):
        raise ValidationError(voice().refusal(Misread.NOT_A_NUMBER(text=quoted(typed))))
    return int(re.sub(r"[^0-9]", "", typed))


def filled_in() -> Json:
    """A blank field counts as left out."""
    data = parse_json(request.values.get("do", "").encode(errors="replace"))
    rows: dict[str, dict[str, Json]] = defaultdict(lambda: defaultdict(dict))
    for field, values in request.values.lists():
        path, _, kind = field.rpartition(":")
        typed = [value for value in values if value.strip()]
        if not path or not typed:
            continue
        if cell := CELL.fullmatch(path):
            rows[cell[1]][cell[2]][cell[3]] = _read(kind, typed)
        else:
            _put(data, path.split(".", 1), _read(kind, typed))
    return data | {name: list(_wanted(table.values())) for name, table in rows.items()}


def _wanted(rows: Iterable[Json]) -> Iterator[Json]:
    for row in rows:
        if "needs" not in row or row.get(str(row.pop("needs"))):
            yield row


def _read(kind: str, typed: list[str]) -> Any:
    match kind:
        case "number":
            return number(typed[0])
        case "numbers":
            return [number(each) for each in typed]
        case "face":
            return number(typed[0]) if typed[0].isdigit() else typed[0]
        case "flag":
            return typed[0] == "yes"
        case "object":
            return parse_json(typed[0].encode(errors="replace"))
        case "objects":
            return [parse_json(each.encode(errors="replace")) for each in typed]
    return typed[0].strip()


def _put(data: Json, path: list[str], value: Any) -> None:
    if len(path) == 2:
        if not isinstance(data.get(path[0]), dict):
            data[path[0]] = {}
        data = data[path[0]]
    data[path[-1]] = value
