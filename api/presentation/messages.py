"""What a live stream says of an action."""

from typing import NamedTuple, NotRequired, TypedDict

from msgspec import Raw

from api.i18n.languages import language
from api.i18n.voice import Voice
from api.presentation.history import sentences
from api.presentation.references import StoredLine
from api.presentation.state import state_view
from api.presentation.state_types import State
from domain.play.timeline import Timeline


class StreamMessage(TypedDict):
    """The `data` of a stream's message. `state` and `sentences` come only if they are asked for."""

    version: int
    events: list[StoredLine]
    state: NotRequired[State]
    sentences: NotRequired[list[str]]


class Extras(NamedTuple):
    """What a reader has asked for beside the events."""

    state: bool
    sentences: bool
    language: str

    def __bool__(self) -> bool:
        return self.state or self.sentences


NO_EXTRAS = Extras(False, False, "en")


def message_view(
    game_id: str, timeline: Timeline, number: int, lines: list[bytes], extras: Extras
) -> StreamMessage:
    message: StreamMessage = {"version": number, "events": [Raw(line) for line in lines]}
    if extras.state:
        message["state"] = state_view(game_id, timeline, timeline.game_at(number))
    if extras.sentences:
        voice = Voice(language(extras.language), timeline.game.edition)
        message["sentences"] = sentences(voice, timeline.action(number))
    return message
