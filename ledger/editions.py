"""The editions that people have saved. A game keeps a copy of its own, so these can change."""

import re
import secrets
from dataclasses import dataclass, replace

import msgspec

from domain.editions.builtin import BUILT_IN, built_in
from domain.editions.edition import Edition
from domain.plain import plain
from domain.refusals import NotYours
from ledger.access.seats import hash_of_token
from ledger.clock import now
from ledger.errors import Missing, Taken
from ledger.storage.store import Statement, Store, newest_first

MAX_EDITIONS = 100

_decode = msgspec.json.Decoder(Edition).decode
_SELECT = "SELECT edition FROM boardbank_editions"
_OF_TOKEN = """edition_id IN (
    SELECT edition_id FROM boardbank_editions WHERE token_hash = ? UNION
    SELECT edition_id FROM boardbank_edition_holders WHERE token_hash = ? AND may_change >= ?)"""


@dataclass(frozen=True)
class ListedEdition:
    id: str
    name: str
    saved_at: str


def sharing(edition_id: str, key: str, *, may_change: bool) -> Statement:
    """Put a saved edition on another device's list. Whoever may change it stays a maker."""
    sql = """INSERT INTO boardbank_edition_holders
             SELECT edition_id, ?, ? FROM boardbank_editions WHERE edition_id = ?
             ON CONFLICT (edition_id, token_hash) DO UPDATE SET may_change = 1
             WHERE excluded.may_change = 1"""
    return sql, (key, int(may_change), edition_id)


class Editions:
    """Whoever knows an edition's id can play on it. Only its makers change it."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def find(self, edition_id: str) -> Edition | None:
        if edition_id in BUILT_IN:
            return built_in(edition_id)
        if not re.fullmatch("[0-9a-f]{16}", edition_id):
            return None
        rows = self._store.query(f"{_SELECT} WHERE edition_id = ?", edition_id)
        return _decode(rows[0][0]) if rows else None

    def get(self, edition_id: str) -> Edition:
        if edition := self.find(edition_id):
            return edition
        raise Missing.NO_SUCH_EDITION()

    def saved_at(self, edition_id: str) -> str | None:
        sql = "SELECT saved_at FROM boardbank_editions WHERE edition_id = ?"
        return next((at for (at,) in self._store.query(sql, edition_id)), None)

    def made_by(self, token: str) -> list[Edition]:
        return self._held_by(token, to_change=True)

    def offered_to(self, token: str | None) -> list[Edition]:
        return [*map(built_in, BUILT_IN), *(self._held_by(token, to_change=False) if token else ())]

    def _held_by(self, token: str, *, to_change: bool) -> list[Edition]:
        sql, key = f"{_SELECT} WHERE {_OF_TOKEN} ORDER BY saved_at DESC", hash_of_token(token)
        return [_decode(text) for (text,) in self._store.query(sql, key, key, int(to_change))]

    def newest(self, limit: int, after: str | None = None) -> list[ListedEdition]:
        page, values = newest_first("boardbank_editions", "edition_id", "saved_at", limit, after)
        rows = self._store.query(
            f"SELECT edition_id, edition, saved_at FROM boardbank_editions {page}", *values
        )
        return [ListedEdition(id, _decode(text).name, saved_at) for id, text, saved_at in rows]

    def add_maker(self, edition_id: str, token: str) -> bool:
        """Beside those that it has. False if no saved edition has that id."""
        self._store.write(sharing(edition_id, hash_of_token(token), may_change=True))
        return self.saved_at(edition_id) is not None

    def add(self, edition: Edition, token: str, edition_id: str | None = None) -> Edition:
        owner = hash_of_token(token)
        count = "SELECT count(*) FROM boardbank_editions WHERE token_hash = ?"
        if self._store.query(count, owner)[0][0] >= MAX_EDITIONS:
            raise Taken.TOO_MANY_EDITIONS(limit=MAX_EDITIONS)
        saved = replace(edition, id=edition_id or secrets.token_hex(8))
        sql = "INSERT INTO boardbank_editions VALUES (?, ?, ?, ?)"
        self._store.write((sql, (saved.id, owner, now(), _encode(saved))))
        return saved

    def change(self, edition_id: str, edition: Edition, token: str) -> Edition:
        saved = replace(edition, id=self.get(edition_id).id)
        sql = "UPDATE boardbank_editions SET saved_at = ?, edition = ?"
        self._write_own(saved.id, token, (sql, (now(), _encode(saved))))
        return saved

    def delete(self, edition_id: str, token: str) -> None:
        holders = """DELETE FROM boardbank_edition_holders WHERE edition_id = ?
                     AND NOT EXISTS (SELECT 1 FROM boardbank_editions WHERE edition_id = ?)"""
        deleting = "DELETE FROM boardbank_editions", ()
        self._write_own(self.get(edition_id).id, token, deleting, (holders, (edition_id,) * 2))

    def _write_own(self, edition_id: str, token: str, write: Statement, *then: Statement) -> None:
        (sql, values), key = write, hash_of_token(token)
        own = f"{sql} WHERE edition_id = ? AND {_OF_TOKEN}", (*values, edition_id, key, key, 1)
        if self._store.write(own, *then)[0] == 0:
            # One that was deleted meanwhile is missing, and not somebody else's.
            self.get(edition_id)
            raise NotYours.NOT_YOUR_EDITION()


def _encode(edition: Edition) -> str:
    return msgspec.json.encode(plain(edition)).decode()
