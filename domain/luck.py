"""The rules own no chance: whoever asks for a decision lends them some."""

from collections.abc import Sequence
from typing import Protocol

Dice = tuple[int, int]


class Luck(Protocol):
    def throw(self) -> Dice: ...

    def pick(self, choices: Sequence[str]) -> str: ...
