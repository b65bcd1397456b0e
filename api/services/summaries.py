"""The kept summaries of games. Each knows its game's last hash, so a stale one is made again."""

from collections.abc import Sequence
from contextlib import suppress

import msgspec

from domain.refusals import Refusal
from ledger.errors import Broken, Missing
from ledger.ledger import Ledger
from ledger.storage.store import HEAD
from projections.summary import SUMMARY_VERSION, Summary, summarise

_KEPT = f"""SELECT g.game_id, CASE WHEN s.head = {HEAD} AND s.made_by = {SUMMARY_VERSION}
                               THEN s.summary END
            FROM {{}} g LEFT JOIN boardbank_summaries s ON s.game_id = g.game_id"""
_KEEP = """INSERT INTO boardbank_summaries SELECT game_id, ?, ?, ?, ? FROM boardbank_games
           WHERE game_id = ? ON CONFLICT (game_id) DO UPDATE
           SET events = excluded.events, made_by = excluded.made_by, summary = excluded.summary,
               head = excluded.head"""
_decode = msgspec.json.Decoder(Summary).decode


class Summaries:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        ledger.on_ending.append(self._keep_if_possible)

    def _keep_if_possible(self, game_id: str) -> None:
        """The ending is already stored, and the next reader makes up for a failure here."""
        with suppress(Refusal):
            self.remake(game_id)

    def of_games(self, game_ids: Sequence[str]) -> list[Summary]:
        if not game_ids:
            return []
        marks = ", ".join("?" * len(game_ids))
        found = self._read(
            f"{_KEPT.format('boardbank_games')} WHERE g.game_id IN ({marks})", *game_ids
        )
        return sorted(found, key=lambda summary: game_ids.index(summary.id))

    def of_group(self, group_id: str) -> list[Summary]:
        return self._read(f"{_KEPT.format('boardbank_group_games')} WHERE g.group_id = ?", group_id)

    def _read(self, sql: str, *parameters: str) -> list[Summary]:
        rows = self._ledger.store.query(sql, *parameters)
        return [_decode(kept) if kept else self.remake(game_id) for game_id, kept in rows]

    def remake(self, game_id: str) -> Summary:
        """One damaged game must not hide the others."""
        try:
            history = self._ledger.open(game_id).history
        except Refusal as refusal:
            if not isinstance(refusal.kind, Broken | Missing):
                raise
            return Summary(game_id)
        if history.timeline is None:
            return Summary(game_id)
        game = history.timeline.game
        summary = summarise(game_id, history.timeline, game)
        text, head = msgspec.json.encode(summary).decode(), history.heads[game.version].encode()
        kept = (history.ends[game.version], SUMMARY_VERSION, text, head)
        # A list can still be read from a store that is full or locked.
        with suppress(Refusal):
            self._ledger.store.write((_KEEP, (*kept, game_id)))
        return summary

    def forget_all(self) -> None:
        self._ledger.store.write(("DELETE FROM boardbank_summaries", ()))
