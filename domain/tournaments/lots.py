"""Lots that a seed fixes for good. Python promises that only of `random.random`."""

import hashlib
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")

# Knuth's linear congruential generator on 64 bits, whose upper half is used.
MULTIPLIER, INCREMENT, MASK = 6364136223846793005, 1442695040888963407, 2**64 - 1


class Lots:
    def __init__(self, seed: int, purpose: str) -> None:
        self._state = int.from_bytes(hashlib.sha256(f"{seed} {purpose}".encode()).digest()[:8])

    def below(self, limit: int) -> int:
        self._state = (self._state * MULTIPLIER + INCREMENT) & MASK
        return (self._state >> 32) * limit >> 32

    def shuffled(self, items: Iterable[T]) -> list[T]:
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return order
