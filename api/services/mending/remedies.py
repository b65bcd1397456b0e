"""The two ways to put an old mistake right, and why either may be closed."""

from dataclasses import replace
from typing import NamedTuple

from domain.commands import Actor
from domain.play.action import Action
from domain.play.asking import ANY_RANDOMNESS
from domain.play.timeline import Timeline
from domain.play.what_if import WhatIf
from domain.refusals import Forbidden, Invalid, Refusal, RefusalKind
from domain.rulings.corrections import Correct
from domain.rulings.going_back import Rewind, Undo
from projections.disputes.deals import upsets_a_deal
from projections.disputes.drafts import (
    basis_of,
    correction_for,
    deeds_out_of_reach,
    is_beyond_mending,
)
from projections.disputes.taken_back import MOST_OFFERED_AGAIN

# A form costs more bytes than JSON, and the address of its preview has to hold it all.
MOST_DRAFTED_ROWS = 24


class Closed(RefusalKind):
    """These are told on a page, in place of a button. No request is refused with one."""

    NOTHING_TO_CORRECT = "A correction would have nothing to make up."
    DEED_HAS_CHANGED = "{square} has changed since, so a correction cannot put it right."
    DRAFT_REFUSED = "A correction cannot do this: {cause}"
    TOO_FAR_BACK = "Going back is offered for at most {limit} later actions."
    NOT_YET_IN_PLAY = "Going back would lead to before the start of the game."
    APPS_OWN_LUCK = (
        "The app's own throws and cards cannot be entered again, so going back is not offered."
    )


class Draft(NamedTuple):
    """With neither, the what-if's shortfall says why."""

    correction: Correct | None = None
    obstacle: Refusal | None = None


class GoingBack(NamedTuple):
    """With `second_approval` it is a ruling: a `rewind`, which needs a challenge first."""

    later: list[Action]
    undo: Undo | None = None
    rewind: Rewind | None = None
    obstacle: Refusal | None = None


def draft_for(timeline: Timeline, result: WhatIf, number: int, banker: Actor) -> Draft:
    """A correction only if it changes something, and the rules would take it as it is."""
    basis = basis_of(result)
    if is_beyond_mending(basis) or upsets_a_deal(basis):
        return Draft()
    if squares := deeds_out_of_reach(basis):
        return Draft(obstacle=Closed.DEED_HAS_CHANGED(square=squares[0]))
    correction = correction_for(result, number, MOST_DRAFTED_ROWS)
    try:
        timeline.decide(replace(correction, reason="?"), banker, ANY_RANDOMNESS)
    except Refusal as refusal:
        if refusal.kind is Invalid.EMPTY_CORRECTION:
            return Draft(obstacle=Closed.NOTHING_TO_CORRECT())
        return Draft(obstacle=Closed.DRAFT_REFUSED(cause=refusal))
    return Draft(correction)


def going_back_for(timeline: Timeline, action: Action) -> GoingBack:
    game = timeline.game
    later = timeline.only_after(game.version, action.number)
    if len(later) > MOST_OFFERED_AGAIN:
        return GoingBack(later, obstacle=Closed.TOO_FAR_BACK(limit=MOST_OFFERED_AGAIN))
    if timeline.game_at(action.number - 1).status != "playing":
        return GoingBack(later, obstacle=Closed.NOT_YET_IN_PLAY())
    if game.dice == "server" and any(each.used_server_randomness for each in (action, *later)):
        return GoingBack(later, obstacle=Closed.APPS_OWN_LUCK())
    if not game.rules.second_approval:
        return GoingBack(later, undo=Undo(to=action.number - 1))
    if game.status != "playing":
        return GoingBack(later, obstacle=Forbidden.GAME_OVER())
    disputes = (each.dispute for each in game.disputes if each.challenged == action.number)
    return GoingBack(later, rewind=next(map(Rewind, disputes), None))
