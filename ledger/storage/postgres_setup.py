"""Making a PostgreSQL database ready for games, or saying why it cannot hold them."""

from collections.abc import Iterator, Sequence
from typing import Any

import psycopg
from eventsourcing.postgres import PostgresRecorder

from ledger.errors import CannotOpen
from ledger.storage import schema
from ledger.storage.outages import log
from ledger.storage.postgres_hosts import cause_of
from ledger.storage.schema import EVENTS_TABLE, FORMAT_TABLE, upgrade

Connection = psycopg.Connection[Any]

SETUP_LOCK = 0x626F617264
# SQL_ASCII keeps whatever bytes it is given.
WHOLE_ENCODINGS = ("UTF8", "SQL_ASCII")
# What playing takes. A host may withhold the rest, which only deleting and restoring need.
RIGHTS = {
    EVENTS_TABLE: ("SELECT", "INSERT"),
    "boardbank_games": ("SELECT", "INSERT", "UPDATE"),
    "boardbank_grants": ("SELECT", "INSERT", "UPDATE", "DELETE"),
    "boardbank_groups": ("SELECT", "INSERT"),
    "boardbank_group_games": ("SELECT", "INSERT", "UPDATE", "DELETE"),
    "boardbank_group_members": ("SELECT", "INSERT", "UPDATE"),
    "boardbank_group_names": ("SELECT", "INSERT", "UPDATE", "DELETE"),
    schema.EDITIONS_TABLE: ("SELECT", "INSERT", "UPDATE", "DELETE"),
    schema.HOLDERS_TABLE: ("SELECT", "INSERT", "UPDATE", "DELETE"),
    schema.REMATCHES.table: ("SELECT", "INSERT", "UPDATE"),
    schema.REQUESTS_TABLE: ("SELECT", "INSERT", "UPDATE", "DELETE"),
    schema.OPEN_SEATS_TABLE: ("SELECT", "INSERT", "UPDATE", "DELETE"),
    schema.SUMMARIES.table: ("SELECT", "INSERT", "UPDATE"),
    schema.ANALYSES.table: ("SELECT", "INSERT", "UPDATE"),
    schema.CHANGES_TABLE: ("SELECT", "INSERT", "UPDATE"),
    schema.TOURNAMENT_EVENTS: ("SELECT", "INSERT"),
    schema.TOURNAMENTS_TABLE: ("SELECT", "INSERT", "UPDATE"),
    **{each.table: ("SELECT", "INSERT", "UPDATE", "DELETE") for each in schema.TRACKED_SINCE_7},
}

REFUSE_UPDATES = (
    """CREATE FUNCTION boardbank_refuse_update() RETURNS trigger LANGUAGE plpgsql
       AS $$ BEGIN RAISE EXCEPTION 'Boardbank events are never changed'; END $$""",
    f"""CREATE TRIGGER boardbank_events_never_change BEFORE UPDATE ON {EVENTS_TABLE}
        FOR EACH ROW EXECUTE FUNCTION boardbank_refuse_update()""",
)
REFUSE_TOURNAMENT_UPDATES = f"""CREATE TRIGGER boardbank_tournament_events_never_change
    BEFORE UPDATE ON {schema.TOURNAMENT_EVENTS}
    FOR EACH ROW EXECUTE FUNCTION boardbank_refuse_update()"""


# An append that races with its game's deletion must not leave events behind.
REFUSE_ORPHANS = f"""ALTER TABLE {EVENTS_TABLE}
    ADD FOREIGN KEY (originator_id) REFERENCES boardbank_games"""

REFUSE_GAPS = (
    f"""CREATE FUNCTION boardbank_refuse_gap() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        IF {schema.LEAVES_A_GAP} THEN
            RAISE integrity_constraint_violation
            USING MESSAGE = 'The event before this one is missing';
        END IF;
        RETURN NEW;
    END $$""",
    f"""CREATE TRIGGER boardbank_events_leave_no_gap BEFORE INSERT ON {EVENTS_TABLE}
        FOR EACH ROW EXECUTE FUNCTION boardbank_refuse_gap()""",
)
MILLISECONDS = "(extract(epoch FROM clock_timestamp()) * 1000)::bigint"


def _noting_changes(tables: Sequence[schema.Tracked]) -> Iterator[str]:
    for tracked in tables:
        name = f"{tracked.table}_note"
        old, new = (schema.values_of(tracked, row) for row in ("OLD", "NEW"))
        key = tracked.item or tracked.owner
        yield f"""CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            IF OLD.{key} IS DISTINCT FROM NEW.{key} AND TG_OP <> 'INSERT' THEN
                {schema.noting_change(tracked, "OLD", MILLISECONDS, "greatest")};
            END IF;
            IF (OLD.{key} <> NEW.{key} OR {old} IS DISTINCT FROM {new}) AND TG_OP <> 'DELETE' THEN
                {schema.noting_change(tracked, "NEW", MILLISECONDS, "greatest")};
            END IF;
            RETURN NULL;
        END $$"""
        yield f"""CREATE TRIGGER {name} AFTER INSERT OR UPDATE OR DELETE ON {tracked.table}
            FOR EACH ROW EXECUTE FUNCTION {name}()"""


def schema_of(connection: Connection, where: str) -> str:
    [(name,)] = connection.execute("SELECT current_schema()")
    if name is None:
        raise CannotOpen(
            f"{where} has no schema on its search path to keep games in, "
            "or this user has no permission to use it."
        )
    return str(name)


def prepare(connection: Connection, recorders: Sequence[PostgresRecorder], where: str) -> None:
    """`recorders` are the games' and the tournaments'."""
    event_tables, tournament_tables = (
        [each.as_string() for each in recorder.sql_create_statements] for recorder in recorders
    )
    own_steps = {
        1: [*event_tables, *REFUSE_UPDATES],
        3: [REFUSE_ORPHANS],
        4: [*REFUSE_GAPS, *_noting_changes(schema.TRACKED_SINCE_4)],
        5: [*_noting_changes(schema.TRACKED_SINCE_5)],
        7: [
            # Both recorders would make the same type for a row.
            *(each for each in tournament_tables if each not in event_tables),
            REFUSE_TOURNAMENT_UPDATES,
            *_noting_changes(schema.TRACKED_SINCE_7),
        ],
    }
    with connection.transaction():
        connection.execute("SELECT pg_advisory_xact_lock(%s)", [SETUP_LOCK])
        found = _format(connection, where)
        if not found and (fault := _encoding_fault(connection, where)):
            raise CannotOpen(fault)
        try:
            for statement in upgrade(found, own_steps, where):
                connection.execute(statement.encode())
        except psycopg.errors.InsufficientPrivilege as error:
            raise CannotOpen(
                f"{where} cannot be used: {cause_of(error)}. Making or upgrading its tables "
                "takes a user who owns them and may create in their schema."
            ) from error


def _format(connection: Connection, where: str) -> int:
    [(exists,)] = connection.execute(
        "SELECT count(*) FROM pg_tables WHERE schemaname = current_schema() AND tablename = %s",
        [FORMAT_TABLE],
    )
    if not exists:
        return 0
    row = connection.execute(f"SELECT version FROM {FORMAT_TABLE}").fetchone()
    if not row or not isinstance(row[0], int):
        raise CannotOpen(f"{where} is not a Boardbank store, and was left alone.")
    return row[0]


def need_fit_for_play(connection: Connection, where: str) -> None:
    [(read_only,)] = connection.execute("SHOW transaction_read_only")
    if read_only == "on":
        raise CannotOpen(
            f"{where} is read-only. Name the primary, or every host with "
            "target_session_attrs=read-write."
        )
    needed = [(table, right) for table, rights in RIGHTS.items() for right in rights]
    lacking = connection.execute(
        """SELECT string_agg(privilege, ', ') || ' on ' || name
           FROM unnest(%s::text[], %s::text[]) AS needed (name, privilege)
           WHERE NOT has_table_privilege(to_regclass(name), privilege)
           GROUP BY name ORDER BY name""",
        [list(column) for column in zip(*needed, strict=True)],
    ).fetchall()
    if lacking:
        rights = "; ".join(each for (each,) in lacking)
        raise CannotOpen(f"{where} gives this user no permission for: {rights}. Grant it.")
    # A store that already has games must still open.
    if fault := _encoding_fault(connection, where):
        log.warning("%s Then bring the games over with boardbank copy.", fault)


def _encoding_fault(connection: Connection, where: str) -> str | None:
    [(encoding,)] = connection.execute("SHOW server_encoding")
    if encoding in WHOLE_ENCODINGS:
        return None
    return (
        f"{where} has the encoding {encoding}, which cannot hold every name. "
        "Create one with ENCODING 'UTF8'."
    )
