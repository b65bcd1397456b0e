"""Waiting for something to come up, or to come back."""

import time
from contextlib import suppress

import psycopg

GIVE_UP_SECONDS = 60


def wait_for(condition, seconds=GIVE_UP_SECONDS):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(psycopg.OperationalError, ConnectionError):
            if condition():
                return
        time.sleep(0.05)
    raise TimeoutError("it did not happen")


def when_ready(ask):
    """The first reply that is not a 202. The play-outs may have to be compiled first."""
    deadline = time.monotonic() + 3 * GIVE_UP_SECONDS
    while (reply := ask()).status == 202 and time.monotonic() < deadline:
        time.sleep(0.05)
    return reply.expect(200)
