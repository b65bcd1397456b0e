"""Who may read a game and act in it. None of this is in the chain or in an export.

A grant ties a token to one game. A browser has one token for all its games.
"""

import hashlib
import re
import secrets
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from domain.state.game import Game
from domain.state.pieces import Player
from ledger.access.grants import INVITED, SHUT_OUT, WATCHER, Grant, Grants, spent
from ledger.clock import now
from ledger.errors import Conflict, Missing, Taken, Unavailable
from ledger.mapper import Entry
from ledger.storage.store import NEWEST, Statement, Store

# No vowels, so that no code is a word, and nothing that looks like something else.
CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"
CODE_LENGTH = 6
MAX_WATCHERS = 1000
ATTEMPTS = 100
# The `banker` of a banker who is leaving, and the `granted_at` of a link that nobody has used.
LEAVING = 2
NOT_YET = ""

_GRANT = "INSERT INTO boardbank_grants VALUES (?, ?, ?, ?, ?, ?)"
_COLUMNS = "banker, player, seated_at, granted_at"
_OF_TOKEN = "WHERE game_id = ? AND token_hash = ?"
_AT_A_TOURNAMENT = "EXISTS (SELECT 1 FROM boardbank_tournament_games WHERE game_id = g.game_id)"
_LOOK_UP = f"SELECT {_COLUMNS}, {NEWEST}, {_AT_A_TOURNAMENT} FROM boardbank_grants g {_OF_TOKEN}"
_WATCHERS = """SELECT count(*) FROM boardbank_grants
               WHERE game_id = ? AND player IS NULL AND banker = 0 AND length(token_hash) = 64"""
# It clashes with the game's own row, and so undoes the write, unless the version is that one.
_EXPECT_VERSION = """INSERT INTO boardbank_games (game_id, join_code, created_at)
                     SELECT game_id, join_code, created_at FROM boardbank_games
                     WHERE game_id = ? AND seats_version <> ?"""


# It alters the grants that it is given, and may have more to store with them.
Change = Callable[[Grants], Iterable[Statement] | None]


class Invitation(NamedTuple):
    game_id: str
    join_code: str
    locked: bool


class LookedUp(NamedTuple):
    """The game's `newest` line comes along, which mostly saves a request its second query."""

    grant: Grant | None = None
    newest: bytes | None = None
    is_at_a_tournament: bool = False


def new_token() -> str:
    return secrets.token_urlsafe(32)


def code_from(secret: str) -> str:
    number, base = int(hash_of_token(secret), 16), len(CODE_LETTERS)
    return "".join(CODE_LETTERS[number // base**place % base] for place in range(CODE_LENGTH))


def new_code() -> str:
    return code_from(new_token())


def bare_code(typed: str) -> str:
    return re.sub(r"[^A-Z0-9]", "", typed.upper())


def hash_of_token(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def mark_of(key: str | None) -> str:
    """For a form to say which device or link it was shown, if any."""
    return hash_of_token(key or "")[:12]


def granting(game_id: str, key: str, grant: Grant) -> Statement:
    banker = LEAVING if grant.is_leaving else int(grant.banker)
    granted_at = NOT_YET if grant.is_link else now()
    return _GRANT, (game_id, key, banker, grant.player, grant.seated_at, granted_at)


def _revoking(game_id: str, key: str) -> Statement:
    return f"DELETE FROM boardbank_grants {_OF_TOKEN}", (game_id, key)


def _read_grant(banker: int, player: str | None, seated_at: int | None, granted_at: str) -> Grant:
    return Grant(bool(banker), player, seated_at, granted_at == NOT_YET, banker == LEAVING)


def listing(game_id: str, code: str, *, locked: bool = False) -> Statement:
    sql = """INSERT INTO boardbank_games (game_id, join_code, created_at, joining_locked)
             VALUES (?, ?, ?, ?)"""
    return sql, (game_id, code, now(), int(locked))


def opening_statements(game_id: str, banker_token: str, code: str) -> list[Statement]:
    """What to store beside a new game."""
    return [listing(game_id, code), granting(game_id, hash_of_token(banker_token), Grant(True))]


class Seats:
    def __init__(self, store: Store, changed: Callable[[str], None]) -> None:
        self._store = store
        self._changed = changed

    def _change(self, game_id: str, *statements: Statement, entries: Sequence[Entry] = ()) -> None:
        # Counting first locks the game's row, so that changes to its seats take turns.
        count = "UPDATE boardbank_games SET seats_version = seats_version + 1 WHERE game_id = ?"
        statements = ((count, (game_id,)), *statements)
        if entries:
            self._store.append(entries, first=statements)
        else:
            self._store.write(*statements)
        self._changed(game_id)

    def revise(self, game_id: str, change: Change, entries: Sequence[Entry] = ()) -> None:
        """Store what `change` makes of the grants, beginning again if another change came first.

        The `entries` of another game are stored with it, unless it changes nothing.
        """
        for _ in range(ATTEMPTS):
            version, before = self._version(game_id), self.grants(game_id)
            after = Grants(before)
            more = list(change(after) or ())
            if after == before and not more:
                return None
            gone = [key for key in before if before[key] != after.get(key)]
            come = [key for key in after if after[key] != before.get(key)]
            with suppress(Conflict):
                return self._change(
                    game_id,
                    (_EXPECT_VERSION, (game_id, version + 1)),
                    *(_revoking(game_id, key) for key in gone),
                    *(granting(game_id, key, after[key]) for key in come),
                    *more,
                    entries=entries,
                )
        raise Unavailable.STORE_BUSY()

    def _version(self, game_id: str) -> int:
        sql = "SELECT seats_version FROM boardbank_games WHERE game_id = ?"
        for (version,) in self._store.query(sql, game_id):
            return int(version)
        raise Missing.NO_SUCH_GAME()

    def grants(self, game_id: str, which: str = "") -> Grants:
        sql = f"SELECT token_hash, {_COLUMNS} FROM boardbank_grants WHERE game_id = ? {which}"
        rows = self._store.query(f"{sql} ORDER BY granted_at", game_id)
        return Grants({key: _read_grant(*row) for key, *row in rows})

    def grant(self, game_id: str, token: str) -> Grant | None:
        return self.look_up(game_id, token).grant

    def look_up(self, game_id: str, token: str) -> LookedUp:
        for *row, newest, at_one in self._store.query(_LOOK_UP, game_id, hash_of_token(token)):
            return LookedUp(_read_grant(*row), newest, bool(at_one))
        return LookedUp()

    def seated(self, game_id: str) -> Grants:
        return self.grants(game_id, "AND player IS NOT NULL")

    def held(self, game_id: str, game: Game) -> dict[str, Grant]:
        """The players whose seat is not free: a device has it, or a link waits for one."""
        grants = self.seated(game_id).values()
        return {seat.name: grant for grant in grants if (seat := grant.seat_in(game))}

    def taken(self, game_id: str, game: Game) -> dict[str, Grant]:
        """The players who have a device."""
        return {name: each for name, each in self.held(game_id, game).items() if not each.is_link}

    def holder_mark(self, game_id: str, player: Player) -> str:
        """It changes whenever the seat goes to another device or link."""
        return mark_of(self.grants(game_id).holder_of(player))

    def games_of(self, token: str, limit: int) -> list[str]:
        sql = """SELECT game_id FROM boardbank_grants WHERE token_hash = ?
                 ORDER BY granted_at DESC LIMIT ?"""
        return [game_id for (game_id,) in self._store.query(sql, hash_of_token(token), limit)]

    def invitation_of(self, game_id: str) -> Invitation:
        invitations = self._invitations("game_id", game_id)
        if not invitations:
            raise Missing.NO_SUCH_GAME()
        return invitations[0]

    def invitation_for(self, typed_code: str) -> Invitation:
        invitations = self._invitations("join_code", bare_code(typed_code))
        if not invitations:
            raise Missing.NO_SUCH_CODE()
        return invitations[0]

    def codes_of(self, game_ids: Sequence[str]) -> dict[str, str]:
        invitations = (
            invitation
            for game_id in game_ids
            for invitation in self._invitations("game_id", game_id)
        )
        return {invitation.game_id: invitation.join_code for invitation in invitations}

    def _invitations(self, column: str, value: str) -> list[Invitation]:
        sql = f"SELECT game_id, join_code, joining_locked FROM boardbank_games WHERE {column} = ?"
        rows = self._store.query(sql, value)
        return [Invitation(game_id, code, bool(locked)) for game_id, code, locked in rows]

    def lock(self, game_id: str, *, locked: bool) -> None:
        sql = "UPDATE boardbank_games SET joining_locked = ? WHERE game_id = ?"
        self._change(game_id, (sql, (int(locked), game_id)))

    def watch(self, game_id: str, token: str, *, has_code: bool) -> None:
        key, before = hash_of_token(token), self.grant(game_id, token)
        if before and (before != WATCHER or not has_code):
            return
        if not before and self._store.query(_WATCHERS, game_id)[0][0] >= MAX_WATCHERS:
            raise Taken.TOO_MANY_WATCHERS(limit=MAX_WATCHERS)
        sql, row = granting(game_id, key, Grant(False, None, INVITED if has_code else None))
        upsert = f"""{sql} ON CONFLICT (game_id, token_hash) DO UPDATE
                     SET seated_at = coalesce(boardbank_grants.seated_at, excluded.seated_at)"""
        self._change(game_id, (upsert, row))

    def sit(
        self, game_id: str, token: str, player: Player, leftovers: Grants | None = None
    ) -> None:
        """Give a token a free seat in place of any that it had. A banker stays the banker.

        The `leftovers` are older than the player, and so give way.
        """
        leftover = leftovers.holder_of(player) if leftovers else None
        self.revise(game_id, lambda grants: grants.sit(hash_of_token(token), player, leftover))

    def stand_up(self, game_id: str, token: str, player: Player) -> None:
        """Free a seat, if this token has it. The token still watches, or keeps the bank."""
        self.revise(game_id, lambda grants: grants.stand_up(hash_of_token(token), player))

    def move(
        self, game_id: str, player: Player, link: str, *, asker: str = "", with_bank: bool = False
    ) -> None:
        """Put a seat on a link, once. The device that had it is shut out, unless it is a banker.

        `with_bank` takes the bank from it too: at once, or if it is the `asker`, when the link
        is used.
        """
        keys = hash_of_token(link), hash_of_token(asker)
        self.revise(game_id, lambda grants: grants.move(player, *keys, with_bank=with_bank))

    def hand_bank_to(self, game_id: str, player: Player) -> None:
        self.revise(game_id, lambda grants: grants.hand_bank_to(player))

    def add_banker(self, game_id: str, token: str) -> None:
        """Make a token a banker beside any others. It keeps its seat."""
        self.revise(game_id, lambda grants: grants.add_banker(hash_of_token(token)))

    def offer_bank(self, game_id: str, link: str) -> None:
        """Make a link for another banker, once."""
        self.revise(game_id, lambda grants: grants.offer_bank(hash_of_token(link)))

    def was_made(self, game_id: str, link: str) -> bool:
        return self.grants(game_id).knows(hash_of_token(link))

    def was_used_by(self, game_id: str, link: str, token: str) -> bool:
        grants, key = self.grants(game_id), hash_of_token(token)
        return key in grants and spent(hash_of_token(link), key) in grants

    def user_of(self, game_id: str, link: str) -> Grant | None:
        return self.grants(game_id).user_of(hash_of_token(link))

    def was_shut_out(self, game_id: str, token: str) -> bool:
        sql = f"SELECT 1 FROM boardbank_grants {_OF_TOKEN}"
        return bool(self._store.query(sql, game_id, spent(hash_of_token(token), SHUT_OUT)))

    def take_up(self, game_id: str, link: str) -> None:
        """A program uses a link's token as its own."""
        self.revise(game_id, lambda grants: grants.take_up(hash_of_token(link)))

    def redeem(self, game_id: str, link: str, token: str) -> None:
        """Pass what a link grants to a browser's own token. The link then stops working."""
        keys = hash_of_token(link), hash_of_token(token)
        self.revise(game_id, lambda grants: grants.redeem(*keys))
