"""A game's link that only watches, which any of its bankers can show again or withdraw.

It stands among the grants, so that rematches, copies and live streams treat it as one. Its key is
no token's hash, so it can never be given a seat or passed on to a device.
"""

import re
import secrets

from ledger.access.grants import WATCHER, Grants
from ledger.access.rematches import Rematches
from ledger.access.seats import Seats
from ledger.storage.store import Store

PREFIX = "watch-"
SECRET = re.compile(f"^{PREFIX}[0-9a-f]{{32}}$")

_HOLDERS = "SELECT game_id FROM boardbank_grants WHERE token_hash = ? ORDER BY granted_at DESC"


class WatchLinks:
    def __init__(self, store: Store, seats: Seats, rematches: Rematches) -> None:
        self._store = store
        self._seats = seats
        self._rematches = rematches

    def of(self, game_id: str) -> str | None:
        return next(iter(_among(self._seats.grants(game_id))), None)

    def make(self, game_id: str) -> str:
        """A game that has one keeps it."""
        secret = PREFIX + secrets.token_hex(16)

        def change(grants: Grants) -> None:
            nonlocal secret
            secret = next(iter(_among(grants)), secret)
            grants[secret] = WATCHER

        self._seats.revise(game_id, change)
        return secret

    def withdraw(self, game_id: str) -> None:
        """From the games before and after it too, where a rematch has carried it."""
        for secret in _among(self._seats.grants(game_id)):
            while holders := self.games_of(secret):
                self._withdraw_from(holders[0], secret)

    def _withdraw_from(self, game_id: str, secret: str) -> None:
        def change(grants: Grants) -> None:
            grants.pop(secret, None)

        self._seats.revise(game_id, change)

    def games_of(self, secret: str) -> list[str]:
        rows = self._store.query(_HOLDERS, secret) if SECRET.fullmatch(secret) else []
        return [game_id for (game_id,) in rows]

    def latest_game_of(self, secret: str) -> str | None:
        holders = self.games_of(secret)
        return next((each for each in holders if self._rematches.of(each) not in holders), None)


def _among(grants: Grants) -> list[str]:
    return [key for key in grants if key.startswith(PREFIX)]
