"""Families and clubs: which games are theirs, who may see them, and which names are one player."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from domain.lobby.seating import clean_name, new_name
from domain.refusals import Invalid
from domain.text import name_key
from ledger.access.seats import hash_of_token
from ledger.clock import now
from ledger.errors import Missing
from ledger.storage.store import Statement, Store, newest_first

_GROUPS = "SELECT g.group_id, g.name, g.link_token"
_ADMIT = """INSERT INTO boardbank_group_members VALUES (?, ?, ?)
            ON CONFLICT (group_id, token_hash) DO UPDATE SET organiser = 1
            WHERE excluded.organiser = 1"""
_NOTE_NAME = """INSERT INTO boardbank_group_names VALUES (?, ?, ?)
                ON CONFLICT (group_id, name_key) DO UPDATE SET same_as = excluded.same_as"""

KeyOf = Callable[[str], str]


class Group(NamedTuple):
    """`link_token` is what the group's link holds. It shows the standings, and admits new games."""

    id: str
    name: str
    link_token: str
    is_organiser: bool = False


@dataclass(frozen=True)
class ListedGroup:
    id: str
    name: str
    created_at: str
    games: int


def belonging(game_id: str, group: Group) -> Statement:
    sql = """INSERT INTO boardbank_group_games VALUES (?, ?)
             ON CONFLICT (game_id) DO UPDATE SET group_id = excluded.group_id"""
    return sql, (game_id, group.id)


def admitting(group_id: str, key: str, *, organiser: bool) -> Statement:
    return _ADMIT, (group_id, key, int(organiser))


class Groups:
    def __init__(self, store: Store) -> None:
        self._store = store

    def create(self, name: str, organiser_token: str, group_id: str | None = None) -> Group:
        group_id = group_id or secrets.token_hex(8)
        group = Group(group_id, new_name(name), secrets.token_urlsafe(16), True)
        self._store.write(
            ("INSERT INTO boardbank_groups VALUES (?, ?, ?, ?)", (*group[:3], now())),
            admitting(group.id, hash_of_token(organiser_token), organiser=True),
        )
        return group

    def admit(self, group_id: str, token: str, *, organiser: bool = False) -> None:
        """An organiser stays one."""
        self._store.write(admitting(group_id, hash_of_token(token), organiser=organiser))

    def of_token(self, token: str) -> list[Group]:
        """The groups that a token opens: as their link, a member's or an organiser's."""
        as_member = f"""{_GROUPS}, m.organiser FROM boardbank_groups g
            JOIN boardbank_group_members m ON m.group_id = g.group_id
            WHERE m.token_hash = ? ORDER BY g.created_at DESC LIMIT 100"""
        rows = self._store.query(as_member, hash_of_token(token))
        if not rows and token.isascii() and token.isprintable():
            rows = self._store.query(
                f"{_GROUPS}, 0 FROM boardbank_groups g WHERE link_token = ?", token
            )
        return [Group(id, name, link, bool(organiser)) for id, name, link, organiser in rows]

    def opened_by(self, token: str, group_id: str | None = None) -> Group:
        for group in self.of_token(token):
            if group_id in (None, group.id):
                return group
        raise Missing.NO_SUCH_GROUP()

    def get(self, group_id: str) -> Group:
        """For the host, who needs no token."""
        sql = f"{_GROUPS} FROM boardbank_groups g WHERE group_id = ?"
        for row in self._store.query(sql, group_id):
            return Group(*row)
        raise Missing.NO_SUCH_GROUP()

    def newest(self, limit: int, after: str | None = None) -> list[ListedGroup]:
        games = "SELECT count(*) FROM boardbank_group_games j WHERE j.group_id = g.group_id"
        page, values = newest_first("boardbank_groups", "group_id", "created_at", limit, after)
        sql = f"SELECT group_id, name, created_at, ({games}) FROM boardbank_groups g {page}"
        return [ListedGroup(*row) for row in self._store.query(sql, *values)]

    def newest_games(self, group: Group, limit: int) -> list[str]:
        sql = """SELECT g.game_id FROM boardbank_games g
            JOIN boardbank_group_games j ON j.game_id = g.game_id
            WHERE j.group_id = ? ORDER BY g.created_at DESC LIMIT ?"""
        return [game_id for (game_id,) in self._store.query(sql, group.id, limit)]

    def all_games(self, group: Group) -> list[str]:
        """Oldest first."""
        sql = """SELECT g.game_id FROM boardbank_games g
            JOIN boardbank_group_games j ON j.game_id = g.game_id
            WHERE j.group_id = ? ORDER BY g.created_at, g.game_id"""
        return [game_id for (game_id,) in self._store.query(sql, group.id)]

    def of_game(self, game_id: str) -> Group | None:
        sql = f"""{_GROUPS} FROM boardbank_groups g
            JOIN boardbank_group_games j ON j.group_id = g.group_id WHERE j.game_id = ?"""
        return next((Group(*row) for row in self._store.query(sql, game_id)), None)

    def add_game(self, group: Group, game_id: str) -> None:
        self._store.write(belonging(game_id, group))

    def drop_game(self, group: Group, game_id: str) -> None:
        sql = "DELETE FROM boardbank_group_games WHERE game_id = ? AND group_id = ?"
        self._store.write((sql, (game_id, group.id)))

    def _stored_names(self, group: Group) -> dict[str, str]:
        sql = "SELECT name_key, same_as FROM boardbank_group_names WHERE group_id = ?"
        return dict(self._store.query(sql, group.id))

    def merged_names(self, group: Group, key_of: KeyOf = name_key) -> dict[str, str]:
        """A name that leads to itself only says how it is spelt.

        An older key may hold invisible characters, so each is worked out again.
        """
        stored = self._stored_names(group).items()
        spellings = {key: into for key, into in stored if key == key_of(into)}
        pairs = ((key_of(key), into) for key, into in stored)
        return spellings | {key: into for key, into in pairs if key != key_of(into)}

    def spell(self, group: Group, name: str, spelling: str, key_of: KeyOf = name_key) -> None:
        """For the player of that name, and all the names that were merged into them."""
        key = key_of(self.merged_names(group, key_of).get(key_of(name), name))
        followers = [k for k, target in self._stored_names(group).items() if key_of(target) == key]
        keys = {key, key_of(spelling), *followers}
        self._store.write(*((_NOTE_NAME, (group.id, each, spelling)) for each in keys))

    def merge(self, group: Group, name: str, into: str | None, key_of: KeyOf = name_key) -> None:
        """With no `into`, the name stands for itself again."""
        merged = self.merged_names(group, key_of)
        key = name if name in merged else key_of(clean_name(name))
        forget = "DELETE FROM boardbank_group_names WHERE group_id = ? AND name_key = ?"
        stored = self._stored_names(group)
        if into is None:
            self._store.write(*((forget, (group.id, k)) for k in stored if key_of(k) == key))
            return
        into = merged.get(key_of(into), clean_name(into))
        if key_of(into) == key:
            raise Invalid.SAME_PLAYER()
        followers = [k for k, target in stored.items() if key in (key_of(k), key_of(target))]
        self._store.write(*((_NOTE_NAME, (group.id, each, into)) for each in (key, *followers)))
