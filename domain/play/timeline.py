"""A game's actions, which of them stand, and its state after any of them."""

from collections.abc import Iterable, Iterator
from itertools import islice, takewhile

from domain import commands as c
from domain.events import ActionsUndone, Event, GameCreated, Rewound
from domain.limits import MAX_ACTIONS
from domain.luck import Luck
from domain.play.action import Action
from domain.play.decide import decide, need_authority
from domain.refusals import Forbidden, Nonsense, NotYours
from domain.rulings import disputes
from domain.state.evolve import evolve
from domain.state.game import Game

CHECKPOINT_EVERY = 24

Decision = tuple[tuple[Event, ...], Game]


class Timeline:
    """It only grows, so a reader who has taken `game` can read up to its version with no lock.

    An undo never stands. A rewind does, in place of what it took back, and so can be undone.
    """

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

    def blank_game(self) -> Game:
        return self._checkpoints[0].copy()

    def extend(self, actions: Iterable[Action]) -> None:
        game = self.game.copy()
        for action in actions:
            if going_back := action.going_back:
                self._need_true(going_back, action.number)
                game = self._rebuild(going_back.back_to)
                game.version = action.number
            else:
                _apply(game, action)
            self._record(action, game)
        self.game = game

    def _need_true(self, going_back: ActionsUndone | Rewound, number: int) -> None:
        """Readers use both of an undo's fields, so they must tell the same story."""
        *taken, kept = islice(self.standing(number - 1), len(going_back.actions) + 1)
        places = {kept.number, self._newest[taken[-1].number - 1]}
        if tuple(a.number for a in taken) != going_back.actions or going_back.back_to not in places:
            raise ValueError("an undo names actions that do not stand")

    def append_decided(self, action: Action, after: Game) -> None:
        """Add an action with the state that `decide` gave for it."""
        self._record(action, after)
        self.game = after

    def _record(self, action: Action, after: Game) -> None:
        self.actions.append(action)
        if going_back := action.going_back:
            self._mark_undone(action, going_back)
        before = going_back.back_to if going_back else action.number - 1
        if action.undoing:
            self._newest.append(self._newest[before])
            self._depth.append(self._depth[before])
            return
        depth = self._depth[before] + 1
        self._newest.append(action.number)
        self._depth.append(depth)
        if depth % CHECKPOINT_EVERY == 1:
            self._checkpoints[action.number] = after.copy()

    def _mark_undone(self, action: Action, going_back: ActionsUndone | Rewound) -> None:
        self._undone_by.update(dict.fromkeys(going_back.actions, action))
        rewind = self.actions[going_back.actions[-1] - 1].going_back
        if rewind and rewind.back_to != going_back.back_to:
            for restored in rewind.actions:
                self._undone_by.pop(restored, None)

    def action(self, number: int) -> Action:
        if not 1 <= number <= self.game.version:
            raise Nonsense.UNKNOWN_ACTION(number=number, limit=self.game.version)
        return self.actions[number - 1]

    def standing_action(self, number: int) -> Action:
        action = self.action(number)
        if action.undoing or number in self._undone_by:
            raise Forbidden.DOES_NOT_STAND(number=number)
        return action

    def built_on(self, action: Action) -> int:
        """The action that stood last before this one took effect, or 0."""
        going_back = action.going_back
        return going_back.back_to if going_back else self._newest[action.number - 1]

    def standing(self, version: int) -> Iterator[Action]:
        """The actions that stood after action `version`, newest first."""
        number = self._newest[version]
        while number:
            action = self.actions[number - 1]
            yield action
            number = self.built_on(action)

    def story(self, version: int) -> list[Action]:
        """The same, oldest first."""
        return list(self.standing(version))[::-1]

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

    def decide(self, command: c.Command, actor: c.Actor, luck: Luck) -> Decision:
        game = self.game
        if game.version >= MAX_ACTIONS and not isinstance(command, c.End):
            raise Forbidden.GAME_FULL(limit=MAX_ACTIONS)
        need_authority(game, command, actor)
        match command:
            case c.Undo():
                return self._undo(command, actor)
            case c.Rewind():
                return self._rewind_or_propose(command, actor)
            case c.Approve() if game.proposal and game.proposal.rewind:
                approved, _ = disputes.approval(game, actor)
                events, after = self._rewind(game.proposal.rewind)
                return (*events, approved), after
            case c.Challenge(action=number) | c.Correct(action=int(number)):
                self.standing_action(number)
        return decide(game, command, actor, luck)

    def _back_at(self, number: int) -> Game:
        game = self._rebuild(number)
        game.version = self.game.version + 1
        return game

    def _after(self, number: int, version: int) -> list[Action]:
        return list(takewhile(lambda action: action.number > number, self.standing(version)))

    def _undo(self, command: c.Undo, actor: c.Actor) -> Decision:
        undone = self.undoable(command, actor, self.game.version)
        oldest = undone[-1]
        back_to = self._newest[oldest.number - 1]
        if command.to is not None and back_to > command.to:
            # Undoing a rewind would bring back actions later than `to`.
            back_to = self.built_on(oldest)
        numbers = tuple(action.number for action in undone)
        return (ActionsUndone(numbers, back_to),), self._back_at(back_to)

    def undoable(self, command: c.Undo, actor: c.Actor, version: int) -> list[Action]:
        """What this undo would take back after action `version`, newest first."""
        for named in (command.action, command.to):
            if named is not None:
                self.action(named)
        newest = self._newest[version]
        undone = self._after(max(newest - 1, 1) if command.to is None else command.to, version)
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

    def _rewind(self, command: c.Rewind) -> Decision:
        challenged = disputes.open_dispute(self.game, command.dispute).challenged
        if challenged == 1:
            raise Forbidden.NOTHING_TO_UNDO()
        undone = self._after(challenged - 1, self.game.version)
        back_to = self._newest[challenged - 1]
        numbers = tuple(action.number for action in undone)
        return (Rewound(numbers, back_to, command.dispute),), self._back_at(back_to)

    def _rewind_or_propose(self, command: c.Rewind, banker: c.Actor) -> Decision:
        events, after = self._rewind(command)
        proposal = disputes.propose(
            self.game, command, banker, disputes.better_off(self.game, after)
        )
        if proposal is None:
            return events, after
        waiting = self._back_at(self.game.version)
        evolve(waiting, proposal)
        return (proposal,), waiting


def _apply(game: Game, action: Action) -> None:
    game.version = action.number
    if not action.going_back:
        for event in action.events:
            evolve(game, event)
