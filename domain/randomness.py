"""The rules own no chance: whoever asks for a decision lends them some."""

from collections.abc import Sequence
from typing import Annotated, Literal, Protocol, TypeVar

from domain.shapes import Whole

T = TypeVar("T")

Die = Annotated[int, Whole(1, 6, "die")]
Dice = tuple[Die, Die]
Speed = Literal[1, 2, 3, "bus", "tycoon"]
SPEED_FACES: tuple[Speed, ...] = (1, 2, 3, "bus", "tycoon", "tycoon")
MEAN_TOTAL = 7
HIGHEST_THROW = 6 + 6
HIGHEST_WITH_SPEED_DIE = HIGHEST_THROW + 3


class Randomness(Protocol):
    def throw(self) -> Dice: ...

    def pick(self, choices: Sequence[T]) -> T: ...
