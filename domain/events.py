"""How an event is declared. Each stands in the module of its topic.

An event's name, its fields and their defaults are the stored format: a field that has its default
is left out of the stored line, so another default would change every old game. Add fields only
with a default. `game`, `position`, `action`, `type`, `v` and `hash` are the envelope's names.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar, TypeVar, dataclass_transform

from domain.fields import PlayerName
from domain.refusals import Refusal

if TYPE_CHECKING:
    from domain.state.game import Game


@dataclass(frozen=True, slots=True)
class Event:
    """What happened. It carries the outcome, so it replays the same under any later rules."""

    type_name: ClassVar[str]
    # The kind under which a search of the history finds its action.
    found_as: ClassVar[str | None]
    # To change its shape, raise this and add a static `upcast_v1_v2(state)` that edits the old
    # fields in place. Stored lines stay as they were written.
    class_version: ClassVar[int] = 1

    def apply(self, game: "Game") -> None:
        """Change the state. This works out no sum and refuses nothing."""
        raise NotImplementedError(f"{type(self).__name__} does not say how it changes the game.")


@dataclass(frozen=True, slots=True)
class Step(Event):
    """Something that a player must do before the game goes on. The state keeps it until then."""

    player: PlayerName

    def apply(self, game: "Game") -> None:
        game.step = self

    def reminder(self) -> Refusal:
        """What anything else is refused with meanwhile."""
        raise NotImplementedError(f"{type(self).__name__} does not say what it waits for.")


Events = Iterator[Event]

# Read it from `domain.topics`, where it is complete.
DECLARED_EVENTS: dict[str, type[Event]] = {}

E = TypeVar("E", bound=Event)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def declare_event(type_name: str, found_as: str | None = None) -> Callable[[type[E]], type[E]]:
    def declare(kind: type[E]) -> type[E]:
        if type_name in DECLARED_EVENTS:
            raise TypeError(f"Two events are called {type_name}.")
        kind.type_name, kind.found_as = type_name, found_as
        DECLARED_EVENTS[type_name] = declared = dataclass(frozen=True, slots=True)(kind)
        return declared

    return declare


def enact(draft: "Game", rule: Events) -> tuple[Event, ...]:
    """Run a rule. Each event takes effect before the rule goes on, so it reads the present."""
    events = []
    for event in rule:
        event.apply(draft)
        events.append(event)
    return tuple(events)
