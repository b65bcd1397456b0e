"""The server's own dice and lots."""

import secrets
from collections.abc import Sequence

from domain.randomness import Dice, T


class ServerRandomness:
    def throw(self) -> Dice:
        return (secrets.randbelow(6) + 1, secrets.randbelow(6) + 1)

    def pick(self, choices: Sequence[T]) -> T:
        return secrets.choice(choices)
