"""A game's actions, which of them stand, and its state after any of them."""

from collections.abc import Iterable, Iterator
from itertools import islice

from domain.commands import Actor, Command, End, Undo
from domain.events import ActionsUndone, Event, GameCreated
from domain.limits import MAX_ACTIONS
from domain.luck import Luck
from domain.play.action import Action
from domain.play.decide import decide
from domain.refusals import Forbidden, Nonsense, NotYours
from domain.state.evolve import evolve
from domain.state.game import Game

CHECKPOINT_EVERY = 24


class Timeline:
    """It only grows, so a reader who has taken `game` can read up to its version with no lock."""

    def __init__(self, creation: Action) -> None:
        self.actions: list[Action] = []
        # By action number: the newest action that stands after it, and how many stand.
        self._newest = [0]
        self._depth = [0]
        self._undone_by: dict[int, Action] = {}
        created = creation.events[0]
        if not isinstance(created, GameCreated):
            raise TypeError("a game begins with its creation")
        self.game = Game.empty(created)
        self._checkpoints = {0: self.game}
        self.extend([creation])

    def extend(self, actions: Iterable[Action]) -> None:
        game = self.game.copy()
        for action in actions:
            if undoing := action.undoing:
                self._need_true(undoing, action.number)
                game = self._rebuild(undoing.back_to)
                game.version = action.number
            else:
                _apply(game, action)
            self._record(action, game)
        self.game = game

    def _need_true(self, undoing: ActionsUndone, number: int) -> None:
        """Readers use both of an undo's fields, so they must tell the same story."""
        newest = islice(self.standing(number - 1), len(undoing.actions) + 1)
        if [action.number for action in newest] != [*undoing.actions, undoing.back_to]:
            raise ValueError("an undo names actions that do not stand")

    def append_decided(self, action: Action, after: Game) -> None:
        """Add an action with the state that `decide` gave for it."""
        self._record(action, after)
        self.game = after

    def _record(self, action: Action, after: Game) -> None:
        self.actions.append(action)
        if undoing := action.undoing:
            self._undone_by.update(dict.fromkeys(undoing.actions, action))
            self._newest.append(self._newest[undoing.back_to])
            self._depth.append(self._depth[undoing.back_to])
            return
        depth = self._depth[-1] + 1
        self._newest.append(action.number)
        self._depth.append(depth)
        if depth % CHECKPOINT_EVERY == 1:
            self._checkpoints[action.number] = after.copy()

    def action(self, number: int) -> Action:
        if not 1 <= number <= self.game.version:
            raise Nonsense.UNKNOWN_ACTION(number=number, limit=self.game.version)
        return self.actions[number - 1]

    def standing(self, version: int) -> Iterator[Action]:
        """The actions that stood after action `version`, newest first. An undo never stands."""
        number = self._newest[version]
        while number:
            yield self.actions[number - 1]
            number = self._newest[number - 1]

    def undone_by(self, number: int) -> Action | None:
        return self._undone_by.get(number)

    def game_at(self, version: int) -> Game:
        """The state as the table saw it after that action."""
        now = self.game
        if version == now.version:
            return now
        game = self._rebuild(self.action(version).number)
        game.version = version
        return game

    def _rebuild(self, version: int) -> Game:
        start, since = 0, []
        for action in self.standing(version):
            if action.number in self._checkpoints:
                start = action.number
                break
            since.append(action)
        game = self._checkpoints[start].copy()
        for action in reversed(since):
            _apply(game, action)
        return game

    def decide(self, command: Command, actor: Actor, luck: Luck) -> tuple[tuple[Event, ...], Game]:
        if self.game.version >= MAX_ACTIONS and not isinstance(command, End):
            raise Forbidden.GAME_FULL(limit=MAX_ACTIONS)
        if not isinstance(command, Undo):
            return decide(self.game, command, actor, luck)
        undone = self.undoable(command, actor, self.game.version)
        back_to = self._newest[undone[-1].number - 1]
        game = self._rebuild(back_to)
        game.version = self.game.version + 1
        return (ActionsUndone(tuple(action.number for action in undone), back_to),), game

    def undoable(self, command: Undo, actor: Actor, version: int) -> list[Action]:
        """What this undo would take back after action `version`, newest first."""
        for named in (command.action, command.to):
            if named is not None:
                self.action(named)
        newest = self._newest[version]
        keep = max(newest - 1, 1) if command.to is None else command.to
        undone = []
        for action in self.standing(version):
            if action.number <= keep:
                break
            undone.append(action)
        if not undone:
            raise Forbidden.NOTHING_TO_UNDO()
        if command.action not in (None, newest):
            raise Forbidden.NOT_THE_NEWEST(number=command.action)
        if actor.role == "seat":
            if len(undone) > 1 or undone[0].by != actor:
                raise NotYours.UNDO_NOT_OWN()
            if undone[0].used_server_luck:
                raise NotYours.UNDO_OF_LUCK()
        return undone


def _apply(game: Game, action: Action) -> None:
    game.version = action.number
    for event in action.events:
        evolve(game, event)
