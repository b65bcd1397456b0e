"""What the ledger needs of a database."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, TypeVar, cast

from eventsourcing.persistence import AggregateRecorder, EventStore, StoredEvent

from ledger import chain
from ledger.errors import Conflict
from ledger.mapper import Entry, mapper
from ledger.storage.schema import (
    CHANGES_TABLE,
    DERIVED_TABLES,
    EVENTS_TABLE,
    FORMAT_TABLE,
    GAME_TABLES,
    PASSING_TABLES,
)

# SQL with `?` for its parameters, in the dialect that both databases share.
Statement = tuple[str, Sequence[Any]]
# Like `Store.query`, inside one transaction.
Query = Callable[..., list[tuple[Any, ...]]]
T = TypeVar("T")

PAGE = 5000
IDS_A_QUERY = 500
# How many events the game `g` has.
LENGTH = f"(SELECT max(originator_version) FROM {EVENTS_TABLE} WHERE originator_id = g.game_id)"
# The newest event of the game `g`.
NEWEST = f"""(SELECT state FROM {EVENTS_TABLE} WHERE originator_id = g.game_id
              ORDER BY originator_version DESC LIMIT 1)"""
# That event's hash, as bytes.
HEAD = f"""(SELECT substr(state, length(state) - 65, 64) FROM {EVENTS_TABLE}
            WHERE originator_id = g.game_id ORDER BY originator_version DESC LIMIT 1)"""
MARKS = f"SELECT game_id, {LENGTH}, seats_version FROM boardbank_games g"
SIGNS = f"""SELECT game_id, {LENGTH}, {HEAD}, seats_version,
            (SELECT sum(changed_at) FROM {CHANGES_TABLE} WHERE owner_id = g.game_id)
            FROM boardbank_games g"""
# Until its transaction ends, no append to this game and no change of its seats gets through.
HOLD = "UPDATE boardbank_games SET join_code = '-' || game_id WHERE game_id = ?"


class Signs(NamedTuple):
    """What a live stream watches of a game."""

    length: int
    head: str
    seats_version: int
    # It differs after any change of the grants, by whatever route.
    changes: int | None


def erasing(game_id: str) -> list[Statement]:
    """The game's own row is locked first, so that no append slips in behind the deletion."""
    events = f"DELETE FROM {EVENTS_TABLE} WHERE originator_id = ?"
    tables = (*DERIVED_TABLES, *PASSING_TABLES, *GAME_TABLES)
    others = (f"DELETE FROM {table} WHERE game_id = ?" for table in tables)
    changes = f"DELETE FROM {CHANGES_TABLE} WHERE owner_id = ?"
    return [(sql, (game_id,)) for sql in (HOLD, events, *others, changes)]


def newest_first(table: str, key: str, time: str, limit: int, after: str | None) -> Statement:
    """The end of a query for one page of a table, which continues after the row with that key."""
    order = f"ORDER BY {time} DESC, {key} DESC LIMIT ?"
    if after is None:
        return order, (limit,)
    older = f"({time}, {key}) < (SELECT {time}, {key} FROM {table} WHERE {key} = ?)"
    return f"WHERE {older} {order}", (after, limit)


class Store(ABC):
    """A write is all or nothing, and durable when it returns.

    Events go through eventsourcing's event store and its own aggregate recorders. Whatever a
    thread asks of the store inside `transaction` or `at_one_moment` is part of that transaction.

    It raises `Conflict` for a key that exists, and for an event that does not follow the one
    stored before it, by position and by hash. Any call may raise an `Unavailable` refusal.
    """

    # How often to look for what other processes wrote, beside anything that `listen` hears.
    poll_seconds = 0.2

    def __init__(self, recorder: AggregateRecorder, tournament_recorder: AggregateRecorder) -> None:
        self.tournament_recorder = tournament_recorder
        self._events = EventStore[str](mapper(), recorder)
        self._recorder = recorder

    def append(self, entries: Sequence[Entry], first: Sequence[Statement] = ()) -> None:
        """`first` is carried out in the same transaction."""
        with self.transaction(len(entries)) as query:
            for sql, parameters in first:
                query(sql, *parameters)
            self._events.put(cast(Any, entries))
            # Only now, when the new rows keep anybody from replacing the game.
            self._need_to_follow(entries[0])

    def _need_to_follow(self, entry: Entry) -> None:
        if position := entry.originator_version - 1:
            before = self.rows(entry.originator_id, position - 1, 1)
            if not chain.follows(chain.hash_of(before[0].state or b""), entry.line):
                raise Conflict("the event before this one is not the one that it follows")

    def entries(self, game_id: str, after: int = 0) -> Iterator[Entry]:
        return cast(Iterator[Entry], self._events.get(game_id, gt=after))

    def rows(self, game_id: str, after: int, limit: int) -> Sequence[StoredEvent]:
        """As they are stored, even if they are damaged."""
        return self._recorder.select_events(game_id, gt=after, limit=limit)

    def all_rows(self, game_id: str) -> list[StoredEvent]:
        return self.at_one_moment(lambda _: list(self.paged_rows(game_id)))

    def paged_rows(self, game_id: str) -> Iterator[StoredEvent]:
        """For use inside `at_one_moment`. Each page is quick enough not to pass for an outage."""
        after = 0
        while page := self.rows(game_id, after, PAGE):
            yield from page
            after = page[-1].originator_version

    def add_rows(self, rows: Sequence[StoredEvent]) -> None:
        """For a copy, inside its transaction. It carries even a damaged record as it is."""
        for start in range(0, len(rows), PAGE):
            self._recorder.insert_events(rows[start : start + PAGE])

    def marks(self, game_ids: Sequence[str]) -> dict[str, tuple[int, int]]:
        """For each game, how many events it has and how often its seats have changed."""
        return {game_id: (length, seats) for game_id, length, seats in self._of(MARKS, game_ids)}

    def signs(self, game_ids: Sequence[str]) -> dict[str, Signs]:
        return {
            game_id: Signs(length, head.decode(errors="replace"), *seats)
            for game_id, length, head, *seats in self._of(SIGNS, game_ids)
            if isinstance(head, bytes)
        }

    def _of(self, select: str, game_ids: Sequence[str]) -> Iterator[tuple[Any, ...]]:
        for start in range(0, len(game_ids), IDS_A_QUERY):
            ids = game_ids[start : start + IDS_A_QUERY]
            yield from self.query(f"{select} WHERE game_id IN ({', '.join('?' * len(ids))})", *ids)

    def ping(self) -> None:
        self.query(f"SELECT version FROM {FORMAT_TABLE}")

    def confirm(self, game_id: str) -> None:  # noqa: B027
        """Return once all that can be read of a game is as durable as a new write would be."""

    def announce(self, game_id: str) -> None:  # noqa: B027
        """Tell other processes that a game changed, if this database can."""

    def listen(self, changed: Callable[[str], None]) -> None:  # noqa: B027
        """Hear what other processes announce, on another thread, until the store is closed."""

    @abstractmethod
    def query(self, sql: str, *parameters: Any) -> list[tuple[Any, ...]]: ...

    @abstractmethod
    def at_one_moment(self, read: Callable[[Query], T]) -> T:
        """Every query of `read` sees the store as the first one did. It may be called twice."""

    @abstractmethod
    def transaction(self, rows: int = 0) -> AbstractContextManager[Query]:
        """For a write that depends on what it reads. `rows` is as for `write`."""

    @abstractmethod
    def write(self, *statements: Statement, rows: int = 0) -> list[int]:
        """Return how many rows each statement changed. `rows` is how many to allow time for."""

    @abstractmethod
    def close(self) -> None: ...
