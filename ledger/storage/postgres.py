"""A store in a PostgreSQL database."""

import inspect
import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import psycopg
from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent
from eventsourcing.postgres import ConnectionPool, PostgresAggregateRecorder, PostgresDatastore
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import dict_row, tuple_row
from psycopg_pool import PoolTimeout

from domain.refusals import Refusal
from ledger.errors import CannotOpen, Conflict, Unavailable
from ledger.storage.outages import Breaker
from ledger.storage.schema import EVENTS_TABLE, FORMAT_TABLE, OwnSteps, upgrade
from ledger.storage.signals import Signals
from ledger.storage.store import ROWS_A_STATEMENT, Statement, Store, inserting

T = TypeVar("T")
Connection = psycopg.Connection[Any]

POOL_SIZE = 10
POOL_SECONDS = 2
ANSWER_SECONDS = 4
ROWS_A_SECOND = 2000
LOCKED = (psycopg.errors.LockNotAvailable, psycopg.errors.DeadlockDetected)
SETUP_LOCK = 0x626F617264

# libpq waits for minutes by default. The URL's own values win over these.
TIME_OUTS = {
    "connect_timeout": "2",
    "keepalives_idle": "5",
    "keepalives_interval": "1",
    "keepalives_count": "3",
    "tcp_user_timeout": "4000",
}

REFUSE_UPDATES = (
    """CREATE FUNCTION boardbank_refuse_update() RETURNS trigger LANGUAGE plpgsql
       AS $$ BEGIN RAISE EXCEPTION 'Boardbank events are never changed'; END $$""",
    f"""CREATE TRIGGER boardbank_events_never_change BEFORE UPDATE ON {EVENTS_TABLE}
        FOR EACH ROW EXECUTE FUNCTION boardbank_refuse_update()""",
)


# An append that races with its game's deletion must not leave events behind.
REFUSE_ORPHANS = f"""ALTER TABLE {EVENTS_TABLE}
    ADD FOREIGN KEY (originator_id) REFERENCES boardbank_games"""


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


class _Datastore(PostgresDatastore):
    """The library's pool takes five connection parameters, and ours takes them all."""

    def __init__(self, parameters: dict[str, Any], schema: str) -> None:
        super().__init__("", "", "", "", "", schema=schema, originator_id_type="text")
        self._breaker = Breaker()
        self.pool = ConnectionPool(
            kwargs=parameters | {"autocommit": True, "row_factory": dict_row},
            connection_class=_Impatient,
            configure=_configure,
            min_size=1,
            max_size=POOL_SIZE,
            timeout=POOL_SECONDS,
            # Giving up early lets the next request try at once, in place of an ever longer pause.
            reconnect_timeout=POOL_SECONDS,
            open=False,
        )

    @contextmanager
    def get_connection(self) -> Iterator[Connection]:
        try:
            with self._breaker.passing(), super().get_connection() as connection:
                yield connection
        except IntegrityError as error:
            raise Conflict(str(error)) from error
        except PersistenceError as error:
            raise self._refusal_for(error.__cause__) from error.__cause__

    def _refusal_for(self, cause: BaseException | None) -> Refusal:
        if isinstance(cause, psycopg.errors.DiskFull):
            return Unavailable.DISK_FULL()
        if isinstance(cause, LOCKED):
            return Unavailable.STORE_BUSY()
        if isinstance(cause, PoolTimeout | Silence):
            self._breaker.trip()
        if not isinstance(cause, PoolTimeout):
            # After a restart or a failover the other connections are as dead as this one.
            self.pool.drain()
        return Unavailable.STORE_AWAY()

    @contextmanager
    def writing(self, rows: int) -> Iterator[psycopg.Cursor[Any]]:
        with self.get_connection() as connection:
            impatient = cast(_Impatient, connection)
            impatient.patience += rows / ROWS_A_SECOND
            try:
                with connection.transaction():
                    yield connection.cursor()
            finally:
                impatient.patience = ANSWER_SECONDS


def _is_dead_connection(cause: BaseException | None) -> bool:
    return cause is not None and not isinstance(cause, (PoolTimeout, Silence, *LOCKED))


def _with_second_try(read: Callable[[], T]) -> T:
    """Only for reads: a write whose answer was lost may have been committed."""
    try:
        return read()
    except Refusal as refusal:
        if not _is_dead_connection(refusal.__cause__):
            raise
    return read()


def _execute(cursor: psycopg.Cursor[Any], statement: Statement) -> psycopg.Cursor[Any]:
    sql, parameters = statement
    return cursor.execute(sql.replace("?", "%s").encode(), parameters)


class _Recorder(PostgresAggregateRecorder):
    """Without the library's ten retries, which could repeat a write and take a minute."""

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        first, datastore = kwargs["first"], cast(_Datastore, self.datastore)
        if not first and len(stored_events) <= ROWS_A_STATEMENT:
            with datastore.get_connection() as connection:
                _execute(connection.cursor(), inserting(stored_events))
            return
        with datastore.writing(len(stored_events)) as cursor:
            for statement in first:
                _execute(cursor, statement)
            self._insert_stored_events(cursor, stored_events)

    def select_events(self, originator_id: Any, **bounds: Any) -> Sequence[StoredEvent]:
        return _with_second_try(lambda: _select_once(self, originator_id, **bounds))


_select_once: Callable[..., Sequence[StoredEvent]] = inspect.unwrap(
    PostgresAggregateRecorder.select_events
)


class PostgresStore(Store):
    poll_seconds = 1.0

    def __init__(self, url: str) -> None:
        self._parameters = _parameters(url)
        where = f"The database {without_password(url)}"
        try:
            with self.connect() as connection:
                self._datastore = _Datastore(self._parameters, _schema(connection, where))
                recorder = _Recorder(self._datastore, events_table_name=EVENTS_TABLE)
                tables = [each.as_string() for each in recorder.sql_create_statements]
                _prepare(connection, {1: [*tables, *REFUSE_UPDATES], 3: [REFUSE_ORPHANS]}, where)
            self._datastore.register_type_adapters()
        except (psycopg.Error, Refusal, UnicodeError) as error:
            cause = str(error.__cause__ or error).strip().splitlines()[0]
            raise CannotOpen(f"{where} cannot be used: {cause}") from error
        super().__init__(recorder)
        self._signals = Signals(self.connect)

    def connect(self) -> Connection:
        """A connection outside the pool."""
        return psycopg.connect(**self._parameters, autocommit=True)

    def query(self, sql: str, *parameters: Any) -> list[tuple[Any, ...]]:
        def read() -> list[tuple[Any, ...]]:
            with self._datastore.get_connection() as connection:
                cursor = connection.cursor(row_factory=tuple_row)
                return _execute(cursor, (sql, parameters)).fetchall()

        return _with_second_try(read)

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


def without_password(url: str) -> str:
    """It hides too much rather than too little: a password may hold an unescaped @ or &."""
    url = re.sub(r"([?&]\w*password=).*", r"\1…", " ".join(url.split()))
    return re.sub(r"(://[^:/]*):.*@", r"\1@", url)


def _parameters(url: str) -> dict[str, Any]:
    shown = without_password(url)
    try:
        given = conninfo_to_dict(url)
    except (psycopg.Error, UnicodeError) as error:
        # libpq quotes the part that it stumbled on, which may be the password.
        cause, _, quoted = " ".join(str(error).split()).partition(": ")
        if "query parameter" in cause and quoted.strip('"') in shown:
            cause += f": {quoted}"
        raise CannotOpen(f"{shown} is not a PostgreSQL URL: {cause}") from error
    # After an unescaped @ or /, libpq takes part of a password for the host or the port.
    host, port = str(given.get("host", "")), str(given.get("port", ""))
    if re.match(r"[^/].*@", host) or not re.fullmatch(r"[0-9, ]*", port):
        raise CannotOpen(
            f"{shown} is not a PostgreSQL URL: check its host and port. "
            "In a password, write @ as %40 and / as %2F."
        )
    return {"client_encoding": "utf8", **TIME_OUTS, **given}


def _schema(connection: Connection, where: str) -> str:
    [(schema,)] = connection.execute("SELECT current_schema()")
    if schema is None:
        raise CannotOpen(f"{where} has no schema on its search path to keep games in.")
    return str(schema)


def _prepare(connection: Connection, own_steps: OwnSteps, where: str) -> None:
    with connection.transaction():
        connection.execute("SELECT pg_advisory_xact_lock(%s)", [SETUP_LOCK])
        [(exists,)] = connection.execute(
            "SELECT count(*) FROM pg_tables WHERE schemaname = current_schema() AND tablename = %s",
            [FORMAT_TABLE],
        )
        found = 0
        if exists:
            row = connection.execute(f"SELECT version FROM {FORMAT_TABLE}").fetchone()
            if not row or not isinstance(row[0], int):
                raise CannotOpen(f"{where} is not a Boardbank store, and was left alone.")
            found = row[0]
        for statement in upgrade(found, own_steps, where):
            connection.execute(statement.encode())
