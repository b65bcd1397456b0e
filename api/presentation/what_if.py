"""A what-if as the API and its page give it."""

from api.i18n.voice import Voice
from domain.plain import Json
from domain.play.what_if import WhatIf
from domain.state.pieces import Deed
from projections.differences import cash_difference, deed_changes
from projections.drafts import basis_of, is_beyond_mending


def shortfall_text(voice: Voice, result: WhatIf) -> str | None:
    """What the drafted correction cannot do."""
    basis = basis_of(result)
    if is_beyond_mending(basis):
        return voice.say(
            "The debt was met with deeds or by a bankruptcy, and a correction cannot take that"
            " back. Undo or rewind instead."
        )
    if basis.stopped_at and basis.would_be.step and basis.would_be.step != basis.was.step:
        return voice.say(
            "Play has gone on, so a correction cannot offer the purchase, card or choice that was"
            " missed. For that, undo or rewind."
        )
    return None


def what_if_view(voice: Voice, result: WhatIf) -> Json:
    """It says nothing of who would have won: people would have played differently."""

    def described(deed: Deed) -> Json:
        return dict(zip(("owner", "buildings", "mortgaged"), deed.condition, strict=True))

    return {
        "cash_difference": cash_difference(result),
        "deeds": [
            {"square": was.square, "was": described(was), "would_be": described(would_be)}
            for was, would_be in deed_changes(result.was, result.would_be)
        ],
        "stopped_at": result.stopped_at,
        "stopped_because": voice.refusal(result.obstacle) if result.obstacle else None,
        "corrected_by": [action.number for action in result.corrections],
        "shortfall": shortfall_text(voice, result),
    }
