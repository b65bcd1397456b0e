"""All the games of a store."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from domain.commands import BANKER
from domain.lobby.creation import Create, NewGame, create
from domain.play.action import Action
from domain.play.timeline import Timeline
from domain.state.game import Game
from ledger.access.groups import Group, Groups, belonging
from ledger.access.rematches import Rematches
from ledger.access.seasons import Seasons
from ledger.access.seats import Seats, new_code, new_token, opening_statements
from ledger.access.watch_links import WatchLinks
from ledger.clock import now
from ledger.editions import Editions
from ledger.errors import Conflict, Missing, Unavailable
from ledger.game_cache import GameCache
from ledger.mapper import Entry, encode_game, mapper
from ledger.open_game import OpenGame
from ledger.record import CheckedRecord, actions_in, check_rows, replay
from ledger.storage.store import Store, erasing, newest_first
from ledger.tournaments.application import Tournaments
from ledger.tournaments.passes import Passes

MAKE_ROOM_EVERY = 100
CODE_ATTEMPTS = 5


@dataclass(frozen=True)
class Opened:
    id: str
    banker_token: str
    join_code: str


def new_game_id() -> str:
    return secrets.token_hex(8)


class Ledger:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.seats = Seats(store, self._changed)
        self.rematches = Rematches(store, self.seats)
        self.watch_links = WatchLinks(store, self.seats, self.rematches)
        self.groups = Groups(store)
        self.seasons = Seasons(store)
        self.tournaments = Tournaments(store)
        self.passes = Passes(store)
        self.editions = Editions(store)
        self.on_change: list[Callable[[str], None]] = []
        self.on_ending: list[Callable[[str], None]] = []
        self._cache = GameCache(lambda game_id: OpenGame(game_id, store, self._acted))

    def create(
        self,
        new: NewGame,
        token: str | None = None,
        group: Group | None = None,
        game_id: str | None = None,
    ) -> Opened:
        return self.add_game(_opening_entries(game_id or new_game_id(), new), token, group)

    def rematch(self, game_id: str, game: Game, new: NewGame) -> str:
        """The id of the game's one rematch, whoever made it."""
        self.rematches.add(game_id, game, _opening_entries(new_game_id(), new))
        if next_id := self.rematches.of(game_id):
            return next_id
        raise Missing.NO_SUCH_GAME()

    def add_game(
        self,
        entries: Sequence[Entry],
        token: str | None = None,
        group: Group | None = None,
        code: str | None = None,
    ) -> Opened:
        """Store a game that is new here, with its join code and its banker, all at once."""
        game_id, token = entries[0].originator_id, token or new_token()
        code = code or new_code()
        for _ in range(CODE_ATTEMPTS):
            statements = opening_statements(game_id, token, code)
            if group:
                statements.append(belonging(game_id, group))
            try:
                self.store.append(entries, first=statements)
            except Conflict:
                if self.exists(game_id):
                    raise
                code = new_code()
            else:
                return Opened(game_id, token, code)
        raise Unavailable.STORE_BUSY()

    def exists(self, game_id: str) -> bool:
        return bool(self.store.query("SELECT 1 FROM boardbank_games WHERE game_id = ?", game_id))

    def open(self, game_id: str, newest: bytes | None = None) -> OpenGame:
        """The game as the store has it now, whichever process wrote it."""
        open_game = self._cache.use(game_id)
        before = open_game.length
        try:
            open_game.catch_up(newest)
        finally:
            if not open_game.length:
                self._cache.forget(game_id)
            elif not before or open_game.length // 1000 != before // 1000:
                self._cache.make_room()
        if not open_game.length:
            raise Missing.NO_SUCH_GAME()
        open_game.keep_time()
        return open_game

    def already_open(self, game_id: str) -> OpenGame | None:
        """It may be behind the store."""
        return self._cache.peek(game_id)

    @property
    def games_open(self) -> int:
        return len(self._cache)

    def delete(self, game_id: str) -> None:
        if not self.exists(game_id):
            raise Missing.NO_SUCH_GAME()
        length, _ = self.store.marks([game_id]).get(game_id, (0, 0))
        self.store.write(*erasing(game_id), rows=length or 0)
        self.note_deleted(game_id)

    def note_deleted(self, game_id: str) -> None:
        self._cache.forget(game_id)
        self._changed(game_id)

    def delete_tournament(self, tournament_id: str) -> None:
        """With its games. Those go first, so that one that was cut short can be deleted again."""
        self.tournaments.name_of(tournament_id)
        for game_id in self.tournaments.games_of(tournament_id):
            self.delete(game_id)
        self.tournaments.erase(tournament_id)

    def _acted(self, game_id: str, game: Game) -> None:
        self._changed(game_id)
        if game.version % MAKE_ROOM_EVERY == 0:
            self._cache.make_room()
        if game.status == "ended":
            for listener in self.on_ending:
                listener(game_id)

    def _changed(self, game_id: str) -> None:
        self.store.announce(game_id)
        for listener in self.on_change:
            listener(game_id)

    def check(self, game_id: str) -> CheckedRecord:
        """Read the game afresh from the store, trusting nothing that this process remembers."""
        return check_rows(list(self.store.all_rows(game_id)), game_id)

    def read(self, game_id: str) -> Timeline:
        """The game at one moment. Unlike `open`, it keeps nothing and calls no time."""
        entries = map(mapper().to_domain_event, self.store.all_rows(game_id))
        if actions := [action for action, _ in actions_in(entries)]:
            return replay(None, actions)
        raise Missing.NO_SUCH_GAME()

    def all_games(self) -> list[str]:
        rows = self.store.query("SELECT game_id FROM boardbank_games ORDER BY created_at, game_id")
        return [game_id for (game_id,) in rows]

    def newest_games(self, limit: int, after: str | None = None) -> list[str]:
        """Game ids, newest first, continuing after the game named."""
        page, values = newest_first("boardbank_games", "game_id", "created_at", limit, after)
        rows = self.store.query(f"SELECT game_id FROM boardbank_games {page}", *values)
        return [game_id for (game_id,) in rows]


def _opening_entries(game_id: str, new: NewGame) -> Sequence[Entry]:
    return encode_game(game_id, [Action(1, Create(), BANKER, now(), None, create(new))])
