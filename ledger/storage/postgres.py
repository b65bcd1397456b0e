"""A store in a PostgreSQL database."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, cast

import psycopg
from eventsourcing.persistence import EventStore, IntegrityError, PersistenceError, StoredEvent
from eventsourcing.postgres import ConnectionPool, PostgresAggregateRecorder, PostgresDatastore
from psycopg.rows import kwargs_row, tuple_row
from psycopg_pool import PoolTimeout

from domain.refusals import Refusal
from ledger.errors import CannotOpen, Conflict, Unavailable
from ledger.mapper import Entry, mapper
from ledger.storage.outages import Breaker, Complaints
from ledger.storage.postgres_hosts import Hosts, cause_of, without_password
from ledger.storage.postgres_recorder import MOST_ROWS, ChainRecorder
from ledger.storage.postgres_setup import Connection, need_fit_for_play, prepare, schema_of
from ledger.storage.schema import EVENTS_TABLE, TOURNAMENT_EVENTS
from ledger.storage.signals import Signals
from ledger.storage.store import Query, Statement, Store, T

POOL_SIZE = 10
POOL_SECONDS = 2
ANSWER_SECONDS = 4
ROWS_A_SECOND = 2000
LOCKED = (psycopg.errors.LockNotAvailable, psycopg.errors.DeadlockDetected)
# The first that fits. Only the last of them is an outage.
REFUSALS: tuple[tuple[Any, Unavailable], ...] = (
    (psycopg.errors.DiskFull, Unavailable.DISK_FULL),
    (LOCKED, Unavailable.STORE_BUSY),
    (psycopg.errors.ReadOnlySqlTransaction, Unavailable.STORE_READ_ONLY),
    (psycopg.errors.InsufficientPrivilege, Unavailable.STORE_FORBIDS),
    (psycopg.errors.UntranslatableCharacter, Unavailable.STORE_ENCODING),
    ((psycopg.ProgrammingError, psycopg.DataError), Unavailable.STORE_REFUSES),
    (object, Unavailable.STORE_AWAY),
)


class Silence(psycopg.OperationalError):
    pass


class _Impatient(psycopg.Connection[Any]):
    """A server that hangs, or waits for a lost standby, keeps its socket alive and says nothing."""

    patience: float = ANSWER_SECONDS

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        deadline = time.monotonic() + self.patience
        try:
            return super().wait(gen, interval, timeout or self.patience)
        except psycopg.Error as error:
            if time.monotonic() < deadline:
                raise
            self.close()
            raise Silence("the database did not answer in time") from error


def _configure(connection: Connection) -> None:
    # A lock on one game is that game's trouble, and must not be taken for an outage.
    connection.execute(f"SET lock_timeout = {ANSWER_SECONDS * 1000 - 300}")
    connection.execute("SET idle_in_transaction_session_timeout = '30s'")
    connection.execute(
        "SELECT set_config('synchronous_commit', 'on', false)"
        " WHERE current_setting('synchronous_commit') = 'off'"
    )


def _row(**columns: Any) -> dict[str, Any]:
    """The recorder trips over a state that damage has emptied, which an audit must name."""
    if columns.get("state", b"") is None:
        columns["state"] = b""
    return columns


class _Pool(ConnectionPool[Any]):
    """It connects on threads of its own, where a failure's cause would be lost."""

    def __init__(self, hosts: Hosts, complaints: Complaints) -> None:
        self._hosts = hosts
        self._complaints = complaints
        super().__init__(
            kwargs=lambda: (
                hosts.parameters() | {"autocommit": True, "row_factory": kwargs_row(_row)}
            ),
            connection_class=_Impatient,
            configure=_configure,
            min_size=1,
            max_size=POOL_SIZE,
            timeout=POOL_SECONDS,
            # Giving up early lets the next request try at once, in place of an ever longer pause.
            reconnect_timeout=POOL_SECONDS,
            open=False,
        )

    def _connect(self, timeout: float | None = None) -> Any:
        try:
            connection = super()._connect(timeout)
        except psycopg.Error as error:
            self._complaints.note("cannot connect", cause_of(error))
            raise
        self._hosts.prefer_host_of(connection)
        return connection


class _Datastore(PostgresDatastore):
    """The library's pool takes five connection parameters, and ours takes them all."""

    def __init__(self, hosts: Hosts, schema: str) -> None:
        super().__init__("", "", "", "", "", schema=schema, originator_id_type="text")
        self._breaker = Breaker()
        self._hosts = hosts
        self._complaints = Complaints()
        self.pool = _Pool(hosts, self._complaints)
        self._open = ContextVar[Connection | None]("transaction", default=None)

    @contextmanager
    def get_connection(self) -> Iterator[Connection]:
        """The recorder joins the transaction that its thread has open.

        It never sees the library's own errors, on which it would try a write again ten times.
        """
        if connection := self._open.get():
            yield connection
            return
        try:
            with self._breaker.passing(), super().get_connection() as connection:
                yield connection
        except IntegrityError as error:
            raise Conflict(str(error)) from error
        except PersistenceError as error:
            raise self._refusal_for(error.__cause__ or error) from error.__cause__

    def _refusal_for(self, cause: BaseException) -> Refusal:
        refusal_kind = next(
            refusal_kind for kinds, refusal_kind in REFUSALS if isinstance(cause, kinds)
        )
        self._complaints.note(refusal_kind().code, cause_of(cause))
        if refusal_kind is Unavailable.STORE_READ_ONLY:
            # The primary may be another host by now.
            self._hosts.start_afresh()
        elif refusal_kind is not Unavailable.STORE_AWAY:
            return refusal_kind()
        if isinstance(cause, PoolTimeout | Silence):
            self._breaker.trip()
        if not isinstance(cause, PoolTimeout):
            # After a restart or a failover the other connections are as dead as this one.
            self.pool.drain()
        return refusal_kind()

    @contextmanager
    def writing(self, rows: int) -> Iterator[psycopg.Cursor[Any]]:
        with self.get_connection() as connection:
            impatient = cast(_Impatient, connection)
            impatient.patience += rows / ROWS_A_SECOND
            outside = self._open.set(connection)
            try:
                with connection.transaction():
                    yield connection.cursor(row_factory=tuple_row)
            finally:
                self._open.reset(outside)
                impatient.patience = ANSWER_SECONDS


def _is_dead_connection(refusal: Refusal) -> bool:
    cause = refusal.__cause__
    is_away = refusal.kind is Unavailable.STORE_AWAY
    return is_away and cause is not None and not isinstance(cause, PoolTimeout | Silence)


def _with_second_try(read: Callable[[], T]) -> T:
    """Only for reads: a write whose answer was lost may have been committed."""
    try:
        return read()
    except Refusal as refusal:
        if not _is_dead_connection(refusal):
            raise
    return read()


def _execute(cursor: psycopg.Cursor[Any], statement: Statement) -> psycopg.Cursor[Any]:
    sql, parameters = statement
    return cursor.execute(sql.replace("?", "%s").encode(), parameters)


def _query(cursor: psycopg.Cursor[Any], sql: str, *parameters: Any) -> list[tuple[Any, ...]]:
    _execute(cursor, (sql, parameters))
    return [] if cursor.rownumber is None else cursor.fetchall()


class PostgresStore(Store):
    poll_seconds = 1.0

    def __init__(self, url: str, *, only_reading: bool = False) -> None:
        self._hosts = Hosts(url)
        where = f"The database {without_password(url)}"
        try:
            started = time.monotonic()
            with self.connect() as connection:
                # One name can stand for several addresses, and the pool meets the same silent ones.
                patience = time.monotonic() - started + 2 * POOL_SECONDS
                self._datastore = _Datastore(self._hosts, schema_of(connection, where))
                self._datastore.pool.open(wait=True, timeout=patience)
                recorders = [
                    PostgresAggregateRecorder(self._datastore, events_table_name=table)
                    for table in (EVENTS_TABLE, TOURNAMENT_EVENTS)
                ]
                prepare(connection, recorders, where)
                if not only_reading:
                    need_fit_for_play(connection, where)
            self._datastore.register_type_adapters()
        except (psycopg.Error, Refusal, UnicodeError) as error:
            cause = cause_of(error.__cause__ or error)
            raise CannotOpen(f"{where} cannot be used: {cause}") from error
        super().__init__(*recorders)
        shortcut = ChainRecorder(self._datastore, events_table_name=EVENTS_TABLE)
        self._next_events = EventStore[str](mapper(), shortcut)
        self._signals = Signals(self.connect)

    def connect(self) -> Connection:
        """A connection outside the pool."""
        connection = psycopg.connect(**self._hosts.parameters(), autocommit=True)
        self._hosts.prefer_host_of(connection)
        return connection

    def query(self, sql: str, *parameters: Any) -> list[tuple[Any, ...]]:
        def read() -> list[tuple[Any, ...]]:
            with self._datastore.get_connection() as connection:
                return _query(connection.cursor(row_factory=tuple_row), sql, *parameters)

        return _with_second_try(read)

    def append(self, entries: Sequence[Entry], first: Sequence[Statement] = ()) -> None:
        if first or len(entries) > MOST_ROWS:
            super().append(entries, first)
        else:
            self._next_events.put(cast(Any, entries))

    def entries(self, game_id: str, after: int = 0) -> Iterator[Entry]:
        return _with_second_try(partial(super().entries, game_id, after))

    def rows(self, game_id: str, after: int, limit: int) -> Sequence[StoredEvent]:
        return _with_second_try(partial(super().rows, game_id, after, limit))

    def at_one_moment(self, read: Callable[[Query], T]) -> T:
        def attempt() -> T:
            with self.transaction() as query:
                query("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                return read(query)

        return _with_second_try(attempt)

    @contextmanager
    def transaction(self, rows: int = 0) -> Iterator[Query]:
        with self._datastore.writing(rows) as cursor:
            yield partial(_query, cursor)

    def write(self, *statements: Statement, rows: int = 0) -> list[int]:
        with self._datastore.writing(rows) as cursor:
            return [_execute(cursor, statement).rowcount for statement in statements]

    def confirm(self, game_id: str) -> None:
        """A commit whose wait for the standby was cut off can be read, and still be lost with the
        primary. Any later write waits for the standby to have both.
        """
        touch = "UPDATE boardbank_games SET seats_version = seats_version WHERE game_id = ?"
        self.write((touch, (game_id,)))

    def announce(self, game_id: str) -> None:
        self._signals.announce(game_id)

    def listen(self, changed: Callable[[str], None]) -> None:
        self._signals.listen(changed)

    def close(self) -> None:
        self._signals.close()
        self._datastore.close()
