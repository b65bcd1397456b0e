"""What a correction is really about, when it names a step of a dispute."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import TYPE_CHECKING

from domain.play.action import Action
from domain.refusals import Forbidden
from domain.rulings.corrections import Correct, Corrected
from domain.rulings.disputes import (
    Challenged,
    ChallengeDismissed,
    RulingApproved,
    RulingProposed,
    RulingVetoed,
)

if TYPE_CHECKING:
    from domain.play.timeline import Timeline


def correction_in(action: Action) -> Corrected | None:
    """An approval comes before the correction that it lets through."""
    return next((event for event in action.events[:2] if isinstance(event, Corrected)), None)


def aimed(timeline: "Timeline", command: Correct) -> Correct:
    """One mistake is refunded once, whichever step of its dispute the banker names."""
    if command.action is None:
        return command
    timeline.standing_action(command.action)
    game, subject = timeline.game, subject_of(timeline, command.action)
    about = {each: subject_of(timeline, each.challenged) for each in game.disputes}
    # Stored games hold corrections that name a challenge, and left it open.
    if any(about[each] == subject and each.dispute in game.corrected for each in about):
        raise Forbidden.ALREADY_CORRECTED(action=subject)
    oldest = min(about.values(), default=subject)
    mended = set(takewhile(lambda number: number >= oldest, _mended_through(timeline, subject)))
    settled = (each for each in about if about[each] in mended and each.challenged != subject)
    return replace(command, action=subject, settles=tuple(each.dispute for each in settled))


def corrections_of(timeline: "Timeline", number: int, version: int) -> list[Action]:
    """Those that stand and mend this action, or one another, oldest first."""
    mended, found = {number}, []
    for action in timeline.story(version):
        mends = _mends(action)
        if mends and (mends in mended or subject_of(timeline, mends) in mended):
            mended.add(action.number)
            found.append(action)
    return found


def subject_of(timeline: "Timeline", number: int) -> int:
    """A challenge, a dismissal, a proposal and a veto move nothing, and stand for another."""
    while not correction_in(action := timeline.action(number)):
        if approval := _approved_correction(timeline, action):
            return approval
        other = _stands_for(timeline, action)
        # A game file can name any number, and only an earlier one leads anywhere.
        if other is None or not 0 < other < number:
            break
        number = other
    return number


def _stands_for(timeline: "Timeline", action: Action) -> int | None:
    for event in action.events[:2]:
        match event:
            case Challenged() | ChallengeDismissed():
                return event.challenged
            case RulingProposed():
                return _ruled_on(event)
            case RulingVetoed() if proposal := timeline.game_at(action.number - 1).proposal:
                return _ruled_on(proposal)
    return None


def _ruled_on(proposal: RulingProposed) -> int | None:
    ruling = proposal.ruling
    return ruling.action if isinstance(ruling, Correct) else ruling.dispute


def _approved_correction(timeline: "Timeline", proposal: Action) -> int | None:
    if not any(isinstance(event, RulingProposed) for event in proposal.events):
        return None
    for number in range(proposal.number + 1, timeline.game.version + 1):
        later = timeline.action(number)
        is_answer = any(isinstance(each, RulingApproved | RulingVetoed) for each in later.events)
        if is_answer and not timeline.undone_by(number):
            return number if correction_in(later) else None
    return None


def _mends(action: Action) -> int | None:
    corrected = correction_in(action)
    return corrected.mends if corrected else None


def _mended_through(timeline: "Timeline", number: int | None) -> Iterator[int]:
    """This action and, if it is a correction, all that it goes back to."""
    while number:
        yield number
        number = _mends(timeline.action(number))
