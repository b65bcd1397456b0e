"""From what somebody typed after `--db` to a store."""

import re
from pathlib import Path

from ledger.errors import CannotOpen
from ledger.storage.sqlite import SQLiteStore
from ledger.storage.store import Store

MISTYPED = re.compile(
    r"\s*([a-zA-Z][\w+.:-]+:/|postgres\w*(:|//)|:memory:|$"
    r"|(host|hostaddr|port|dbname|user|password)=)"
)


def is_postgres(db: str) -> bool:
    return db.startswith(("postgresql://", "postgres://"))


def open_store(db: str, *, only_reading: bool = False) -> Store:
    """`only_reading` lets a PostgreSQL database be opened that could not take a game."""
    if is_postgres(db):
        # psycopg takes a tenth of a second and 15 MB, and a family needs none of it.
        try:
            from ledger.storage.postgres import PostgresStore
        except ImportError as error:
            raise CannotOpen(
                "PostgreSQL's driver cannot be loaded. Install PostgreSQL's client library, libpq, "
                "and on Windows put its folder on PATH. A SQLite file needs no driver."
            ) from error

        return PostgresStore(db, only_reading=only_reading)
    # Taken for a file's name, a mistyped URL would quietly start an empty store.
    if scheme := MISTYPED.match(db):
        raise CannotOpen(
            f"--db takes the path of a file or a URL that begins postgresql://, not “{scheme[0]}…”."
        )
    try:
        path = Path(db).expanduser()
    except RuntimeError as error:
        raise CannotOpen(f"There is no home folder for {db}. Give --db the whole path.") from error
    return SQLiteStore(path)
