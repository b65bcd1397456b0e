"""Where what is derived from a game is kept, with the hash of the last event that it knows."""

from collections.abc import Sequence

from ledger.storage.schema import Derived
from ledger.storage.store import HEAD, Store

# By game. It is None if the game has moved on since, or if another version made it.
Texts = dict[str, str | None]


class KeptTexts:
    def __init__(self, store: Store, kind: Derived, made_by: int) -> None:
        self._store = store
        self._table, self._column = kind
        self._made_by = made_by

    def of_games(self, game_ids: Sequence[str]) -> Texts:
        if not game_ids:
            return {}
        marks = ", ".join("?" * len(game_ids))
        return self._read("boardbank_games", f"g.game_id IN ({marks})", *game_ids)

    def of_group(self, group_id: str) -> Texts:
        return self._read("boardbank_group_games", "g.group_id = ?", group_id)

    def _read(self, games: str, condition: str, *parameters: str) -> Texts:
        sql = f"""SELECT g.game_id,
                         CASE WHEN s.head = {HEAD} AND s.made_by = ? THEN s.{self._column} END
                  FROM {games} g LEFT JOIN {self._table} s ON s.game_id = g.game_id
                  WHERE {condition}"""
        return dict(self._store.query(sql, self._made_by, *parameters))

    def keep(self, game_id: str, text: str, position: int, head: str) -> None:
        sql = f"""INSERT INTO {self._table} SELECT game_id, ?, ?, ?, ? FROM boardbank_games
                  WHERE game_id = ? ON CONFLICT (game_id) DO UPDATE
                  SET events = excluded.events, made_by = excluded.made_by,
                      {self._column} = excluded.{self._column}, head = excluded.head"""
        self._store.write((sql, (position, self._made_by, text, head.encode(), game_id)))

    def forget_all(self) -> None:
        self._store.write((f"DELETE FROM {self._table}", ()))
