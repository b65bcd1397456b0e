"""Answering at once while the database is away, so that requests do not pile up behind it."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from ledger.errors import Unavailable

log = logging.getLogger("boardbank")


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
