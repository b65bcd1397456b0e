"""From a form's fields to the same data that the API takes.

A button's `do` holds an action as JSON. A field named like `give.cash:number` adds to it, and
one like `payments[0].amount:number` adds to a row of a list. A row whose cell `needs` names
another is left out if that one is blank or 0.
"""

import re
from collections.abc import Iterable
from typing import Any

from flask import request

from api.edition_files.numbers import SHORT, figure_in
from api.edition_files.remarks import Misread, quoted
from api.pages.forms.field_errors import Mistyped, note_field
from api.web.bodies import parse_json
from api.web.context import voice
from domain.plain import Json

CELL = re.compile(r"(\w+)\[(\d+)\]\.(\w+)")
BETWEEN_NUMBERS = re.compile(r"[,;/\s]+|(?<=[0-9])-")
GROUPED = re.compile(r"[0-9]{1,18}|[0-9]{1,3}(?:[.,'\s][0-9]{3}){1,5}")


class Row(dict[str, Any]):
    """It knows its name in the form, such as `payments[2]`, whichever rows are left out."""

    def __init__(self, field: str) -> None:
        super().__init__()
        self.field = field


def number(typed: str, field: str = "") -> int:
    """Thousands may be set apart in any country's way. 1.5 is refused, and never read as 15."""
    if SHORT.fullmatch(typed.strip()) and (figure := figure_in(typed.strip())):
        return figure
    if not GROUPED.fullmatch(typed.strip().strip("$£€% ")):
        raise Mistyped({field: [_not_a_number(typed.strip())]})
    return int(re.sub(r"[^0-9]", "", typed))


def _not_a_number(typed: str) -> str:
    if not typed:
        return voice().say("This cannot be left empty.")
    if re.fullmatch(r"[-\N{MINUS SIGN}][0-9.,]+", typed):
        return voice().say("Enter it without a minus sign.")
    if re.fullmatch(r"[0-9]*[.,][0-9]{1,2}", typed):
        return voice().say("Enter a whole number, with no decimals.")
    return voice().refusal(Misread.NOT_A_NUMBER(text=quoted(typed)))


def read_fields(kinds: dict[str, str]) -> Json:
    """Each field by its kind, unless it is blank. All that are mistyped are refused at once."""
    read: Json = {}
    mistyped: dict[str, list[str]] = {}
    for field, kind in kinds.items():
        if any(typed.strip() for typed in request.values.getlist(field)):
            try:
                read[field] = _read(field, kind)
            except Mistyped as error:
                mistyped |= error.messages_dict
    if mistyped:
        raise Mistyped(mistyped)
    return read


def filled_in() -> Json:
    """A blank field counts as left out."""
    data = parse_json(request.values.get("do", "").encode(errors="replace"))
    # Iterating over the values themselves would lose the order of the rows.
    fields = (field for field, _ in request.values.lists())
    kinds = {field: field.rpartition(":")[2] for field in fields if field.rpartition(":")[0]}
    tables: dict[str, dict[str, Row]] = {}
    for field, value in read_fields(kinds).items():
        path = field.rpartition(":")[0]
        if cell := CELL.fullmatch(path):
            rows = tables.setdefault(cell[1], {})
            rows.setdefault(cell[2], Row(f"{cell[1]}[{cell[2]}]"))[cell[3]] = value
        else:
            _put(data, path.split(".", 1), value)
    return data | {
        name: listed_at(name, filter(_is_wanted, rows.values())) for name, rows in tables.items()
    }


def listed_at(path: str, rows: Iterable[Json]) -> list[Json]:
    """The rows that go to the API at this path, so that its errors find their way back."""
    listed = list(rows)
    for index, row in enumerate(listed):
        if isinstance(row, Row):
            note_field(f"{path}.{index}", row.field)
    return listed


def _is_wanted(row: Json) -> bool:
    return "needs" not in row or bool(row.get(str(row.pop("needs"))))


def _read(field: str, kind: str) -> Any:
    typed = {place: x for place, x in enumerate(request.values.getlist(field)) if x.strip()}
    first = next(iter(typed.values()))
    match kind:
        case "number":
            return number(first, field)
        case "numbers":
            return [number(each, f"{field}.{place}") for place, each in typed.items()]
        case "list":
            return [number(each, field) for each in BETWEEN_NUMBERS.split(first) if each]
        case "texts":
            return [each.strip() for each in typed.values()]
        case "face":
            return number(first, field) if first.isdigit() else first
        case "flag":
            return first == "yes"
        case "object":
            return parse_json(first.encode(errors="replace"))
        case "objects":
            return [parse_json(each.encode(errors="replace")) for each in typed.values()]
    return first.strip()


def _put(data: Json, path: list[str], value: Any) -> None:
    if len(path) == 2:
        if not isinstance(data.get(path[0]), dict):
            data[path[0]] = {}
        data = data[path[0]]
    data[path[-1]] = value
