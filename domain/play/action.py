"""An action: one accepted command, and the events that it led to."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from domain.bank.cards import CardDrawn
from domain.bank.dice import DiceThrown
from domain.commands import Actor, Command
from domain.events import Event
from domain.lobby.starting import DeedDealt, GameStarted
from domain.randomness import Dice, T
from domain.refusals import Forbidden
from domain.rulings.going_back import ActionsUndone, Rewound

# The field in which an event records what was picked.
PICKED = {CardDrawn: "card", GameStarted: "first", DeedDealt: "square", DiceThrown: "speed"}


class Action(NamedTuple):
    number: int
    command: Command
    by: Actor
    at: str
    key: str | None
    events: tuple[Event, ...]

    @property
    def undoing(self) -> ActionsUndone | None:
        first = self.events[0] if self.events else None
        return first if type(first) is ActionsUndone else None

    @property
    def going_back(self) -> ActionsUndone | Rewound | None:
        first = self.events[0] if self.events else None
        return first if isinstance(first, (ActionsUndone, Rewound)) else None

    @property
    def used_server_randomness(self) -> bool:
        return any(
            isinstance(event, DiceThrown | CardDrawn | GameStarted) and event.by_server
            for event in self.events
        )


@dataclass(frozen=True, slots=True)
class RecordedRandomness:
    """Gives a replay the throw, card or lot that the server gave the first time."""

    events: tuple[Event, ...]

    def throw(self) -> Dice:
        for event in self.events:
            if isinstance(event, DiceThrown):
                return event.dice
        raise Forbidden.LUCK_DIFFERS()

    def pick(self, choices: Sequence[T]) -> T:
        for event in self.events:
            recorded = getattr(event, PICKED.get(type(event), ""), None)
            if recorded in choices:
                return choices[choices.index(recorded)]
        raise Forbidden.LUCK_DIFFERS()
