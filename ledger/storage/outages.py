"""Trouble with the database: logging its cause, and answering at once while it is away."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from ledger.errors import Unavailable

REPEAT_SECONDS = 60

log = logging.getLogger("boardbank")


class Complaints:
    """Logs the database's own words for a trouble, once a minute for each kind."""

    def __init__(self) -> None:
        self._logged_at: dict[str, float] = {}

    def note(self, kind: str, cause: str) -> None:
        now = time.monotonic()
        if now - self._logged_at.get(kind, -REPEAT_SECONDS) >= REPEAT_SECONDS:
            self._logged_at[kind] = now
            log.warning("%s: %s", kind, cause)


class Breaker:
    """While it is open, one caller at a time finds out whether the database is back."""

    def __init__(self) -> None:
        self._is_open = False
        self._probe = threading.Lock()

    def trip(self) -> None:
        if not self._is_open:
            log.warning("the database is away")
        self._is_open = True

    @contextmanager
    def passing(self) -> Iterator[None]:
        if not self._is_open:
            yield
            return
        if not self._probe.acquire(blocking=False):
            raise Unavailable.STORE_AWAY()
        try:
            yield
            self._is_open = False
            log.warning("the database is back")
        finally:
            self._probe.release()
