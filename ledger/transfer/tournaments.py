"""Carrying a tournament from one store into another. Its games go as any others do."""

from functools import partial
from typing import Any, NamedTuple

from eventsourcing.persistence import StoredEvent

from ledger.storage.schema import BESIDE_A_TOURNAMENT, TOURNAMENT_EVENTS, TOURNAMENTS_TABLE
from ledger.storage.store import Query, Store
from ledger.tournaments.application import HOLD, new_tournament_code
from ledger.transfer.copying import Carried, Parts, again_on_conflict
from ledger.transfer.merging import Rows, merged, storing

_LISTING = f"SELECT * FROM {TOURNAMENTS_TABLE} WHERE tournament_id = ?"


class StoredTournament(NamedTuple):
    id: str
    listing: list[tuple[Any, ...]]
    events: list[StoredEvent]
    beside: Rows

    @classmethod
    def read(cls, store: Store, tournament_id: str, query: Query) -> "StoredTournament":
        return cls(
            tournament_id,
            query(_LISTING, tournament_id),
            list(store.tournament_recorder.select_events(tournament_id)),
            Rows.read(query, BESIDE_A_TOURNAMENT, tournament_id),
        )

    @classmethod
    def of(cls, store: Store, tournament_id: str) -> "StoredTournament":
        return store.at_one_moment(partial(cls.read, store, tournament_id))


def carry_tournament(
    ours: StoredTournament, target: Store, parts: Parts, *, replace: bool = False
) -> Carried:
    """No action in the target is lost, unless `replace` asks for the source's regardless."""
    if not ours.listing:
        return Carried.GONE
    return again_on_conflict(partial(_write, ours, target, parts, replace=replace))


def _write(ours: StoredTournament, target: Store, parts: Parts, *, replace: bool) -> Carried:
    tournament_id = ours.id
    with target.transaction(len(ours.events)) as query:
        query(HOLD, tournament_id)
        theirs = StoredTournament.read(target, tournament_id, query)
        lacking, carried = ours.events[len(theirs.events) :], Carried.KEPT
        if not theirs.listing:
            _list(query, *ours.listing[0])
            carried = Carried.ADDED
        elif replace and ours.events[: len(theirs.events)] != theirs.events:
            query(f"DELETE FROM {TOURNAMENT_EVENTS} WHERE originator_id = ?", tournament_id)
            lacking, carried = ours.events, Carried.REPLACED
        elif any(one != other for one, other in zip(ours.events, theirs.events, strict=False)):
            return Carried.DIFFERS
        if lacking:
            target.tournament_recorder.insert_events(lacking)
        both = merged(ours.beside, theirs.beside)
        for sql, parameters in storing(both, theirs.beside, tournament_id):
            query(sql, *parameters)
    if carried is not Carried.ADDED:
        parts.note(ours.beside, theirs.beside, both)
    return Carried.EXTENDED if carried is Carried.KEPT and (lacking or parts.brought) else carried


def _list(query: Query, tournament_id: str, name: str, code: str, *rest: str) -> None:
    if query(f"SELECT 1 FROM {TOURNAMENTS_TABLE} WHERE join_code = ?", code):
        code = new_tournament_code()
    sql = f"INSERT INTO {TOURNAMENTS_TABLE} VALUES (?, ?, ?, ?, ?)"
    query(sql, tournament_id, name, code, *rest)
