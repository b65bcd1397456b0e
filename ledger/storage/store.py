"""What the ledger needs of a database."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any

from eventsourcing.persistence import AggregateRecorder, EventStore, StoredEvent

from ledger.codec import Entry, LineMapper, decode
from ledger.storage.schema import EVENTS_TABLE, GAME_TABLES, SUMMARIES_TABLE

# SQL with `?` for its parameters, in the dialect that both databases share.
Statement = tuple[str, Sequence[Any]]

PAGE = 5000
IDS_A_QUERY = 500
ROWS_A_STATEMENT = 40
# How many events the game `g` has.
LENGTH = f"(SELECT max(originator_version) FROM {EVENTS_TABLE} WHERE originator_id = g.game_id)"
# The newest event of the game `g`.
NEWEST = f"""(SELECT state FROM {EVENTS_TABLE} WHERE originator_id = g.game_id
              ORDER BY originator_version DESC LIMIT 1)"""
ENTRIES = f"""SELECT originator_version, topic, state FROM {EVENTS_TABLE}
              WHERE originator_id = ? AND originator_version > ? ORDER BY originator_version"""
MARKS = f"SELECT game_id, {LENGTH}, seats_version FROM boardbank_games g"


def inserting(rows: Sequence[StoredEvent]) -> Statement:
    """An action as one statement, which is whole by itself and costs one call to the database."""
    values = [(r.originator_id, r.originator_version, r.topic, r.state) for r in rows]
    columns = "originator_id, originator_version, topic, state"
    marks = ", ".join(["(?, ?, ?, ?)"] * len(rows))
    return f"INSERT INTO {EVENTS_TABLE} ({columns}) VALUES {marks}", list(chain(*values))


def erasing(game_id: str) -> list[Statement]:
    """The game's own row is locked first, so that no append slips in behind the deletion."""
    lock = "UPDATE boardbank_games SET join_code = '-' || game_id WHERE game_id = ?"
    events = f"DELETE FROM {EVENTS_TABLE} WHERE originator_id = ?"
    others = (f"DELETE FROM {table} WHERE game_id = ?" for table in (SUMMARIES_TABLE, *GAME_TABLES))
    return [(sql, (game_id,)) for sql in (lock, events, *others)]


class Store(ABC):
    """A write is all or nothing, and durable when it returns.

    It raises `Conflict` for a key that exists, and any call may raise an `Unavailable` refusal.
    """

    # How often to look for what other processes wrote, beside anything that `listen` hears.
    poll_seconds = 0.2

    def __init__(self, recorder: AggregateRecorder) -> None:
        self._events = EventStore[str](LineMapper(), recorder)

    def append(self, entries: Sequence[Entry], first: Sequence[Statement] = ()) -> None:
        """`first` is carried out in the same transaction."""
        self._events.put(entries, first=first)

    def append_rows(self, rows: Sequence[StoredEvent], first: Sequence[Statement]) -> None:
        self._events.recorder.insert_events(rows, first=first)

    def entries(self, game_id: str, after: int = 0) -> Iterator[Entry]:
        """Read directly, since the recorder's wrapping of each row is slow for a whole game."""
        for position, topic, line in self.query(ENTRIES, game_id, after):
            yield Entry(game_id, position, decode(topic, line, position), line)

    def rows(self, game_id: str, after: int, limit: int) -> Sequence[StoredEvent]:
        return self._events.recorder.select_events(game_id, gt=after, limit=limit)

    def all_rows(self, game_id: str) -> Iterator[StoredEvent]:
        after = 0
        while page := self.rows(game_id, after, PAGE):
            yield from page
            after = page[-1].originator_version

    def marks(self, game_ids: Sequence[str]) -> dict[str, tuple[int, int]]:
        """For each game, two numbers that change whenever its events or its seats do."""
        marks: dict[str, tuple[int, int]] = {}
        for start in range(0, len(game_ids), IDS_A_QUERY):
            ids = game_ids[start : start + IDS_A_QUERY]
            rows = self.query(f"{MARKS} WHERE game_id IN ({', '.join('?' * len(ids))})", *ids)
            marks |= {game_id: (length, seats) for game_id, length, seats in rows}
        return marks

    def confirm(self, game_id: str) -> None:  # noqa: B027
        """Return once all that can be read of a game is as durable as a new write would be."""

    def announce(self, game_id: str) -> None:  # noqa: B027
        """Tell other processes that a game changed, if this database can."""

    def listen(self, changed: Callable[[str], None]) -> None:  # noqa: B027
        """Hear what other processes announce, on another thread, until the store is closed."""

    @abstractmethod
    def query(self, sql: str, *parameters: Any) -> list[tuple[Any, ...]]: ...

    @abstractmethod
    def write(self, *statements: Statement, rows: int = 0) -> list[int]:
        """Return how many rows each statement changed. `rows` is how many to allow time for."""

    @abstractmethod
    def close(self) -> None: ...
