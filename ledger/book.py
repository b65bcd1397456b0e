"""One game, open in this process: catching up with the store, and appending to it."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from domain.commands import CLOCK, Actor, CallTime, Command, Undo
from domain.luck import Luck
from domain.play.action import Action
from domain.play.clock import time_to_call
from domain.play.decide import need_authority
from domain.play.timeline import Timeline
from domain.refusals import Refusal
from domain.state.game import Game
from ledger import chain
from ledger.codec import Entry, encode
from ledger.errors import Conflict, Missing, Reused, Stale, Unavailable
from ledger.gamefile import Receipt
from ledger.record import actions_in, replay
from ledger.storage.store import Store
from ledger.turns import Turns
from ledger.world import ServerLuck, now

ATTEMPTS = 100

Check = Callable[[Timeline], None]


class Outcome(NamedTuple):
    """An action, its stored lines, and the state straight after it."""

    action: Action
    lines: list[bytes]
    game: Game


class Book:
    """Readers take no lock. So an action is noted, then added to the timeline, and only then made
    the head: whoever finds one of these up to date can rely on those before it.
    """

    def __init__(self, game_id: str, store: Store, appended: Callable[[str, Game], None]) -> None:
        self.id = game_id
        self._store = store
        self._appended = appended
        self.turns = Turns()
        self._forget()

    def _forget(self) -> None:
        self._head = chain.GENESIS
        self._timeline: Timeline | None = None
        self._keys: dict[str, int] = {}
        # By action number: the position of its last event.
        self._ends = [0]

    @property
    def timeline(self) -> Timeline:
        if self._timeline is None:
            raise Missing.NO_SUCH_GAME()
        return self._timeline

    @property
    def length(self) -> int:
        return self._ends[-1]

    def end_of(self, version: int) -> int:
        return self._ends[version]

    @property
    def receipt(self) -> Receipt:
        with self.turns:
            return Receipt(self.id, self.length, self._head)

    def reaches(self, position: int) -> bool:
        timeline = self._timeline
        return timeline is not None and self.end_of(timeline.game.version) >= position

    def catch_up(self, newest: bytes | None = None) -> None:
        """`newest` is the game's last line, if it was just read with something else."""
        if newest is None or chain.hash_of(newest) != self._head:
            with self.turns:
                self._catch_up()

    def _catch_up(self) -> None:
        # Our newest event is read again, to notice a store that was restored or rewritten.
        entries = self._store.entries(self.id, after=max(self.length - 1, 0))
        if self.length:
            newest = next(entries, None)
            if newest is None or chain.hash_of(newest.line) != self._head:
                self._forget()
                entries = self._store.entries(self.id)
        closed = list(actions_in(entries, len(self._ends) - 1, self.length))
        if not closed:
            return
        try:
            for action, closing in closed:
                self._note(action, closing)
            self._timeline = replay(self._timeline, [action for action, _ in closed])
        except BaseException:
            self._forget()
            raise
        self._head = chain.hash_of(closed[-1][1].line)

    @property
    def is_overdue(self) -> bool:
        timeline = self._timeline
        return bool(timeline and timeline.game.clock and time_to_call(timeline, datetime.now(UTC)))

    def keep_time(self) -> None:
        """Time is called by whoever next opens the game, so that no process needs a timer."""

        def still_due(timeline: Timeline) -> None:
            if not self.is_overdue:
                raise Stale.GAME_MOVED_ON(number=timeline.game.version)

        if self.is_overdue:
            with suppress(Refusal):
                self.act(CallTime(), CLOCK, ServerLuck(), check=still_due)

    def _note(self, action: Action, closing: Entry) -> None:
        self._ends.append(closing.originator_version)
        if action.key is not None:
            self._keys[action.key] = action.number

    def act(
        self,
        command: Command,
        actor: Actor,
        luck: Luck,
        key: str | None = None,
        check: Check | None = None,
    ) -> Outcome:
        """Decide and store an action, unless `check` raises at the game as it then stands."""
        with self.turns:
            need_authority(self.timeline.game, command, actor)
            for _ in range(ATTEMPTS):
                if key in self._keys:
                    return self._repeat(self._keys[key], command, actor)
                try:
                    outcome = self._append(command, actor, luck, key, check)
                    break
                except Conflict:
                    self._catch_up()
            else:
                raise Unavailable.STORE_BUSY()
        self._appended(self.id, outcome.game)
        return outcome

    def _repeat(self, number: int, command: Command, actor: Actor) -> Outcome:
        action = self.timeline.action(number)
        # Every other command says in itself whose it is.
        if action.command != command or (isinstance(command, Undo) and action.by != actor):
            raise Reused.KEY_REUSED()
        self._store.confirm(self.id)
        return Outcome(action, self.lines_of(number), self.timeline.game_at(number))

    def _append(
        self,
        command: Command,
        actor: Actor,
        luck: Luck,
        key: str | None,
        check: Check | None,
    ) -> Outcome:
        timeline = self.timeline
        if check:
            check(timeline)
        events, game = timeline.decide(command, actor, luck)
        action = Action(game.version, command, actor, now(), key, events)
        entries = list(encode(self.id, action, self.length, self._head))
        self._store.append(entries)
        self._note(action, entries[-1])
        timeline.append_decided(action, game)
        self._head = chain.hash_of(entries[-1].line)
        return Outcome(action, [entry.line for entry in entries], game)

    def lines_between(self, after: int, until: int) -> dict[int, list[bytes]]:
        """The stored lines of each action that follows `after`, up to `until`."""
        if until <= after:
            return {}
        ends, start = self._ends, self._ends[after]
        lines = [row.state for row in self._store.rows(self.id, start, ends[until] - start)]
        return {
            number: lines[ends[number - 1] - start : ends[number] - start]
            for number in range(after + 1, until + 1)
        }

    def lines_of(self, number: int) -> list[bytes]:
        return self.lines_between(number - 1, number)[number]
