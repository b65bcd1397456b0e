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


@dataclass(frozen=True, slots=True)
class Actor:
    """Who entered an action. A banker who also has a seat is named too."""

    role: Literal["banker", "seat", "clock"]
    player: str | None = None


BANKER = Actor("banker")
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

    def flaw(self) -> Flaw | None:
        """What is wrong with its fields taken together, in any game."""
        return None

    def need_seat_allowed(self, game: "Game", seat: Actor) -> None:
        """The banker may enter anything, and this says what a player's own phone may."""


@dataclass(frozen=True, slots=True)
class BankerCommand(Command):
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


# TEMPORARY: the old homes of the names, until every importer has moved.
if TYPE_CHECKING:
    from domain.bank.amending import AmendDeed as AmendDeed
    from domain.bank.auctions import Bid as Bid
    from domain.bank.auctions import CloseAuction as CloseAuction
    from domain.bank.bank_mode import ClaimSalary as ClaimSalary
    from domain.bank.bank_mode import GoToJail as GoToJail
    from domain.bank.bank_mode import LeaveJail as LeaveJail
    from domain.bank.bank_mode import PayRent as PayRent
    from domain.bank.bank_mode import TakePot as TakePot
    from domain.bank.buildings import AuctionBuilding as AuctionBuilding
    from domain.bank.buildings import Build as Build
    from domain.bank.buildings import SellBuildings as SellBuildings
    from domain.bank.cards import DrawCard as DrawCard
    from domain.bank.cards import PayInstead as PayInstead
    from domain.bank.claims import ClaimRent as ClaimRent
    from domain.bank.deeds import Buy as Buy
    from domain.bank.ending import CallTime as CallTime
    from domain.bank.ending import End as End
    from domain.bank.ending import SetClock as SetClock
    from domain.bank.insolvency import GoBankrupt as GoBankrupt
    from domain.bank.insolvency import PayWithDeed as PayWithDeed
    from domain.bank.insolvency import Resign as Resign
    from domain.bank.jail import PayFine as PayFine
    from domain.bank.jail import UseReleaseCard as UseReleaseCard
    from domain.bank.mortgages import Mortgage as Mortgage
    from domain.bank.mortgages import Unmortgage as Unmortgage
    from domain.bank.payments import Payment as Payment
    from domain.bank.payments import Transfer as Transfer
    from domain.bank.raising import RaiseCash as RaiseCash
    from domain.bank.taxes import PayTax as PayTax
    from domain.bank.taxes import TaxChoice as TaxChoice
    from domain.bank.trades import AcceptTrade as AcceptTrade
    from domain.bank.trades import OfferTrade as OfferTrade
    from domain.bank.trades import RejectTrade as RejectTrade
    from domain.bank.trades import Side as Side
    from domain.bank.trades import Trade as Trade
    from domain.lobby.creation import Create as Create
    from domain.lobby.seating import AddPlayer as AddPlayer
    from domain.lobby.seating import RemovePlayer as RemovePlayer
    from domain.lobby.seating import ReorderSeats as ReorderSeats
    from domain.lobby.starting import Start as Start
    from domain.referee.modes import SetMode as SetMode
    from domain.referee.sales import Decline as Decline
    from domain.referee.speed_die import MoveTo as MoveTo
    from domain.referee.throws import Roll as Roll
    from domain.rulings.corrections import ClaimFix as ClaimFix
    from domain.rulings.corrections import Correct as Correct
    from domain.rulings.corrections import DeedFix as DeedFix
    from domain.rulings.corrections import ForgivenDebt as ForgivenDebt
    from domain.rulings.corrections import PlayerFix as PlayerFix
    from domain.rulings.disputes import Approve as Approve
    from domain.rulings.disputes import Challenge as Challenge
    from domain.rulings.disputes import Dismiss as Dismiss
    from domain.rulings.disputes import Ruling as Ruling
    from domain.rulings.disputes import Veto as Veto
    from domain.rulings.going_back import Rewind as Rewind
    from domain.rulings.going_back import Undo as Undo
    from domain.rulings.resuming import MidTurn as MidTurn
    from domain.rulings.resuming import StepKind as StepKind
    from domain.topics import COMMANDS as COMMANDS

    COMMAND_NAMES: dict[type[Command], str]
else:

    def __getattr__(name):
        if name.startswith("__"):
            raise AttributeError(name)
        from domain import topics

        if name == "COMMAND_NAMES":
            return {kind: name for name, kind in topics.COMMANDS.items()}
        for module in (topics, *topics.TOPICS):
            if hasattr(module, name):
                globals()[name] = getattr(module, name)
                return globals()[name]
        raise AttributeError(name)
