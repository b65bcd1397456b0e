"""Names, fields and defaults are the stored format, since a field at its default is left out.

stored_format.txt only grows: by a line, or by a field with a default at the end of one.
"""

import json
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from typing import get_args, get_type_hints

from domain.commands import Actor
from domain.plain import plain
from domain.topics import COMMANDS, EVENTS

RECORDED = Path(__file__).with_name("stored_format.txt")


def parts_of(hint):
    if is_dataclass(hint):
        yield hint
    for inner in get_type_hints(hint).values() if is_dataclass(hint) else get_args(hint):
        yield from parts_of(inner)


def described(kind, field):
    name = getattr(kind, "renamed", {}).get(field.name, field.name)
    return name if field.default is MISSING else f"{name}={json.dumps(plain(field.default))}"


def todays_format():
    kinds = {f"command {name}": kind for name, kind in COMMANDS.items()}
    kinds |= {f"event {name}": kind for name, kind in EVENTS.items()}
    parts = {part for kind in (*kinds.values(), Actor) for part in parts_of(kind)}
    kinds |= {f"part {part.__name__}": part for part in parts - set(kinds.values())}
    return {
        " ".join([f"{title}:", *(described(kind, field) for field in fields(kind))])
        for title, kind in kinds.items()
    }


def test_no_stored_name_field_or_default_has_changed_and_each_new_one_is_recorded():
    assert todays_format() == set(RECORDED.read_text("utf-8").splitlines())
