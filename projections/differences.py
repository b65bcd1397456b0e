"""How two states of a game differ."""

from typing import NamedTuple

from domain.plain import Json
from domain.play.what_if import WhatIf
from domain.state.game import Game
from domain.state.pieces import Deed
from projections.drafts import basis_of, is_beyond_mending, still_due
from projections.wording.voice import Voice


class DeedChange(NamedTuple):
    before: Deed
    after: Deed


def cash_changes(before: Game, after: Game) -> dict[str, int]:
    def cash(game: Game, name: str) -> int:
        return game.players[name].cash if name in game.players else 0

    return {name: cash(after, name) - cash(before, name) for name in before.players | after.players}


def deed_changes(before: Game, after: Game) -> list[DeedChange]:
    pairs = (DeedChange(deed, after.deeds[square]) for square, deed in before.deeds.items())
    return [pair for pair in pairs if pair.before.condition != pair.after.condition]


def changed_squares(before: Game, after: Game) -> set[int]:
    moved = {
        player.position
        for name, player in after.players.items()
        if name in before.players and before.players[name].position != player.position
    }
    return moved | {change.after.square for change in deed_changes(before, after)}


def cash_difference(result: WhatIf) -> dict[str, int]:
    """A correction that came after the replay stopped has made up for it all the same."""
    changes = cash_changes(result.was, result.would_be)
    if not result.later_corrections:
        return changes
    due = still_due(basis_of(result)).net
    return {name: due[name] for name in changes}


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
