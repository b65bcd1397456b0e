"""Carrying games from one store into another, while both may be in use.

A game's rows are only ever added, an action at a time, so whatever is read of it is whole.
"""

from collections.abc import Sequence
from enum import Enum
from typing import Any

from eventsourcing.persistence import StoredEvent

from ledger.errors import Conflict, Unavailable
from ledger.ledger import CODE_ATTEMPTS
from ledger.seats import new_code
from ledger.storage.schema import EDITIONS_TABLE, GAME_TABLES, GROUP_TABLES
from ledger.storage.store import Statement, Store, erasing


class Carried(Enum):
    ADDED = "added"
    EXTENDED = "brought up to date"
    REPLACED = "replaced"
    KEPT = "already there"
    DIFFERS = "different there, and left alone"
    GONE = "deleted meanwhile"


def _inserting(table: str, row: Sequence[Any]) -> Statement:
    return f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row


def _rows_of(store: Store, tables: Sequence[str], key: str, value: str) -> list[Statement]:
    return [
        _inserting(table, row)
        for table in tables
        for row in store.query(f"SELECT * FROM {table} WHERE {key} = ?", value)
    ]


def _ids(store: Store, table: str, key: str) -> list[str]:
    return [found for (found,) in store.query(f"SELECT {key} FROM {table}")]


def carry_groups_and_editions(source: Store, target: Store) -> None:
    """One that the target has is newer, or the same."""
    for tables, key in ((GROUP_TABLES, "group_id"), ((EDITIONS_TABLE,), "edition_id")):
        there = set(_ids(target, tables[0], key))
        for missing in (each for each in _ids(source, tables[0], key) if each not in there):
            target.write(*_rows_of(source, tables, key, missing))


def _lines(rows: Sequence[StoredEvent]) -> list[tuple[int, str, bytes]]:
    return [(row.originator_version, row.topic, bytes(row.state)) for row in rows]


def carry_game(source: Store, target: Store, game_id: str, *, replace: bool = False) -> Carried:
    """Nothing in the target is lost, unless `replace` asks for the source's version regardless."""
    for attempt in range(CODE_ATTEMPTS):
        try:
            return _carry(source, target, game_id, replace=replace, with_new_code=attempt > 0)
        except Conflict:
            continue
    raise Unavailable.STORE_BUSY()


def _carry(
    source: Store, target: Store, game_id: str, *, replace: bool, with_new_code: bool
) -> Carried:
    rows, there = list(source.all_rows(game_id)), list(target.all_rows(game_id))
    beside = _rows_of(source, GAME_TABLES, "game_id", game_id)
    if not rows or not beside:
        return Carried.GONE
    if with_new_code:
        # Another game in the target has this one's join code.
        sql, (_, _, *rest) = beside[0]
        beside[0] = sql, (game_id, new_code(), *rest)
    shared = min(len(rows), len(there))
    agree = _lines(rows[:shared]) == _lines(there[:shared])
    if not there or (replace and not (agree and len(there) <= len(rows))):
        target.append_rows(rows, [*erasing(game_id), *beside])
        return Carried.REPLACED if there else Carried.ADDED
    if agree and len(rows) > shared:
        target.append_rows(rows[shared:], [])
        return Carried.EXTENDED
    return Carried.KEPT if agree else Carried.DIFFERS
