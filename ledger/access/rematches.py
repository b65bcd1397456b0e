"""The same table again: a game has one rematch, in which every token keeps its place."""

from collections.abc import Iterator, Sequence

from domain.state.game import Game
from ledger.access.grants import Grant, Grants, is_spent
from ledger.access.seats import Seats, granting, listing, new_code
from ledger.mapper import Entry
from ledger.storage.schema import REMATCHES
from ledger.storage.store import Statement, Store

# The players of a new game are all seated by its first action.
CREATION = 1

_NEXT = f"""SELECT r.next_id FROM {REMATCHES.table} r
            JOIN boardbank_games g ON g.game_id = r.next_id WHERE r.game_id = ?"""
_NOTE = f"""INSERT INTO {REMATCHES.table} VALUES (?, ?)
            ON CONFLICT (game_id) DO UPDATE SET next_id = excluded.next_id"""
_SAME_GROUP = """INSERT INTO boardbank_group_games
                 SELECT ?, group_id FROM boardbank_group_games WHERE game_id = ?"""


class Rematches:
    def __init__(self, store: Store, seats: Seats) -> None:
        self._store = store
        self._seats = seats

    def of(self, game_id: str) -> str | None:
        """None again once the rematch has been deleted."""
        return next((next_id for (next_id,) in self._store.query(_NEXT, game_id)), None)

    def add(self, game_id: str, game: Game, entries: Sequence[Entry]) -> None:
        """Store these entries as the game's rematch, unless it has one by now."""
        next_id = entries[0].originator_id

        def change(grants: Grants) -> Iterator[Statement]:
            if self.of(game_id):
                return
            yield listing(next_id, new_code(), locked=self._seats.invitation_of(game_id).locked)
            for key, grant in grants.items():
                if not is_spent(key):
                    yield granting(next_id, key, _same_place(grant, game))
            yield _SAME_GROUP, (next_id, game_id)
            yield _NOTE, (game_id, next_id)

        self._seats.revise(game_id, change, entries)


def _same_place(grant: Grant, game: Game) -> Grant:
    if grant.seat_in(game):
        return grant._replace(seated_at=CREATION)
    return grant.without_seat() if grant.player else grant
