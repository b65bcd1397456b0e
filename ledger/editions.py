"""The editions that people have saved. A game keeps a copy of its own, so these can change."""

import re
import secrets
from dataclasses import replace

import msgspec

from domain.editions.builtin import BUILT_IN, built_in
from domain.editions.edition import Edition
from domain.plain import plain
from domain.refusals import NotYours
from ledger.access.seats import hash_of_token
from ledger.clock import now
from ledger.errors import Missing, Taken
from ledger.storage.store import Store

MAX_EDITIONS = 100

_decode = msgspec.json.Decoder(Edition).decode
_SELECT = "SELECT edition FROM boardbank_editions"
_OWN = "WHERE edition_id = ? AND token_hash = ?"


class Editions:
    """Whoever knows an edition's id can play on it. Only its maker lists or changes it."""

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

    def made_by(self, token: str) -> list[Edition]:
        sql = f"{_SELECT} WHERE token_hash = ? ORDER BY saved_at DESC"
        return [_decode(text) for (text,) in self._store.query(sql, hash_of_token(token))]

    def offered_to(self, token: str | None) -> list[Edition]:
        return [*map(built_in, BUILT_IN), *(self.made_by(token) if token else ())]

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
        sql = f"UPDATE boardbank_editions SET saved_at = ?, edition = ? {_OWN}"
        self._write_own(sql, now(), _encode(saved), saved.id, hash_of_token(token))
        return saved

    def delete(self, edition_id: str, token: str) -> None:
        sql = f"DELETE FROM boardbank_editions {_OWN}"
        self._write_own(sql, self.get(edition_id).id, hash_of_token(token))

    def _write_own(self, sql: str, *parameters: str) -> None:
        if self._store.write((sql, parameters)) == [0]:
            raise NotYours.NOT_YOUR_EDITION()


def _encode(edition: Edition) -> str:
    return msgspec.json.encode(plain(edition)).decode()
