"""Keeping tournaments, in the store that keeps their games."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, cast

from eventsourcing.application import Application
from eventsourcing.domain import EventSourcingError
from eventsourcing.persistence import ApplicationRecorder, Mapper, StoredEvent
from eventsourcing.utils import Environment

from domain.tournaments.refusals import NotNow
from ledger.access.offices import Standing
from ledger.access.seats import new_code
from ledger.clock import now
from ledger.errors import Broken, Conflict, Missing, Unavailable
from ledger.storage.schema import (
    CHANGES_TABLE,
    TOURNAMENT_EVENTS,
    TOURNAMENT_TABLES,
    TOURNAMENTS_TABLE,
)
from ledger.storage.store import Statement, Store, newest_first
from ledger.tournaments.aggregate import Tournament
from ledger.tournaments.passes import admitting

ATTEMPTS = 20
KEPT_OPEN = 20
TOPICS = {each.TOPIC for each in vars(Tournament).values() if hasattr(each, "TOPIC")}

NEWEST = f"""SELECT originator_version, state FROM {TOURNAMENT_EVENTS} WHERE originator_id = ?
             ORDER BY originator_version DESC LIMIT 1"""
# Until its transaction ends, nobody else changes, replaces or deletes the tournament.
HOLD = f"UPDATE {TOURNAMENTS_TABLE} SET name = name WHERE tournament_id = ?"
_GAMES = """SELECT g.game_id FROM boardbank_tournament_games t
            JOIN boardbank_games g ON g.game_id = t.game_id WHERE t.tournament_id = ?"""

# What is stored in the same transaction as a tournament's events.
Also = Callable[[], None]


@dataclass(frozen=True)
class ListedTournament:
    id: str
    name: str
    created_at: str


def new_tournament_code() -> str:
    """One letter longer than a game's, so that one box takes either."""
    return new_code() + new_code()[0]


class _KnownTopics(Mapper[str]):
    """The library would import whatever module a stored topic names."""

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        if stored_event.topic not in TOPICS:
            position = stored_event.originator_version
            raise Broken.UNKNOWN_EVENT(position=position, name=stored_event.topic)
        found = super().to_domain_event(stored_event)
        if getattr(found, "originator_topic", Tournament.TOPIC) != Tournament.TOPIC:
            raise Broken.TOURNAMENT_DAMAGED()
        return found


class Tournaments(Application[str]):
    def __init__(self, store: Store) -> None:
        self._store = store
        self._shared = lru_cache(KEPT_OPEN)(self._replayed)
        super().__init__()

    def construct_env(self, name: str, env: Any = None) -> Environment:
        """No variable that was meant for another program may configure it."""
        return Environment(name, {})

    def construct_recorder(self) -> ApplicationRecorder:
        """An aggregate recorder will do, since nothing needs an order across tournaments."""
        return cast(ApplicationRecorder, self._store.tournament_recorder)

    def construct_mapper(self) -> Mapper[str]:
        return _KnownTopics(self.construct_transcoder())

    def add(self, opened: Tournament, organiser_token: str, also: Sequence[Statement] = ()) -> None:
        """One that is already here, under its id, is left as it is."""
        listing = f"INSERT INTO {TOURNAMENTS_TABLE} VALUES (?, ?, ?, ?, ?)"
        events = opened.collect_events()
        for _ in range(ATTEMPTS):
            row = opened.id, opened.name, new_tournament_code(), secrets.token_urlsafe(16), now()
            with suppress(Conflict), self._store.transaction():
                first = admitting(opened.id, organiser_token, Standing.ORGANISER)
                self._store.write((listing, row), first, *also)
                self.save(*events)
            if self.exists(opened.id):
                return
        raise Unavailable.STORE_BUSY()

    def exists(self, tournament_id: str) -> bool:
        sql = f"SELECT 1 FROM {TOURNAMENTS_TABLE} WHERE tournament_id = ?"
        return bool(self._store.query(sql, tournament_id))

    def get(self, tournament_id: str) -> Tournament:
        """As the store has it now. Other threads read the same one, so nobody may change it."""
        return self._shared(tournament_id, self._newest(tournament_id))

    def read(self, tournament_id: str) -> Tournament:
        """Trusting nothing that this process remembers."""
        return self._replayed(tournament_id, self._newest(tournament_id))

    def _newest(self, tournament_id: str) -> tuple[Any, ...]:
        for row in self._store.query(NEWEST, tournament_id):
            return row
        if self.exists(tournament_id):
            raise Broken.TOURNAMENT_DAMAGED()
        raise Missing.NO_SUCH_TOURNAMENT()

    def _replayed(self, tournament_id: str, newest: tuple[Any, ...]) -> Tournament:
        try:
            found: Tournament = self.repository.get(tournament_id, version=newest[0])
        except (EventSourcingError, AssertionError, LookupError, TypeError, ValueError) as error:
            raise Broken.TOURNAMENT_DAMAGED() from error
        return found

    def change(self, tournament_id: str, decide: Callable[[Tournament], Also | None]) -> None:
        """Store what `decide` does to it, all or nothing. On a conflict it decides again."""
        for _ in range(ATTEMPTS):
            newest = self._newest(tournament_id)
            tournament = self._replayed(tournament_id, newest)
            also = decide(tournament)
            if not tournament.pending_events:
                # A repeat must not be acknowledged before it is as durable as a new write.
                self._store.write((HOLD, (tournament_id,)))
                return
            with suppress(Conflict):
                with self._store.transaction() as query:
                    query(HOLD, tournament_id)
                    if query(NEWEST, tournament_id) != [newest]:
                        raise Conflict("the tournament moved on meanwhile")
                    self.save(tournament)
                    if also:
                        also()
                return
        raise Unavailable.STORE_BUSY()

    def erase(self, tournament_id: str, *, only_if_unbegun: bool = False) -> None:
        """Its games are left to the caller."""
        with self._store.transaction() as query:
            query(HOLD, tournament_id)
            if only_if_unbegun and query(_GAMES, tournament_id):
                raise NotNow.TOURNAMENT_BEGUN()
            query(f"DELETE FROM {TOURNAMENT_EVENTS} WHERE originator_id = ?", tournament_id)
            for table in TOURNAMENT_TABLES:
                query(f"DELETE FROM {table} WHERE tournament_id = ?", tournament_id)
            query(f"DELETE FROM {CHANGES_TABLE} WHERE owner_id = ?", tournament_id)

    def newest(self, limit: int, after: str | None = None) -> list[ListedTournament]:
        page, values = newest_first(TOURNAMENTS_TABLE, "tournament_id", "created_at", limit, after)
        sql = f"SELECT tournament_id, name, created_at FROM {TOURNAMENTS_TABLE} {page}"
        return [ListedTournament(*row) for row in self._store.query(sql, *values)]

    def name_of(self, tournament_id: str) -> str:
        """Even if its record is damaged."""
        sql = f"SELECT name FROM {TOURNAMENTS_TABLE} WHERE tournament_id = ?"
        for (name,) in self._store.query(sql, tournament_id):
            return str(name)
        raise Missing.NO_SUCH_TOURNAMENT()

    def all_ids(self) -> list[str]:
        sql = f"SELECT tournament_id FROM {TOURNAMENTS_TABLE} ORDER BY created_at"
        return [found for (found,) in self._store.query(sql)]

    def games_of(self, tournament_id: str) -> list[str]:
        """Those that still exist."""
        return [game_id for (game_id,) in self._store.query(_GAMES, tournament_id)]

    def of_game(self, game_id: str) -> str | None:
        sql = "SELECT tournament_id FROM boardbank_tournament_games WHERE game_id = ?"
        return next((found for (found,) in self._store.query(sql, game_id)), None)
