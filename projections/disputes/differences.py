"""How two states of a game differ."""

from typing import NamedTuple

from domain.play.action import Action
from domain.play.what_if import WhatIf
from domain.state.game import Game
from domain.state.pieces import Deed
from projections.disputes.drafts import basis_of, still_due


class DeedChange(NamedTuple):
    before: Deed
    after: Deed


class ActionChange(NamedTuple):
    was: Action
    would_be: Action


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


def replayed_actions(result: WhatIf, after: int) -> list[ActionChange]:
    """The later actions as far as they replay. One that was dropped has no events."""
    replayed = {action.number: action for action in result.other_story if action.number > after}
    for correction in result.corrections:
        replayed.pop(correction.number, None)
    return [
        ActionChange(was, replayed[was.number]) for was in result.story if was.number in replayed
    ]


def cash_difference(result: WhatIf) -> dict[str, int]:
    """A correction that came after the replay stopped has made up for it all the same."""
    changes = cash_changes(result.was, result.would_be)
    if not result.later_corrections:
        return changes
    due = still_due(basis_of(result)).net
    return {name: due[name] for name in changes}
