"""A store in a PostgreSQL database."""

import inspect
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import psycopg
from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent
from eventsourcing.postgres import ConnectionPool, PostgresAggregateRecorder, PostgresDatastore
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import dict_row, tuple_row
from psycopg_pool import PoolTimeout

from domain.refusals import Refusal
from ledger.errors import CannotOpen, Conflict, Unavailable
from ledger.storage.schema import EVENTS_TABLE, FORMAT_TABLE, upgrade
from ledger.storage.signals import Signals
from ledger.storage.store import Statement, Store

T = TypeVar("T")
Connection = psycopg.Connection[Any]

POOL_SIZE = 10
POOL_SECONDS = 2
SETUP_LOCK = 0x626F617264

# libpq waits for minutes by default. The URL's own values win over these.
TIME_OUTS = {
    "connect_timeout": "3",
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


def _configure(connection: Connection) -> None:
    connection.execute(
        "SELECT set_config('synchronous_commit', 'on', false)"
        " WHERE current_setting('synchronous_commit') = 'off'"
    )


class _Datastore(PostgresDatastore):
    """The library's pool takes five connection parameters, and ours takes them all."""

    def __init__(self, parameters: dict[str, Any], schema: str) -> None:
        super().__init__("", "", "", "", "", schema=schema, originator_id_type="text")
        self.pool = ConnectionPool(
            kwargs=parameters | {"autocommit": True, "row_factory": dict_row},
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
            with super().get_connection() as connection:
                yield connection
        except IntegrityError as error:
            raise Conflict(str(error)) from error
        except PersistenceError as error:
            if isinstance(error.__cause__, psycopg.errors.DiskFull):
                raise Unavailable.DISK_FULL() from error
            if not isinstance(error.__cause__, PoolTimeout):
                # After a restart or a failover the other connections are as dead as this one.
                self.pool.drain()
            raise Unavailable.STORE_AWAY() from error.__cause__


def _with_second_try(read: Callable[[], T]) -> T:
    """Only for reads: a write whose answer was lost may have been committed."""
    try:
        return read()
    except Refusal as refusal:
        if isinstance(refusal.__cause__, PoolTimeout):
            raise
    return read()


def _execute(cursor: psycopg.Cursor[Any], statement: Statement) -> psycopg.Cursor[Any]:
    sql, parameters = statement
    return cursor.execute(sql.replace("?", "%s").encode(), parameters)


class _Recorder(PostgresAggregateRecorder):
    """Without the library's ten retries, which could repeat a write and take a minute."""

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        also = kwargs["also"]
        block = self.datastore.transaction(commit=True) if also else self.datastore.cursor()
        with block as cursor:
            self._insert_stored_events(cursor, stored_events)
            for statement in also:
                _execute(cursor, statement)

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
                _prepare(connection, [*tables, *REFUSE_UPDATES], where)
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

    def write(self, *statements: Statement) -> list[int]:
        with self._datastore.transaction(commit=True) as cursor:
            return [_execute(cursor, statement).rowcount for statement in statements]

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


def _prepare(connection: Connection, events_table: Sequence[str], where: str) -> None:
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
        for statement in upgrade(found, events_table, where):
            connection.execute(statement.encode())
