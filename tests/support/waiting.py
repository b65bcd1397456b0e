"""Waiting for something to come up, or to come back."""

import time
from contextlib import suppress

import psycopg

GIVE_UP_SECONDS = 60


def wait_for(condition):
    deadline = time.monotonic() + GIVE_UP_SECONDS
    while time.monotonic() < deadline:
        with suppress(psycopg.OperationalError, ConnectionError):
            if condition():
                return
        time.sleep(0.05)
    raise TimeoutError("it did not happen")
