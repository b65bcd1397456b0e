"""Rate limits by address, for what needs no token. Each process counts for itself."""

from collections.abc import Iterator
from contextlib import contextmanager

from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from api.refusals import TooMany
from domain.refusals import Refusal
from ledger.errors import Unavailable

NEW_GAMES = RateLimitItemPerMinute(30)
WRONG_GUESSES = RateLimitItemPerMinute(20)
SEAT_REQUESTS = RateLimitItemPerMinute(120)


class Throttle:
    def __init__(self) -> None:
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    def count_new_game(self, address: str) -> None:
        if not self._limiter.hit(NEW_GAMES, "games", address):
            raise TooMany.TOO_MANY_GAMES(limit=NEW_GAMES.amount)

    def count_seat_request(self, address: str) -> None:
        """Each one redraws every screen at its table."""
        if not self._limiter.hit(SEAT_REQUESTS, "seats", address):
            raise TooMany.TOO_MANY_SEAT_REQUESTS(limit=SEAT_REQUESTS.amount)

    @contextmanager
    def guessing(self, address: str) -> Iterator[None]:
        """Only a wrong guess counts, so that a whole club can join from one address."""
        if not self._limiter.test(WRONG_GUESSES, "guesses", address):
            raise TooMany.TOO_MANY_GUESSES(limit=WRONG_GUESSES.amount)
        try:
            yield
        except Refusal as refusal:
            if not isinstance(refusal.kind, Unavailable):
                self._limiter.hit(WRONG_GUESSES, "guesses", address)
            raise
