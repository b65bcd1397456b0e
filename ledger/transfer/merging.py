"""Two stores' seats, locks and groups made into one: for each row, the newer change wins."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from domain.text import name_key
from ledger.storage.schema import CHANGES_TABLE, GAMES, GRANTS, MEMBERS, NAMES, UNTRACKED, Tracked
from ledger.storage.store import Query, Statement

Key = tuple[Tracked, str]
Values = tuple[Any, ...]

LISTING: Key = (GAMES, "")
_NOTE = f"""INSERT INTO {CHANGES_TABLE} VALUES (?, ?, ?, ?)
    ON CONFLICT (owner_id, table_name, item) DO UPDATE SET changed_at = excluded.changed_at"""


@dataclass
class Rows:
    """One game's or group's rows in one store, and when each was last written or deleted."""

    values: dict[Key, Values] = field(default_factory=dict)
    times: dict[Key, int] = field(default_factory=dict)
    untracked_changes: int = 0

    @classmethod
    def read(cls, query: Query, tables: Sequence[Tracked], owner_id: str) -> "Rows":
        rows, by_name = cls(), {tracked.table: tracked for tracked in tables}
        for tracked in tables:
            columns = ", ".join((tracked.item or "''", *tracked.values))
            sql = f"SELECT {columns} FROM {tracked.table} WHERE {tracked.owner} = ?"
            rows.values |= {(tracked, row[0]): row[1:] for row in query(sql, owner_id)}
        sql = f"SELECT table_name, item, changed_at FROM {CHANGES_TABLE} WHERE owner_id = ?"
        for table, item, changed_at in query(sql, owner_id):
            if table == UNTRACKED:
                rows.untracked_changes = changed_at
            elif table in by_name:
                rows.times[by_name[table], item] = changed_at
        return rows

    @property
    def keys(self) -> set[Key]:
        """Of the rows that are here, or once were."""
        return {*self.values, *self.times}

    @property
    def created_at(self) -> str:
        return str(self.values[LISTING][1]) if LISTING in self.values else ""

    @property
    def has_banker(self) -> bool:
        return any(tracked is GRANTS and row[0] for (tracked, _), row in self.values.items())

    def time_of(self, key: Key, other: "Rows") -> int:
        if key in self.times:
            return self.times[key]
        if self.created_at > other.created_at > "":
            # The game was imported anew here, which ended all that it had before.
            with suppress(ValueError):
                return int(datetime.fromisoformat(self.created_at).timestamp() * 1000)
        # Less than any time, and more on the side whose seats changed more often.
        return self.untracked_changes if key[0] in (GAMES, GRANTS) else 0

    def put(self, key: Key, values: Values | None, changed_at: int) -> None:
        self.times[key] = changed_at
        if values is None:
            self.values.pop(key, None)
        else:
            self.values[key] = values

    def differences(self, other: "Rows") -> set[Key]:
        keys = self.values.keys() | other.values.keys()
        return {key for key in keys if self.values.get(key) != other.values.get(key)}

    def has_news_for(self, other: "Rows") -> bool:
        is_later = any(time > other.time_of(key, self) for key, time in self.times.items())
        return is_later or bool(self.differences(other))


def merged(ours: Rows, theirs: Rows) -> Rows:
    """`ours` are the source's. Where neither is known to be newer, nothing of `theirs` goes."""
    both = Rows(untracked_changes=max(ours.untracked_changes, theirs.untracked_changes))
    for key in ours.keys | theirs.keys:
        our_time, their_time = ours.time_of(key, theirs), theirs.time_of(key, ours)
        our_row, their_row = ours.values.get(key), theirs.values.get(key)
        if our_time != their_time:
            row = our_row if our_time > their_time else their_row
        elif key[0] is MEMBERS and our_row and their_row:
            row = max(our_row, their_row)
        else:
            row = their_row or our_row
        both.put(key, row, max(our_time, their_time))
    _one_device_a_seat(both, known_to_both=ours.keys & theirs.keys)
    _one_step_a_name(both)
    return both


def _oldest_first(rows: Rows, tracked: Tracked) -> list[Key]:
    keys = [key for key in rows.values if key[0] is tracked]
    return sorted(keys, key=lambda key: (rows.times[key], rows.values[key][-1], key[1]))


def _one_device_a_seat(rows: Rows, known_to_both: set[Key]) -> None:
    """Of two who claim a seat, one whom both stores know was shut out to make room for the other.

    Otherwise it stays with whoever got it last.
    """
    taken, newest_first = set(), _oldest_first(rows, GRANTS)[::-1]
    for key in sorted(newest_first, key=lambda key: key in known_to_both):
        banker, player, seated_at, granted_at = rows.values[key]
        if player is not None and (player, seated_at) in taken:
            left = (banker, None, None, granted_at) if banker else None
            rows.put(key, left, rows.times[key] + 1)
        taken.add((player, seated_at))


def _one_step_a_name(rows: Rows) -> None:
    """Names that were merged in both stores may form a chain, or a ring that its oldest leaves."""
    for key in _oldest_first(rows, NAMES):
        into, seen = rows.values[key], {key}
        while (step := (NAMES, name_key(into[0]))) in rows.values and step not in seen:
            into = rows.values[step]
            seen.add(step)
        if len(seen) > 1:
            rows.put(key, None if step == key else into, rows.times[key] + 1)


def storing(rows: Rows, before: Rows, owner_id: str) -> Iterator[Statement]:
    """All but a game's own row. The times go last, over those that the triggers note."""
    changed = rows.differences(before) - {LISTING}
    for tracked, item in changed:
        place = _place(tracked, owner_id, item)
        condition = " AND ".join(f"{column} = ?" for column in place)
        yield f"DELETE FROM {tracked.table} WHERE {condition}", tuple(place.values())
    for tracked, item in changed & rows.values.keys():
        values = zip(tracked.values, rows.values[tracked, item], strict=True)
        row = _place(tracked, owner_id, item) | dict(values)
        columns, marks = ", ".join(row), ", ".join("?" * len(row))
        yield f"INSERT INTO {tracked.table} ({columns}) VALUES ({marks})", tuple(row.values())
    for key, time in rows.times.items():
        if key in changed or key == LISTING or time != before.times.get(key):
            yield _NOTE, (owner_id, key[0].table, key[1], time)
    if rows.untracked_changes:
        yield _NOTE, (owner_id, UNTRACKED, "", rows.untracked_changes)


def _place(tracked: Tracked, owner_id: str, item: str) -> dict[str, Any]:
    return {tracked.owner: owner_id} | ({tracked.item: item} if tracked.item else {})
