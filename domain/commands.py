"""How a command and its rule are declared. Each stands in the module of its topic."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple, TypeVar, dataclass_transform

from domain.events import Events
from domain.fields import PlayerName
from domain.refusals import NotYours

if TYPE_CHECKING:
    from domain.state.game import Game


Role = Literal["banker", "seat", "clock", "judge", "organiser"]


@dataclass(frozen=True, slots=True)
class Actor:
    """Who entered an action. `player` is their seat, if they have one, and `name` a judge's own."""

    role: Role
    player: str | None = None
    name: str | None = None

    @property
    def is_official(self) -> bool:
        return self.role in ("judge", "organiser")


BANKER = Actor("banker")
JUDGE = Actor("judge")
CLOCK = Actor("clock")


class Flaw(NamedTuple):
    message: str
    field: str | None = None


@dataclass(frozen=True, slots=True)
class Command:
    """What somebody asks for. Its name and its fields are those of the API and of stored games."""

    type_name: ClassVar[str]
    # For a field whose name there cannot be one in Python.
    renamed: ClassVar[Mapping[str, str]] = {}
    # Play resumes a paused game. Keeping the record in order does not.
    is_play: ClassVar[bool] = True

    def flaw(self) -> Flaw | None:
        """What is wrong with its fields taken together, in any game."""
        return None

    def need_seat_allowed(self, game: "Game", seat: Actor) -> None:
        """The banker may enter anything, and this says what a player's own phone may."""


@dataclass(frozen=True, slots=True)
class BankerCommand(Command):
    is_play: ClassVar[bool] = False

    def need_seat_allowed(self, game: "Game", seat: Actor) -> None:
        raise NotYours.BANKER_ONLY()


@dataclass(frozen=True, slots=True)
class PlayerCommand(Command):
    player: PlayerName

    def need_seat_allowed(self, game: "Game", seat: Actor) -> None:
        if game.player(self.player).name != seat.player:
            raise NotYours.NOT_YOUR_SEAT(player=seat.player)


class Rule(NamedTuple):
    function: Callable[..., Events]
    parameters: tuple[str, ...]


# The lobby, or the mode of a game in play.
Stage = Literal["lobby", "full", "bank"]
IN_PLAY: tuple[Stage, ...] = ("full", "bank")
GIVEN_TO_RULES = ("game", "command", "actor", "randomness")

# Read them from `domain.topics`, where they are complete.
DECLARED_COMMANDS: dict[str, type[Command]] = {}
DECLARED_RULES: dict[tuple[type[Command], Stage], Rule] = {}

C = TypeVar("C", bound=Command)
R = TypeVar("R", bound=Callable[..., Events])


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def declare_command(type_name: str) -> Callable[[type[C]], type[C]]:
    def declare(kind: type[C]) -> type[C]:
        if type_name in DECLARED_COMMANDS:
            raise TypeError(f"Two commands are called {type_name}.")
        kind.type_name = type_name
        DECLARED_COMMANDS[type_name] = declared = dataclass(frozen=True, slots=True)(kind)
        return declared

    return declare


def decides(kind: type[Command], *stages: Stage) -> Callable[[R], R]:
    """Make a function the rule for a command: in both modes of play, unless stages are named.

    Its parameters name what it gets: any of `GIVEN_TO_RULES`, and any of the command's fields.
    `player` comes as the `Player`, who is still in the game.
    """

    def declare(function: R) -> R:
        parameters = tuple(inspect.signature(function).parameters)
        if unknown := set(parameters) - {*GIVEN_TO_RULES, *(each.name for each in fields(kind))}:
            raise TypeError(f"{function.__name__} asks for {unknown}, which {kind.__name__} lacks.")
        for stage in stages or IN_PLAY:
            if (kind, stage) in DECLARED_RULES:
                raise TypeError(f"{kind.__name__} has two rules for the stage “{stage}”.")
            DECLARED_RULES[kind, stage] = Rule(function, parameters)
        return function

    return declare
