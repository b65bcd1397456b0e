"""A what-if as the API and its page give it."""

from typing import TypedDict

from api.i18n.voice import Voice
from api.presentation.history import sentences
from api.presentation.references import CorrectAction
from domain.plain import plain_command
from domain.play import what_if
from domain.state.pieces import Deed
from projections.disputes.deals import upsets_a_deal
from projections.disputes.differences import (
    ActionChange,
    cash_difference,
    deed_changes,
    replayed_actions,
)
from projections.disputes.drafts import basis_of, correction_for, is_beyond_mending


class DeedCondition(TypedDict):
    owner: str | None
    buildings: int
    mortgaged: bool


class DeedDifference(TypedDict):
    square: int
    was: DeedCondition
    would_be: DeedCondition


class WhatIf(TypedDict):
    """`cash_difference` is what would have been less what was, for each player.

    `correction` is a `correct` action that makes up the difference, once it is given a reason.
    """

    cash_difference: dict[str, int]
    deeds: list[DeedDifference]
    stopped_at: int | None
    stopped_because: str | None
    corrected_by: list[int]
    shortfall: str | None
    correction: CorrectAction


def shortfall_text(voice: Voice, result: what_if.WhatIf) -> str | None:
    """What the drafted correction cannot do."""
    basis = basis_of(result)
    if is_beyond_mending(basis):
        return voice.say(
            "The debt was met with deeds or by a bankruptcy, and a correction cannot take that"
            " back. Undo or rewind instead."
        )
    if upsets_a_deal(basis):
        return voice.say(
            "A loan, free landings or a share of rent would stand otherwise, and a correction"
            " cannot put that back. Go back instead."
        )
    if basis.stopped_at and basis.would_be.step and basis.would_be.step != basis.was.step:
        return voice.say(
            "Play has gone on, so a correction cannot offer the purchase, card or choice that was"
            " missed. For that, undo or rewind."
        )
    return None


def changed_actions(voice: Voice, result: what_if.WhatIf, number: int) -> list[ActionChange]:
    """The later actions that would be told in other words, or not at all."""
    return [
        change
        for change in replayed_actions(result, number)
        if change.was.events != change.would_be.events
        and sentences(voice, change.was) != sentences(voice, change.would_be)
    ]


def what_if_view(voice: Voice, result: what_if.WhatIf, number: int) -> WhatIf:
    """It says nothing of who would have won: people would have played differently."""

    def described(deed: Deed) -> DeedCondition:
        return {"owner": deed.owner, "buildings": deed.buildings, "mortgaged": deed.mortgaged}

    # Programs are told how the commands replay. Only the draft keeps to the deeds that were chosen.
    replayed = result.to_the_letter or result
    return {
        "cash_difference": cash_difference(replayed),
        "deeds": [
            {"square": was.square, "was": described(was), "would_be": described(would_be)}
            for was, would_be in deed_changes(replayed.was, replayed.would_be)
        ],
        "stopped_at": replayed.stopped_at,
        "stopped_because": voice.refusal(replayed.obstacle) if replayed.obstacle else None,
        "corrected_by": [action.number for action in result.corrections],
        "shortfall": shortfall_text(voice, result),
        "correction": plain_command(correction_for(result, number)),
    }
