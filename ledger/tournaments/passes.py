"""Who may see a tournament, judge it or organise it, and which phone is which player's."""

from typing import NamedTuple

from domain.commands import Actor
from ledger.access.offices import Standing, official
from ledger.access.seats import bare_code, hash_of_token
from ledger.errors import Missing, Taken
from ledger.storage.store import Statement, Store

MAX_PASSES = 5000
LISTED = 20

_ADMIT = """INSERT INTO boardbank_tournament_passes VALUES (?, ?, ?, ?)
    ON CONFLICT (tournament_id, token_hash) DO UPDATE
    SET standing = excluded.standing, name = excluded.name
    WHERE excluded.standing >= boardbank_tournament_passes.standing"""
_PASS = """SELECT t.join_code, t.link_token, p.standing, p.name, (
        SELECT min(player) FROM boardbank_tournament_phones f
        WHERE f.tournament_id = t.tournament_id AND f.token_hash = p.token_hash)
    FROM boardbank_tournaments t LEFT JOIN boardbank_tournament_passes p
    ON p.tournament_id = t.tournament_id AND p.token_hash = ? WHERE t.tournament_id = ?"""
_PHONES = "FROM boardbank_tournament_phones WHERE tournament_id = ?"


class Pass(NamedTuple):
    """What one token is at one tournament. `name` is a judge's, and `player` a phone's."""

    tournament_id: str
    join_code: str
    link_token: str
    standing: Standing = Standing.GUEST
    name: str | None = None
    player: int | None = None

    @property
    def official(self) -> Actor | None:
        return official(self.standing, self.name)

    @property
    def is_organiser(self) -> bool:
        return self.standing is Standing.ORGANISER


def admitting(
    tournament_id: str, token: str, standing: Standing, name: str | None = None
) -> Statement:
    """Nobody loses their standing by it."""
    return _ADMIT, (tournament_id, hash_of_token(token), int(standing), name)


class Passes:
    def __init__(self, store: Store) -> None:
        self._store = store

    def of(self, tournament_id: str, token: str, *, is_host: bool = False) -> Pass:
        """A stranger is not told whether the tournament exists."""
        rows = self._store.query(_PASS, hash_of_token(token), tournament_id)
        for code, link, standing, name, player in rows:
            if standing is not None:
                number = None if player is None else int(player)
                return Pass(tournament_id, code, link, Standing(standing), name, number)
            if is_host or hash_of_token(token) == hash_of_token(link):
                return Pass(tournament_id, code, link)
        raise Missing.NO_SUCH_TOURNAMENT()

    def admits(self, tournament_id: str, token: str) -> bool:
        sql = "SELECT 1 FROM boardbank_tournament_passes WHERE tournament_id = ? AND token_hash = ?"
        return bool(self._store.query(sql, tournament_id, hash_of_token(token)))

    def tournament_with(self, typed_code: str) -> str:
        sql = "SELECT tournament_id FROM boardbank_tournaments WHERE join_code = ?"
        for (found,) in self._store.query(sql, bare_code(typed_code)):
            return str(found)
        raise Missing.NO_SUCH_CODE()

    def tournaments_of(self, token: str) -> list[tuple[str, str, str]]:
        """The id, the name and the time of making of the newest."""
        sql = """SELECT t.tournament_id, t.name, t.created_at FROM boardbank_tournaments t
            JOIN boardbank_tournament_passes p ON p.tournament_id = t.tournament_id
            WHERE p.token_hash = ? ORDER BY t.created_at DESC LIMIT ?"""
        return self._store.query(sql, hash_of_token(token), LISTED)

    def admit(
        self, tournament_id: str, token: str, standing: Standing, name: str | None = None
    ) -> None:
        """The limit never keeps out an organiser."""
        others = """SELECT count(*) FROM boardbank_tournament_passes
                    WHERE tournament_id = ? AND token_hash <> ? AND standing = ?"""
        [(count,)] = self._store.query(others, tournament_id, hash_of_token(token), int(standing))
        if count >= MAX_PASSES and standing is not Standing.ORGANISER:
            raise Taken.TOO_MANY_GUESTS(limit=MAX_PASSES)
        self._store.write(admitting(tournament_id, token, standing, name))

    def judges(self, tournament_id: str) -> list[str]:
        sql = """SELECT DISTINCT name FROM boardbank_tournament_passes
                 WHERE tournament_id = ? AND standing = ? ORDER BY name"""
        return [name for (name,) in self._store.query(sql, tournament_id, int(Standing.JUDGE))]

    def dismiss(self, tournament_id: str, name: str) -> None:
        """Their link and their devices go on as any guest's."""
        sql = """UPDATE boardbank_tournament_passes SET standing = ?, name = NULL
                 WHERE tournament_id = ? AND standing = ? AND name = ?"""
        self._store.write((sql, (int(Standing.GUEST), tournament_id, int(Standing.JUDGE), name)))

    def phones(self, tournament_id: str) -> dict[int, str]:
        """By player, the hash of their token."""
        rows = self._store.query(f"SELECT player, token_hash {_PHONES}", tournament_id)
        return {int(player): key for player, key in rows}

    def claim(self, tournament_id: str, player: int, token: str) -> bool:
        """Whether that player is now this token's. The first to ask gets them."""
        sql = """INSERT INTO boardbank_tournament_phones VALUES (?, ?, ?)
                 ON CONFLICT (tournament_id, player) DO NOTHING"""
        self._store.write((sql, (tournament_id, str(player), hash_of_token(token))))
        return self.phones(tournament_id).get(player) == hash_of_token(token)

    def release(self, tournament_id: str, player: int, key: str) -> None:
        sql = f"DELETE {_PHONES} AND player = ? AND token_hash = ?"
        self._store.write((sql, (tournament_id, str(player), key)))
