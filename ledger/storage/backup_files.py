"""A backup is a SQLite store in a single file, which nothing may change."""

import sqlite3
from contextlib import closing
from pathlib import Path

from ledger.errors import CannotOpen
from ledger.storage.schema import FORMAT_TABLE


def make_self_contained(file: Path) -> None:
    """With no log beside it, it opens on a read-only disk too."""
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")


def copy_for_opening(file: Path, copied: Path) -> None:
    """Opening a store may migrate it, and a backup must stay as it is."""
    try:
        with (
            closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as original,
            closing(sqlite3.connect(copied)) as twin,
        ):
            original.execute(f"SELECT version FROM {FORMAT_TABLE}")
            original.backup(twin)
    except sqlite3.Error as error:
        raise CannotOpen(f"{file} is not a whole Boardbank backup: {error}.") from error
