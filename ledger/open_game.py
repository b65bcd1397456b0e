"""One game, open in this process: catching up with the store, and appending to it."""

from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from domain.bank.ending import CallTime
from domain.commands import CLOCK, Actor, Command
from domain.play.action import Action
from domain.play.clock import time_to_call
from domain.play.decide import need_authority
from domain.play.timeline import Timeline
from domain.randomness import Randomness
from domain.refusals import Refusal
from domain.rulings.going_back import Undo
from domain.state.game import Game
from ledger import chain
from ledger.clock import now
from ledger.errors import Conflict, Missing, Reused, Stale, Unavailable
from ledger.game_lock import GameLock
from ledger.mapper import Entry, close_action, mapper
from ledger.randomness import ServerRandomness
from ledger.record import actions_in, replay
from ledger.storage.store import Store
from ledger.transfer.gamefile import Receipt

ATTEMPTS = 100

Check = Callable[[Timeline], None]


class StoredAction(NamedTuple):
    """An action, its stored lines, and the state straight after it."""

    action: Action
    lines: list[bytes]
    game: Game


class KnownRecord:
    """What is known of one record. It only grows: a record that was replaced gets a new one.

    Readers take no lock. So an action is noted, then added to the timeline, and only then counted
    in `version`: whoever finds one of these up to date can rely on those before it.
    """

    def __init__(self) -> None:
        self.timeline: Timeline | None = None
        self.keys: dict[str, int] = {}
        # By action number: the position and the hash of its last event.
        self.ends = [0]
        self.heads = [chain.GENESIS]
        self.version = 0

    @property
    def played(self) -> Timeline:
        if self.timeline is None:
            raise Missing.NO_SUCH_GAME()
        return self.timeline

    @property
    def head(self) -> str:
        return self.heads[self.version]

    def holds(self, version: int, head: str) -> bool:
        return version < len(self.heads) and self.heads[version] == head

    def version_at(self, position: int, head: str) -> int | None:
        """The action that ends with that very event."""
        version = bisect_left(self.ends, position)
        return version if version <= self.version and self.holds(version, head) else None

    def note(self, action: Action, closing: Entry) -> None:
        self.ends.append(closing.originator_version)
        self.heads.append(chain.hash_of(closing.line))
        if action.key is not None:
            self.keys[action.key] = action.number

    def extend(self, closed: list[tuple[Action, Entry]]) -> None:
        if closed:
            for action, closing in closed:
                self.note(action, closing)
            self.timeline = replay(self.timeline, [action for action, _ in closed])
            self.version += len(closed)


class OpenGame:
    def __init__(self, game_id: str, store: Store, appended: Callable[[str, Game], None]) -> None:
        self.id = game_id
        self._store = store
        self._appended = appended
        self.lock = GameLock()
        self.known = KnownRecord()

    @property
    def timeline(self) -> Timeline:
        return self.known.played

    @property
    def length(self) -> int:
        return self.known.ends[-1]

    @property
    def receipt(self) -> Receipt:
        with self.lock:
            return Receipt(self.id, self.length, self.known.head)

    def catch_up(self, newest: bytes | None = None) -> None:
        """`newest` is the game's last line, if it was just read with something else."""
        if newest is None or chain.hash_of(newest) != self.known.head:
            with self.lock:
                self._catch_up()

    def _catch_up(self) -> None:
        known = self.known
        # Our newest event is read again, to notice a store that was restored or rewritten.
        entries = self._store.entries(self.id, after=max(self.length - 1, 0))
        if self.length:
            newest = next(entries, None)
            if newest is None or chain.hash_of(newest.line) != known.head:
                known, entries = KnownRecord(), self._store.entries(self.id)
        closed = list(actions_in(entries, known.version, known.ends[-1]))
        try:
            known.extend(closed)
        except BaseException:
            self.known = KnownRecord()
            raise
        self.known = known

    @property
    def is_overdue(self) -> bool:
        timeline = self.known.timeline
        return bool(timeline and timeline.game.clock and time_to_call(timeline, datetime.now(UTC)))

    def keep_time(self) -> None:
        """Time is called by whoever next opens the game, so that no process needs a timer."""

        def still_due(timeline: Timeline) -> None:
            if not self.is_overdue:
                raise Stale.GAME_MOVED_ON(number=timeline.game.version)

        if self.is_overdue:
            with suppress(Refusal):
                self.act(CallTime(), CLOCK, ServerRandomness(), check=still_due)

    def act(
        self,
        command: Command,
        actor: Actor,
        randomness: Randomness,
        key: str | None = None,
        check: Check | None = None,
    ) -> StoredAction:
        """Decide and store an action, unless `check` raises at the game as it then stands."""
        with self.lock:
            need_authority(self.timeline.game, command, actor)
            for _ in range(ATTEMPTS):
                try:
                    if key in self.known.keys:
                        return self._repeat(self.known.keys[key], command, actor)
                    outcome = self._append(command, actor, randomness, key, check)
                    break
                except Conflict:
                    self._catch_up()
            else:
                raise Unavailable.STORE_BUSY()
        self._appended(self.id, outcome.game)
        return outcome

    def _repeat(self, number: int, command: Command, actor: Actor) -> StoredAction:
        try:
            lines = self.lines_of(number)
        except Refusal as refusal:
            if isinstance(refusal.kind, Stale):
                raise Conflict("the key's action is no longer in the store") from refusal
            raise
        action = self.timeline.action(number)
        # Every other command says in itself whose it is.
        if action.command != command or (isinstance(command, Undo) and action.by != actor):
            raise Reused.KEY_REUSED()
        self._store.confirm(self.id)
        return StoredAction(action, lines, self.timeline.game_at(number))

    def _append(
        self,
        command: Command,
        actor: Actor,
        randomness: Randomness,
        key: str | None,
        check: Check | None,
    ) -> StoredAction:
        timeline, known = self.timeline, self.known
        if check:
            check(timeline)
        events, game = timeline.decide(command, actor, randomness)
        action = Action(game.version, command, actor, now(), key, events)
        entries = mapper().seal(self.id, action, self.length, known.head)
        # Its command must read back too.
        close_action(action.number, [], entries[-1])
        self._store.append(entries)
        known.note(action, entries[-1])
        timeline.append_decided(action, game)
        known.version += 1
        return StoredAction(action, [entry.line for entry in entries], game)

    def lines_between(
        self, after: int, until: int, known: KnownRecord | None = None
    ) -> dict[int, list[bytes]]:
        """The stored lines of each action that follows `after`, up to `until`.

        It refuses if the store no longer has the record that is asked about.
        """
        if until <= after:
            return {}
        known = known or self.known
        ends, lines = known.ends, []
        if until < len(known.heads):
            rows = self._store.rows(self.id, ends[after], ends[until] - ends[after])
            lines = [row.state for row in rows]
        if not lines or not known.holds(until, chain.hash_of(lines[-1])):
            raise Stale.SCREEN_WAS_BEHIND()
        return {
            number: lines[ends[number - 1] - ends[after] : ends[number] - ends[after]]
            for number in range(after + 1, until + 1)
        }

    def lines_of(self, number: int) -> list[bytes]:
        return self.lines_between(number - 1, number)[number]
