"""The rules own no chance: whoever asks for a decision lends them some."""

from collections.abc import Sequence
from typing import Literal, Protocol, TypeVar

T = TypeVar("T")

Dice = tuple[int, int]
Speed = Literal[1, 2, 3, "bus", "tycoon"]
SPEED_FACES: tuple[Speed, ...] = (1, 2, 3, "bus", "tycoon", "tycoon")


class Randomness(Protocol):
    def throw(self) -> Dice: ...

    def pick(self, choices: Sequence[T]) -> T: ...
