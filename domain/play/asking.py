"""Asking the rules whether they would accept a command, without changing anything."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.commands import BANKER, Command
from domain.play.decide import rule_for
from domain.randomness import Dice, T
from domain.refusals import Refusal
from domain.state.game import Game


class Move(NamedTuple):
    """`needs` names the fields that only the player can supply."""

    command: Command
    cost: int = 0
    proceeds: int = 0
    needs: tuple[str, ...] = ()


class AnyRandomness:
    """No check depends on how the dice or the cards fall."""

    def throw(self) -> Dice:
        return (1, 2)

    def pick(self, choices: Sequence[T]) -> T:
        return choices[0]


ANY_RANDOMNESS = AnyRandomness()


def refusal_of(game: Game, command: Command) -> Refusal | None:
    try:
        next(rule_for(game, command, BANKER, ANY_RANDOMNESS), None)
    except Refusal as refusal:
        return refusal
    return None
