"""An action as sentences."""

from typing import NamedTuple, NotRequired, TypedDict

from api.i18n.voice import Voice
from api.presentation.wording.rulings import voice_for
from api.presentation.wording.sentences import sentence
from domain.commands import Role
from domain.events import Event
from domain.plain import plain
from domain.play.action import Action
from domain.play.timeline import Timeline


class Actor(TypedDict):
    role: Role
    player: NotRequired[str]
    name: NotRequired[str]


class HistoryEntry(TypedDict):
    action: int
    type: str
    at: str
    by: Actor
    sentences: list[str]
    undone_by: int | None


class Told(NamedTuple):
    text: str
    event: Event


def told(voice: Voice, action: Action) -> list[Told]:
    voice = voice_for(voice, action.by)
    return [Told(said, event) for event in action.events if (said := sentence(voice, event))]


def sentences(voice: Voice, action: Action) -> list[str]:
    return [line.text for line in told(voice, action)]


def history_entry(voice: Voice, timeline: Timeline, action: Action) -> HistoryEntry:
    undo = timeline.undone_by(action.number)
    return {
        "action": action.number,
        "type": action.command.type_name,
        "at": action.at,
        "by": plain(action.by),
        "sentences": sentences(voice, action),
        "undone_by": undo.number if undo else None,
    }
