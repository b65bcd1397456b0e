"""A store in one SQLite file."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import Any

from eventsourcing.persistence import PersistenceError
from eventsourcing.sqlite import (
    SQLiteAggregateRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteCursor,
    SQLiteDatastore,
)

from domain.refusals import Refusal
from ledger.errors import CannotOpen, Conflict, Unavailable
from ledger.storage import schema
from ledger.storage.outages import Complaints
from ledger.storage.schema import EVENTS_TABLE, FORMAT_TABLE, OwnSteps, upgrade
from ledger.storage.store import Query, Statement, Store, T

# Together they stay under the five seconds in which a request is to be answered.
LOCK_SECONDS = 2
QUEUE_SECONDS = 2.5
START_SECONDS = 10


def _refusing_updates(table: str) -> str:
    return f"""
    CREATE TRIGGER {table}_never_change BEFORE UPDATE ON {table}
    BEGIN SELECT RAISE(ABORT, 'Boardbank events are never changed'); END
"""


# An append that races with its game's deletion must not leave events behind.
REFUSE_ORPHANS = f"""
    CREATE TRIGGER boardbank_events_need_a_game BEFORE INSERT ON {EVENTS_TABLE}
    WHEN NOT EXISTS (SELECT 1 FROM boardbank_games WHERE game_id = NEW.originator_id)
    BEGIN SELECT RAISE(ABORT, 'There is no such game'); END
"""


REFUSE_GAPS = f"""
    CREATE TRIGGER boardbank_events_leave_no_gap BEFORE INSERT ON {EVENTS_TABLE}
    WHEN {schema.LEAVES_A_GAP}
    BEGIN SELECT RAISE(ABORT, 'The event before this one is missing'); END
"""
MILLISECONDS = "CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER)"


def _noting_changes(tables: Sequence[schema.Tracked]) -> Iterator[str]:
    for tracked in tables:
        differs = f"{schema.values_of(tracked, 'OLD')} IS NOT {schema.values_of(tracked, 'NEW')}"
        for verb, row, condition in (
            ("INSERT", "NEW", "TRUE"),
            ("UPDATE", "NEW", differs),
            ("DELETE", "OLD", "TRUE"),
        ):
            yield f"""CREATE TRIGGER {tracked.table}_note_{verb.lower()}
                AFTER {verb} ON {tracked.table} WHEN {condition}
                BEGIN {schema.noting_change(tracked, row, MILLISECONDS, "max")}; END"""
        if tracked.item:
            yield f"""CREATE TRIGGER {tracked.table}_note_renaming
                AFTER UPDATE ON {tracked.table} WHEN OLD.{tracked.item} <> NEW.{tracked.item}
                BEGIN {schema.noting_change(tracked, "OLD", MILLISECONDS, "max")};
                      {schema.noting_change(tracked, "NEW", MILLISECONDS, "max")}; END"""


def _connect(path: str, timeout: float) -> sqlite3.Connection:
    connection = sqlite3.connect(
        path, timeout=timeout, isolation_level=None, check_same_thread=False
    )
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")
    connection.execute("PRAGMA secure_delete = ON")
    return connection


class _Pool(SQLiteConnectionPool):
    def _create_connection(self) -> SQLiteConnection:
        connection = _connect(self.db_name, LOCK_SECONDS)
        connection.row_factory = sqlite3.Row
        return SQLiteConnection(connection, max_age=None)


class _Datastore(SQLiteDatastore):
    def __init__(self, path: Path) -> None:
        super().__init__(str(path), originator_id_type="text")
        self.pool = _Pool(db_name=str(path), pool_size=8, max_overflow=56)
        # The library's own writer lock makes readers queue behind a waiting writer.
        self._writing = threading.Lock()
        self._complaints = Complaints()
        self._open = ContextVar[SQLiteCursor | None]("transaction", default=None)

    @contextmanager
    def cursor(self, *, writing: bool) -> Iterator[SQLiteCursor]:
        """For single statements, which need no transaction."""
        if writing and not self._writing.acquire(timeout=QUEUE_SECONDS):
            raise Unavailable.STORE_BUSY()
        try:
            connection = self.pool.get_connection()
            try:
                yield connection.cursor()
            finally:
                connection.rollback()
                self.pool.put_connection(connection)
        except sqlite3.IntegrityError as error:
            raise Conflict(str(error)) from error
        except (sqlite3.Error, PersistenceError) as error:
            refusal = _refusal_for(error)
            self._complaints.note(refusal.code, str(error))
            raise refusal from error
        finally:
            if writing:
                self._writing.release()

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[SQLiteCursor]:
        """The recorder asks for one too, and joins the one that its thread has open."""
        if cursor := self._open.get():
            yield cursor
            return
        with self.cursor(writing=commit) as cursor:
            cursor.execute("BEGIN IMMEDIATE" if commit else "BEGIN")
            outside = self._open.set(cursor)
            try:
                yield cursor
            finally:
                self._open.reset(outside)
            if commit:
                cursor.execute("COMMIT")


def _refusal_for(error: Exception) -> Refusal:
    name = getattr(error, "sqlite_errorname", "SQLITE_BUSY")
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return Unavailable.STORE_BUSY()
    if name.startswith("SQLITE_READONLY"):
        return Unavailable.STORE_READ_ONLY()
    # A quota, or a limit on a file's size, shows only as a write that failed.
    is_full = name in ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")
    return Unavailable.DISK_FULL() if is_full else Unavailable.STORE_DAMAGED()


def _query(cursor: SQLiteCursor, sql: str, *parameters: Any) -> list[tuple[Any, ...]]:
    cursor.execute(sql, parameters)
    return [tuple(row) for row in cursor.fetchall()]


class SQLiteStore(Store):
    def __init__(self, path: Path) -> None:
        self.path = path = path.absolute()
        self._datastore = _Datastore(path)
        recorder = SQLiteAggregateRecorder(self._datastore, EVENTS_TABLE)
        of_tournaments = SQLiteAggregateRecorder(self._datastore, schema.TOURNAMENT_EVENTS)
        own_steps = {
            1: [*recorder.create_table_statements, _refusing_updates(EVENTS_TABLE)],
            3: [REFUSE_ORPHANS],
            4: [REFUSE_GAPS, *_noting_changes(schema.TRACKED_SINCE_4)],
            5: [*_noting_changes(schema.TRACKED_SINCE_5)],
            7: [
                *of_tournaments.create_table_statements,
                _refusing_updates(schema.TOURNAMENT_EVENTS),
                *_noting_changes(schema.TRACKED_SINCE_7),
            ],
        }
        _prepare(path, own_steps)
        super().__init__(recorder, of_tournaments)

    def query(self, sql: str, *parameters: Any) -> list[tuple[Any, ...]]:
        with self._datastore.cursor(writing=False) as cursor:
            return _query(cursor, sql, *parameters)

    def at_one_moment(self, read: Callable[[Query], T]) -> T:
        with self._datastore.transaction(commit=False) as cursor:
            return read(partial(_query, cursor))

    @contextmanager
    def transaction(self, rows: int = 0) -> Iterator[Query]:
        with self._datastore.transaction(commit=True) as cursor:
            yield partial(_query, cursor)

    def write(self, *statements: Statement, rows: int = 0) -> list[int]:
        with self._datastore.transaction(commit=True) as cursor:
            return [cursor.sqlite_cursor.execute(*statement).rowcount for statement in statements]

    def close(self) -> None:
        self._datastore.close()


def _prepare(path: Path, own_steps: OwnSteps) -> None:
    _claim_file(path)
    try:
        with closing(_connect(str(path), START_SECONDS)) as connection:
            connection.execute("BEGIN IMMEDIATE")
            for statement in upgrade(_format(connection, path), own_steps, str(path)):
                connection.execute(statement)
            connection.commit()
            _use_write_ahead_log(connection)
    except sqlite3.Error as error:
        if error.sqlite_errorname == "SQLITE_NOTADB":
            raise _not_a_store(path) from error
        raise CannotOpen(f"Cannot use {path}: {error}.") from error


def _claim_file(path: Path) -> None:
    """Make the file for its owner alone, since it holds the join codes."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # Closing any handle on a file drops this process's SQLite locks on it.
        if not path.exists():
            os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    except OSError as error:
        cause = (
            error.strerror if error.filename == str(path) else f"{error.strerror}: {error.filename}"
        )
        raise CannotOpen(f"Cannot write to {path} ({cause}). Choose another with --db.") from error
    if not path.is_file():
        raise CannotOpen(f"{path} is not a file. Give --db the name of a file.")
    if not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)):
        raise CannotOpen(f"Cannot write to {path} or its folder. Choose another with --db.")
    # SQLite takes a file of one byte for an empty one, and would write over it.
    if path.stat().st_size == 1:
        raise _not_a_store(path)


def _format(connection: sqlite3.Connection, path: Path) -> int:
    tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if not tables:
        return 0
    if FORMAT_TABLE not in tables:
        raise _not_a_store(path)
    row = connection.execute(f"SELECT version FROM {FORMAT_TABLE}").fetchone()
    if not row or not isinstance(row[0], int):
        raise _not_a_store(path)
    return row[0]


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    """SQLite does not wait for this lock itself, and workers start together."""
    deadline = time.monotonic() + START_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_BUSY" or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _not_a_store(path: Path) -> CannotOpen:
    return CannotOpen(f"{path} is not a Boardbank store, and was left alone. Choose another --db.")
