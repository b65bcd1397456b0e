"""One action in full: each sum's working, and the rule behind what did and did not happen."""

from typing import NamedTuple, TypedDict

from msgspec import Raw

from api.i18n.voice import Voice
from api.presentation.history import HistoryEntry, history_entry, told
from api.presentation.references import RecordedCommand, StoredLine
from api.presentation.wording.rules_behind import rule_behind
from api.presentation.wording.working import WorkingLine, working_of
from domain.events import Event
from domain.plain import plain_command
from domain.play.action import Action
from domain.play.timeline import Timeline
from domain.rulings.corrections import Corrected
from domain.rulings.disputes import Challenged, ChallengeDismissed


class Explained(TypedDict):
    text: str
    amount: int | None
    working: list[WorkingLine]
    rule: str | None


class Explanation(HistoryEntry):
    """`command` is the action as it was entered."""

    command: RecordedCommand
    explanation: list[Explained]
    sequels: list[int]
    events: list[StoredLine]


class ExplainedEvent(NamedTuple):
    text: str
    event: Event
    working: list[WorkingLine]
    rule: str | None


def explain(voice: Voice, timeline: Timeline, action: Action) -> list[ExplainedEvent]:
    game = timeline.game_at(action.number)
    return [
        ExplainedEvent(text, event, working_of(voice, event), rule_behind(voice, game, event))
        for text, event in told(voice, action)
    ]


def sequels(timeline: Timeline, action: Action) -> list[Action]:
    """The challenges and rulings that stand and point at this action."""

    def points_here(event: Event) -> bool:
        if isinstance(event, Challenged | ChallengeDismissed):
            return event.challenged == action.number
        return isinstance(event, Corrected) and event.mends == action.number

    story = timeline.story(timeline.game.version)
    return [later for later in story if any(map(points_here, later.events[:2]))]


def explanation_view(
    voice: Voice, timeline: Timeline, action: Action, lines: list[bytes]
) -> Explanation:
    return {
        **history_entry(voice, timeline, action),
        "command": plain_command(action.command),
        "explanation": [
            {
                "text": line.text,
                "amount": sum(part.amount for part in line.working) if line.working else None,
                "working": line.working,
                "rule": line.rule,
            }
            for line in explain(voice, timeline, action)
        ],
        "sequels": [later.number for later in sequels(timeline, action)],
        "events": [Raw(line) for line in lines],
    }
