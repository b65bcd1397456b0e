"""The clock and the chance that the rules do without."""

import secrets
from collections.abc import Sequence
from datetime import UTC, datetime

from domain.luck import Dice, T


def now() -> str:
    return stamp(datetime.now(UTC))


def stamp(moment: datetime) -> str:
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


class ServerLuck:
    def throw(self) -> Dice:
        return (secrets.randbelow(6) + 1, secrets.randbelow(6) + 1)

    def pick(self, choices: Sequence[T]) -> T:
        return secrets.choice(choices)
