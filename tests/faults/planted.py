"""`boardbank serve` with a fault planted in its code, which the checks must find."""

import sys
import threading
from contextlib import suppress

from api.cli import main
from api.serving.stream import Stream
from ledger.open_game import OpenGame
from ledger.storage.postgres import PostgresStore
from ledger.storage.sqlite import SQLiteStore

# For each, words of the finding that it must lead to.
EXPECTED = {
    "forgotten-keys": "exactly once",
    "early-answer": "exactly once",
    "stream-gap": "Its stream",
}


def forgotten_keys():
    """A process knows only the keys that it stored itself."""
    catch_up = OpenGame._catch_up

    def forgetful(open_game):
        keys = dict(open_game.known.keys)
        catch_up(open_game)
        open_game.known.keys = keys

    OpenGame._catch_up = forgetful


def early_answer():
    """An action is acknowledged a moment before it is stored."""
    for kind in (SQLiteStore, PostgresStore):
        _answer_early(kind)


def _answer_early(kind):
    append = kind.append

    def later(store, entries):
        with suppress(Exception):
            append(store, entries)

    def hasty(store, entries, first=()):
        if first:
            append(store, entries, first)
        else:
            threading.Timer(0.05, later, (store, entries)).start()

    kind.append = hasty


def stream_gap():
    """A stream that is resumed skips what it missed."""
    admit = Stream._admit
    Stream._admit = lambda stream: (
        *(found := admit(stream))[:2],
        found[0].version if found[2] else 0,
    )


if __name__ == "__main__":
    globals()[sys.argv.pop(1).replace("-", "_")]()
    main()
