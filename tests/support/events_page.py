"""The manual's table of events, from their declarations and from real games."""

import inspect
from dataclasses import MISSING, fields

from api.cli.common import english
from api.presentation.wording.sentences import sentence
from api.services.gamefiles import read_sound_game
from ledger.mapper import EVENTS
from tests.support.declared import ROOT
from tests.support.every_event import stored_files, timelines

PAGE = ROOT / "docs" / "events.md"
HEADING = "| type | fields | says, for example |\n|---|---|---|\n"


def _sentences():
    said = {}
    for timeline in (*timelines(), *(read_sound_game(each).timeline for each in stored_files())):
        voice = english(timeline.game.edition)
        for event in (event for action in timeline.actions for event in action.events):
            if event.type_name not in said and (text := sentence(voice, event)):
                said[event.type_name] = text
    return said


def start_of_row(name):
    names = (f"`{x.name}`{'' if x.default is MISSING else '?'}" for x in fields(EVENTS[name]))
    return f"| `{name}` | {', '.join(names)} |"


def _remark(kind):
    """A dataclass with no docstring is given its signature for one."""
    text = " ".join(inspect.getdoc(kind).split())
    return "" if text.startswith(f"{kind.__name__}(") else text.replace("None", "null")


def write_table():
    said, rows = _sentences(), []
    for name, kind in sorted(EVENTS.items()):
        told = (f"“{said[name]}”" if name in said else "", _remark(kind))
        rows.append(f"{start_of_row(name)} {'<br>'.join(filter(None, told))} |\n")
    introduction = PAGE.read_text("utf-8").partition(HEADING)[0]
    PAGE.write_text(introduction + HEADING + "".join(rows), "utf-8")
