"""What a device has through a game beside its seat: its group, saved edition and tournament.

Devices are named here by the hashes of their tokens.
"""

from collections.abc import Iterator

from ledger.access.grants import spent
from ledger.access.groups import admitting
from ledger.editions import sharing
from ledger.storage.store import Statement, Store

_GROUP_OF_GAME = "SELECT group_id FROM boardbank_group_games WHERE game_id = ?"
_SAY_OVER_GROUP = """SELECT max(organiser) FROM boardbank_group_members
                     WHERE group_id = ? AND token_hash IN (?, ?)"""
_SAY_OVER_EDITION = """SELECT max(may_change) FROM (
        SELECT edition_id, token_hash, may_change FROM boardbank_edition_holders
        UNION ALL SELECT edition_id, token_hash, 1 FROM boardbank_editions
    ) AS holders WHERE edition_id = ? AND token_hash IN (?, ?)"""
_TOURNAMENT_OF_GAME = "SELECT tournament_id FROM boardbank_tournament_games WHERE game_id = ?"
_ADMIT_GUEST = """INSERT INTO boardbank_tournament_passes VALUES (?, ?, 0, NULL)
                  ON CONFLICT (tournament_id, token_hash) DO NOTHING"""
_MOVE_PHONE = """UPDATE boardbank_tournament_phones SET token_hash = ?
                 WHERE tournament_id = ? AND token_hash IN (?, ?)"""


def kept_for(link: str) -> str:
    """Where belongings wait for a link's user. No token has this key, so the link opens none."""
    return spent(link)


class Belongings:
    def __init__(self, store: Store, game_id: str, edition_id: str) -> None:
        self._store = store
        self._game_id = game_id
        self._edition_id = edition_id

    def passing(self, holder: str, heir: str, *, agreed_by: str) -> Iterator[Statement]:
        """An organiser's or a maker's say passes only if whoever agreed has it too.

        Otherwise any table's banker could take over a club, by way of its organiser's seat.
        """
        for (group_id,) in self._store.query(_GROUP_OF_GAME, self._game_id):
            say = self._passed(_SAY_OVER_GROUP, group_id, holder, agreed_by)
            if say is not None:
                yield admitting(group_id, heir, organiser=say)
        say = self._passed(_SAY_OVER_EDITION, self._edition_id, holder, agreed_by)
        if say is not None:
            yield sharing(self._edition_id, heir, may_change=say)
        # The player's later rounds follow their seat. A judge's or an organiser's say never does.
        for (tournament_id,) in self._store.query(_TOURNAMENT_OF_GAME, self._game_id):
            yield _ADMIT_GUEST, (tournament_id, heir)
            yield _MOVE_PHONE, (heir, tournament_id, holder, kept_for(holder))

    def pass_on(self, holder: str, heir: str, *, agreed_by: str) -> None:
        if statements := list(self.passing(holder, heir, agreed_by=agreed_by)):
            self._store.write(*statements)

    def _passed(self, sql: str, owner_id: str, holder: str, agreed_by: str) -> bool | None:
        """None if the holder had no part in it at all."""
        held, allowed = (
            self._store.query(sql, owner_id, key, kept_for(key))[0][0]
            for key in (holder, agreed_by)
        )
        return None if held is None else bool(held and allowed)
