"""The kept summaries of games. Each knows its game's last hash, so a stale one is made again."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import msgspec

from domain.refusals import Refusal
from ledger.errors import Broken, Missing
from ledger.kept_texts import KeptTexts, Texts
from ledger.ledger import Ledger
from ledger.storage.schema import SUMMARIES
from ledger.storage.store import IDS_A_QUERY
from projections.summary import SUMMARY_VERSION, Summary, summarise

_decode = msgspec.json.Decoder(Summary).decode


class Summaries:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._kept = KeptTexts(ledger.store, SUMMARIES, SUMMARY_VERSION)
        ledger.on_ending.append(self._keep_if_possible)

    def _keep_if_possible(self, game_id: str) -> None:
        """The ending is already stored, and the next reader makes up for a failure here."""
        with suppress(Refusal):
            self.remake(game_id)

    def of_games(self, game_ids: Sequence[str]) -> list[Summary]:
        found = self._read(self._kept.of_games(game_ids))
        return sorted(found, key=lambda summary: game_ids.index(summary.id))

    def of_group(self, group_id: str) -> list[Summary]:
        return self._read(self._kept.of_group(group_id))

    def already_kept(self, game_ids: Sequence[str]) -> Iterator[Summary]:
        """A page at a time, and with no game opened."""
        for start in range(0, len(game_ids), IDS_A_QUERY):
            texts = self._kept.of_games(game_ids[start : start + IDS_A_QUERY])
            yield from (_decode(text) for text in texts.values() if text)

    def _read(self, texts: Texts) -> list[Summary]:
        return [_decode(text) if text else self.remake(game_id) for game_id, text in texts.items()]

    def remake(self, game_id: str) -> Summary:
        """One damaged game must not hide the others."""
        try:
            known = self._ledger.open(game_id).known
        except Refusal as refusal:
            if not isinstance(refusal.kind, Broken | Missing):
                raise
            return Summary(game_id)
        if known.timeline is None:
            return Summary(game_id)
        game = known.timeline.game
        summary = summarise(game_id, known.timeline, game)
        text = msgspec.json.encode(summary).decode()
        # A list can still be read from a store that is full or locked.
        with suppress(Refusal):
            self._kept.keep(game_id, text, known.ends[game.version], known.heads[game.version])
        return summary

    def forget_all(self) -> None:
        self._kept.forget_all()
