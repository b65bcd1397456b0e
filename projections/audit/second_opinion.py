"""The third verdict: would today's rules decide each action the same way?"""

from collections.abc import Iterator

from domain.play.action import RecordedRandomness
from domain.play.timeline import Timeline
from domain.refusals import Refusal, RefusalKind


class Differs(RefusalKind):
    WOULD_REFUSE = "Today's rules would refuse action {number}. It stands as it was recorded."
    WOULD_DIFFER = "Today's rules would settle action {number} differently. It stands as recorded."


def check_rules(recorded: Timeline, version: int) -> Iterator[Refusal]:
    timeline = Timeline(recorded.actions[0])
    for action in recorded.actions[1:version]:
        try:
            events, after = timeline.decide(
                action.command, action.by, RecordedRandomness(action.events)
            )
        except Refusal:
            yield Differs.WOULD_REFUSE(number=action.number)
        else:
            if events == action.events:
                timeline.append_decided(action, after)
                continue
            yield Differs.WOULD_DIFFER(number=action.number)
        timeline.extend([action])
