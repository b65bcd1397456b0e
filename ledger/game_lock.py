"""The lock at which one game's requests take turns."""

import threading
import time

from ledger.errors import Unavailable

PATIENCE_SECONDS = 4
STUCK_SECONDS = 1
WAITING_WHILE_STUCK = 8


class GameLock:
    """Each who waits holds a thread, so a game that is stuck may keep only a few waiting."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._taken_at = 0.0
        self._waiting: set[int] = set()

    def __enter__(self) -> None:
        if not self._lock.acquire(blocking=False):
            self._wait()
        self._taken_at = time.monotonic()

    def __exit__(self, *error: object) -> None:
        self._lock.release()

    def _wait(self) -> None:
        deadline, me = time.monotonic() + PATIENCE_SECONDS, threading.get_ident()
        self._waiting.add(me)
        try:
            while not self._lock.acquire(timeout=0.1):
                is_crowd = (
                    self.held_for > STUCK_SECONDS and len(self._waiting) > WAITING_WHILE_STUCK
                )
                if is_crowd or time.monotonic() > deadline:
                    raise Unavailable.STORE_BUSY()
        finally:
            self._waiting.discard(me)

    @property
    def held_for(self) -> float:
        return time.monotonic() - self._taken_at if self._lock.locked() else 0.0
