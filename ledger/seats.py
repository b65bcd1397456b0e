"""Who may read a game and act in it. None of this is in the chain or in an export.

A grant ties a token to one game. A browser has one token for all its games.
"""

import hashlib
import re
import secrets
from collections.abc import Callable
from typing import NamedTuple

from domain.commands import Actor
from domain.state.game import Game
from domain.state.pieces import Player
from ledger.errors import Conflict, Missing, Taken
from ledger.storage.store import NEWEST, Statement, Store
from ledger.world import now

# No vowels, so that no code is a word, and nothing that looks like something else.
CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"
CODE_LENGTH = 6
MAX_WATCHERS = 1000

_GRANT = "INSERT INTO boardbank_grants VALUES (?, ?, ?, ?, ?, ?)"
_OF_TOKEN = "WHERE game_id = ? AND token_hash = ?"
_GRANT_AND_NEWEST = (
    f"SELECT banker, player, seated_at, {NEWEST} FROM boardbank_grants g {_OF_TOKEN}"
)
_OF_SEAT = "WHERE game_id = ? AND player = ? AND seated_at = ?"


class Grant(NamedTuple):
    banker: bool
    player: str | None = None
    seated_at: int | None = None

    def seat_in(self, game: Game) -> Player | None:
        """None once that player has left the lobby, even if another has since taken the name."""
        player = game.players.get(self.player or "")
        return player if player and player.seated_at == self.seated_at else None

    def actor_in(self, game: Game) -> Actor | None:
        """None for somebody who only watches."""
        seat = self.seat_in(game)
        if self.banker:
            return Actor("banker", seat.name if seat else None)
        return Actor("seat", seat.name) if seat else None


WATCHER = Grant(banker=False)


class Door(NamedTuple):
    game_id: str
    join_code: str
    locked: bool


def new_token() -> str:
    return secrets.token_urlsafe(32)


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def hash_of_token(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _granting(game_id: str, token: str, grant: Grant) -> Statement:
    return _GRANT, (
        game_id,
        hash_of_token(token),
        int(grant.banker),
        grant.player,
        grant.seated_at,
        now(),
    )


def _revoking(game_id: str, token: str) -> Statement:
    return f"DELETE FROM boardbank_grants {_OF_TOKEN}", (game_id, hash_of_token(token))


def opening_statements(game_id: str, banker_token: str) -> tuple[str, list[Statement]]:
    """A new join code, and what to store beside a new game."""
    code = new_code()
    listing = "INSERT INTO boardbank_games (game_id, join_code, created_at) VALUES (?, ?, ?)"
    return code, [(listing, (game_id, code, now())), _granting(game_id, banker_token, Grant(True))]


class Seats:
    def __init__(self, store: Store, changed: Callable[[str], None]) -> None:
        self._store = store
        self._changed = changed

    def _change(self, game_id: str, *statements: Statement) -> list[int]:
        # Counting first locks the game's row, so that changes to its seats take turns.
        count = "UPDATE boardbank_games SET seats_version = seats_version + 1 WHERE game_id = ?"
        changed_rows = self._store.write((count, (game_id,)), *statements)
        self._changed(game_id)
        return changed_rows[1:]

    def grant(self, game_id: str, token: str) -> Grant | None:
        return self.grant_and_newest(game_id, token)[0]

    def grant_and_newest(self, game_id: str, token: str) -> tuple[Grant | None, bytes | None]:
        """With the game's last line, which mostly saves a request its second query."""
        for banker, player, seated_at, newest in self._store.query(
            _GRANT_AND_NEWEST, game_id, hash_of_token(token)
        ):
            return Grant(bool(banker), player, seated_at), newest
        return None, None

    def _grants(self, where: str, *parameters: object) -> list[Grant]:
        sql = f"SELECT banker, player, seated_at FROM boardbank_grants {where}"
        rows = self._store.query(sql, *parameters)
        return [Grant(bool(banker), player, seated_at) for banker, player, seated_at in rows]

    def taken(self, game_id: str, game: Game) -> dict[str, Grant]:
        """The players who have a device."""
        grants = self._grants("WHERE game_id = ? AND player IS NOT NULL", game_id)
        return {seat.name: grant for grant in grants if (seat := grant.seat_in(game))}

    def games_of(self, token: str, limit: int) -> list[str]:
        sql = """SELECT game_id FROM boardbank_grants WHERE token_hash = ?
                 ORDER BY granted_at DESC LIMIT ?"""
        return [game_id for (game_id,) in self._store.query(sql, hash_of_token(token), limit)]

    def door_of(self, game_id: str) -> Door:
        doors = self._doors("game_id", game_id)
        if not doors:
            raise Missing.NO_SUCH_GAME()
        return doors[0]

    def door_for(self, typed_code: str) -> Door:
        doors = self._doors("join_code", re.sub(r"[^A-Z0-9]", "", typed_code.upper()))
        if not doors:
            raise Missing.NO_SUCH_CODE()
        return doors[0]

    def _doors(self, column: str, value: str) -> list[Door]:
        sql = f"SELECT game_id, join_code, joining_locked FROM boardbank_games WHERE {column} = ?"
        rows = self._store.query(sql, value)
        return [Door(game_id, code, bool(locked)) for game_id, code, locked in rows]

    def lock(self, game_id: str, *, locked: bool) -> None:
        sql = "UPDATE boardbank_games SET joining_locked = ? WHERE game_id = ?"
        self._change(game_id, (sql, (int(locked), game_id)))

    def watch(self, game_id: str, token: str) -> None:
        if self.grant(game_id, token):
            return
        sql = "SELECT count(*) FROM boardbank_grants WHERE game_id = ? AND player IS NULL"
        if self._store.query(f"{sql} AND banker = 0", game_id)[0][0] >= MAX_WATCHERS:
            raise Taken.TOO_MANY_WATCHERS(limit=MAX_WATCHERS)
        sql, parameters = _granting(game_id, token, WATCHER)
        self._store.write((f"{sql} ON CONFLICT DO NOTHING", parameters))

    def sit(self, game_id: str, token: str, player: Player) -> None:
        """Give a token a free seat in place of any that it had. A banker stays the banker."""
        before = self.grant(game_id, token) or WATCHER
        seat = Grant(before.banker, player.name, player.seated_at)
        try:
            self._change(game_id, _revoking(game_id, token), _granting(game_id, token, seat))
        except Conflict as conflict:
            raise Taken.SEAT_TAKEN(player=player.name) from conflict

    def move(self, game_id: str, player: Player) -> str:
        """A new token for a seat. The old one loses the seat, and keeps the bank if it had it."""
        token, seat = new_token(), (game_id, player.name, player.seated_at)
        unseat = "UPDATE boardbank_grants SET player = NULL, seated_at = NULL"
        try:
            self._change(
                game_id,
                (f"DELETE FROM boardbank_grants {_OF_SEAT} AND banker = 0", seat),
                (f"{unseat} {_OF_SEAT}", seat),
                _granting(game_id, token, Grant(False, player.name, player.seated_at)),
            )
        except Conflict as conflict:
            raise Taken.SEAT_TAKEN(player=player.name) from conflict
        return token

    def hand_bank_to(self, game_id: str, player: Player) -> None:
        seat = (game_id, player.name, player.seated_at)
        has_device = f"EXISTS (SELECT 1 FROM boardbank_grants {_OF_SEAT})"
        resign = f"UPDATE boardbank_grants SET banker = 0 WHERE game_id = ? AND {has_device}"
        _, appointed = self._change(
            game_id,
            (resign, (game_id, *seat)),
            (f"UPDATE boardbank_grants SET banker = 1 {_OF_SEAT}", seat),
        )
        if not appointed:
            raise Taken.SEAT_HAS_NO_DEVICE(player=player.name)

    def add_banker(self, game_id: str, token: str) -> None:
        """Make a token a banker beside any others. It keeps its seat."""
        sql, parameters = _granting(game_id, token, Grant(True))
        upsert = f"{sql} ON CONFLICT (game_id, token_hash) DO UPDATE SET banker = 1"
        self._change(game_id, (upsert, parameters))

    def redeem(self, game_id: str, link_token: str, token: str) -> None:
        """Pass what a link grants to a browser's own token. The link then stops working."""
        offered, before = self.grant(game_id, link_token), self.grant(game_id, token) or WATCHER
        if offered is None:
            raise Missing.LINK_USED()
        seat = offered if offered.player else before
        merged = seat._replace(banker=offered.banker or before.banker)
        try:
            self._change(
                game_id,
                _revoking(game_id, link_token),
                _revoking(game_id, token),
                _granting(game_id, token, merged),
            )
        except Conflict as conflict:
            raise Missing.LINK_USED() from conflict
