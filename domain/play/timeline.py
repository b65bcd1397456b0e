"""A game's actions, which of them stand, and its state after any of them."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from operator import attrgetter

from domain.bank.ending import End
from domain.commands import Actor, Command
from domain.events import Event
from domain.limits import MAX_ACTIONS, MAX_REWINDS
from domain.lobby.creation import GameCreated
from domain.play.action import Action
from domain.play.decide import decide, need_authority
from domain.play.judging import need_judge_for, need_judge_to_undo
from domain.play.pauses import Pauses
from domain.play.subjects import aimed
from domain.randomness import Randomness
from domain.refusals import Forbidden, Invalid, NotYours
from domain.rulings import disputes
from domain.rulings.corrections import Correct
from domain.rulings.disputes import Approve, Challenge, Challenged
from domain.rulings.going_back import ActionsUndone, Rewind, Rewound, Undo
from domain.state.game import Game

CHECKPOINT_EVERY = 24

Decision = tuple[tuple[Event, ...], Game]


class Timeline:
    """It only grows, so a reader who has taken `game` can read up to its version with no lock.

    An undo never stands. A rewind does, in place of what it took back, and so can be undone.
    Each action is built on one earlier action, and those stand that the newest is built on.
    """

    def __init__(self, creation: Action) -> None:
        self.actions: list[Action] = []
        # By action number: the newest action that stands after it, and how many stand.
        self._newest = [0]
        self._depth = [0]
        self._goings_back: list[Action] = []
        self._times_rewound: Counter[int] = Counter()
        self.pauses = Pauses()
        # Worked out when asked for, and good until the game next goes back.
        self._undone_by: tuple[int, dict[int, Action]] = (0, {})
        created = creation.events[0]
        if not isinstance(created, GameCreated):
            raise TypeError("a game begins with its creation")
        self.created = created
        self.game = Game.empty(created)
        self._checkpoints = {0: self.game}
        self.extend([creation])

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
        if isinstance(going_back, Rewound):
            # Stored games hold rewinds of actions that no longer stood, and the table saw those.
            challenge = self.actions[going_back.dispute - 1].events[0]
            if isinstance(challenge, Challenged) and challenge.challenged > 1:
                places.add(self._newest[challenge.challenged - 1])
        if tuple(a.number for a in taken) != going_back.actions or going_back.back_to not in places:
            raise ValueError("an undo names actions that do not stand")

    def append_decided(self, action: Action, after: Game) -> None:
        """Add an action with the state that `decide` gave for it."""
        self._record(action, after)
        self.game = after

    def _record(self, action: Action, after: Game) -> None:
        self.actions.append(action)
        self.pauses.note(action.at, is_paused=after.paused)
        if going_back := action.going_back:
            self._goings_back.append(action)
        if isinstance(going_back, Rewound):
            self._times_rewound.update(going_back.actions)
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

    def action(self, number: int) -> Action:
        if not 1 <= number <= self.game.version:
            raise Invalid.UNKNOWN_ACTION(number=number, limit=self.game.version)
        return self.actions[number - 1]

    def standing_action(self, number: int) -> Action:
        action = self.action(number)
        if action.undoing or self.undone_by(number):
            raise Forbidden.DOES_NOT_STAND(action=number)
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
        """The undo or rewind that last took an action back, unless it stands again."""
        version = self.game.version
        count = bisect_right(self._goings_back, version, key=attrgetter("number"))
        known = self._undone_by
        if known[0] != count:
            known = self._undone_by = (count, self._fallen(version, self._goings_back[:count]))
        return known[1].get(number)

    def _fallen(self, version: int, goings_back: list[Action]) -> dict[int, Action]:
        stands = {action.number for action in self.standing(version)}
        fallen: dict[int, Action] = {}
        for going_back in reversed(goings_back):
            for action in self.standing(going_back.number - 1):
                if action.number in stands or action.number in fallen:
                    break
                fallen[action.number] = going_back
        return fallen

    def only_after(self, version: int, other_version: int) -> list[Action]:
        """The actions that stood after the one and not after the other, newest first."""
        shared = {action.number for action in self.standing(other_version)}
        return list(takewhile(lambda action: action.number not in shared, self.standing(version)))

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

    def decide(self, command: Command, actor: Actor, randomness: Randomness) -> Decision:
        game = self.game
        if game.version >= MAX_ACTIONS and not isinstance(command, End):
            raise Forbidden.GAME_FULL(limit=MAX_ACTIONS)
        need_authority(game, command, actor)
        need_judge_for(game, command, actor)
        match command:
            case Undo():
                return self._undo(command, actor)
            case Rewind():
                return self._rewind_or_propose(command, actor)
            case Approve() if game.proposal and game.proposal.rewind:
                approved, _ = disputes.approval(game, actor)
                events, after = self._rewind(game.proposal.rewind)
                return (*events, approved), after
            case Challenge(action=number):
                self.standing_action(number)
            case Correct():
                command = aimed(self, command)
        return decide(game, command, actor, randomness)

    def _back_at(self, number: int) -> Game:
        game = self._rebuild(number)
        game.version = self.game.version + 1
        return game

    def _after(self, number: int, version: int) -> list[Action]:
        return list(takewhile(lambda action: action.number > number, self.standing(version)))

    def _undo(self, command: Undo, actor: Actor) -> Decision:
        undone = self.undoable(command, actor, self.game.version)
        oldest = undone[-1]
        back_to = self._newest[oldest.number - 1]
        if command.to is not None and back_to > command.to:
            # Undoing a rewind would bring back actions later than `to`.
            back_to = self.built_on(oldest)
        numbers = tuple(action.number for action in undone)
        return self._go_back(ActionsUndone(numbers, back_to))

    def _go_back(self, going_back: ActionsUndone | Rewound) -> Decision:
        """It must pass the check that opening the game will make."""
        self._need_true(going_back, self.game.version + 1)
        return (going_back,), self._back_at(going_back.back_to)

    def undoable(self, command: Undo, actor: Actor, version: int) -> list[Action]:
        """What this undo would take back after action `version`, newest first."""
        for named in (command.action, command.to):
            if named is not None:
                self.action(named)
        newest = self._newest[version]
        undone = self._after(max(newest - 1, 1) if command.to is None else command.to, version)
        if not undone:
            raise Forbidden.NOTHING_TO_UNDO()
        if command.action not in (None, newest):
            raise Forbidden.NOT_THE_NEWEST(action=command.action)
        if actor.role == "seat":
            if len(undone) > 1 or undone[0].by != actor:
                raise NotYours.UNDO_NOT_OWN()
            if undone[0].used_server_randomness:
                raise NotYours.UNDO_OF_LUCK()
        need_judge_to_undo(self.game, undone, actor)
        return undone

    def _rewind(self, command: Rewind) -> Decision:
        challenged = disputes.open_dispute(self.game, command.dispute).challenged
        if challenged == 1:
            raise Forbidden.NOTHING_TO_UNDO()
        self.standing_action(challenged)
        numbers = tuple(action.number for action in self._after(challenged - 1, self.game.version))
        # Each rewind lists all that it takes back, and its undo brings them all back for the next.
        most_rewound = max(numbers, key=self._times_rewound.__getitem__)
        if self._times_rewound[most_rewound] >= MAX_REWINDS:
            raise Forbidden.REWOUND_TOO_OFTEN(action=most_rewound, limit=MAX_REWINDS)
        return self._go_back(Rewound(numbers, self._newest[challenged - 1], command.dispute))

    def _rewind_or_propose(self, command: Rewind, banker: Actor) -> Decision:
        events, after = self._rewind(command)
        proposal = disputes.propose(
            self.game, command, banker, disputes.better_off(self.game, after)
        )
        if proposal is None:
            return events, after
        waiting = self._back_at(self.game.version)
        proposal.apply(waiting)
        return (proposal,), waiting


def _apply(game: Game, action: Action) -> None:
    game.version = action.number
    if not action.going_back:
        for event in action.events:
            event.apply(game)
