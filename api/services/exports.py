"""A group's games, or a whole store's, as tidy tables. It holds one game, and writes nothing."""

import logging
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from api.presentation.exports.tidy_files import csv_pieces, zip_pieces
from api.presentation.exports.tidy_rows import Tables, TidyGame, unreadable
from api.services.summaries import Summaries
from domain.refusals import Refusal
from ledger.access.groups import Group
from ledger.errors import Unavailable
from ledger.ledger import Ledger
from projections.standings import Roll, key_among, names_in_order

log = logging.getLogger("boardbank")


class Order(NamedTuple):
    """With no group it is the whole store, and with no table a ZIP of them all."""

    group_id: str | None
    table: str | None
    separator: str


class Export:
    def __init__(self, ledger: Ledger, order: Order) -> None:
        self._ledger = ledger
        self._order = order
        self._summaries = Summaries(ledger)
        self._rolls: dict[str, Roll] = {}

    def pieces(self, progress: Callable[[list[str]], Iterable[str]] = iter) -> Iterator[bytes]:
        """Of the games that are there now. `progress` goes through their ids."""
        _, table, separator = self._order
        game_ids = self._game_ids()
        games = filter(None, map(self._tables_of, progress(game_ids)))
        if table:
            return csv_pieces(games, table, separator)
        return zip_pieces(games, len(game_ids), separator)

    def _game_ids(self) -> list[str]:
        """Oldest first."""
        groups, group_id = self._ledger.groups, self._order.group_id
        if group_id is None:
            return self._ledger.all_games()
        return groups.all_games(groups.get(group_id))

    def _tables_of(self, game_id: str) -> Tables | None:
        """None if it has left the store or the group. A damaged game must not hide the others."""
        group = self._ledger.groups.of_game(game_id)
        if self._order.group_id not in (None, group and group.id):
            return None
        counted_as = self._roll_of(group) if group else str
        try:
            return TidyGame(game_id, self._ledger.read(game_id)).tables(group, counted_as)
        except Refusal as refusal:
            if isinstance(refusal.kind, Unavailable):
                raise
            if not self._ledger.exists(game_id):
                return None
            cause = refusal.code
        except (LookupError, ValueError, TypeError, ArithmeticError) as error:
            # Events are applied on trust, so a forged one may trip nothing before a tally.
            cause = repr(error)
        log.warning("Game %s is exported as unreadable: %s", game_id, cause)
        return unreadable(game_id, group)

    def _roll_of(self, group: Group) -> Roll:
        """It knows each name as the standings spell it."""
        if group.id not in self._rolls:
            game_ids = self._ledger.groups.all_games(group)
            key = key_among(self._summaries.already_kept(game_ids))
            roll = self._rolls[group.id] = Roll(self._ledger.groups.merged_names(group, key), key)
            for name in names_in_order(self._summaries.already_kept(game_ids)):
                roll(name)
        return self._rolls[group.id]
