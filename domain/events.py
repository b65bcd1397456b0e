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


# TEMPORARY: the old homes of the names, until every importer has moved.
if TYPE_CHECKING:
    from domain.bank.amending import DeedAmended as DeedAmended
    from domain.bank.auctions import AuctionCancelled as AuctionCancelled
    from domain.bank.auctions import AuctionCause as AuctionCause
    from domain.bank.auctions import AuctionPassed as AuctionPassed
    from domain.bank.auctions import AuctionsCalled as AuctionsCalled
    from domain.bank.auctions import BiddingRestarted as BiddingRestarted
    from domain.bank.auctions import BidPlaced as BidPlaced
    from domain.bank.bank_mode import LandingReported as LandingReported
    from domain.bank.buildings import BuildingsSold as BuildingsSold
    from domain.bank.buildings import Built as Built
    from domain.bank.cards import CardAwaited as CardAwaited
    from domain.bank.cards import CardDrawn as CardDrawn
    from domain.bank.cards import DrawDeclined as DrawDeclined
    from domain.bank.cash import Paid as Paid
    from domain.bank.claims import ClaimClosed as ClaimClosed
    from domain.bank.claims import RentClaimable as RentClaimable
    from domain.bank.debts import DebtOpened as DebtOpened
    from domain.bank.deeds import DeedBought as DeedBought
    from domain.bank.deeds import DeedPlaced as DeedPlaced
    from domain.bank.deeds import DeedTransferred as DeedTransferred
    from domain.bank.deeds import TransferCause as TransferCause
    from domain.bank.dice import DiceThrown as DiceThrown
    from domain.bank.ending import ClockSet as ClockSet
    from domain.bank.ending import EndCause as EndCause
    from domain.bank.ending import GameEnded as GameEnded
    from domain.bank.ending import TimeCalled as TimeCalled
    from domain.bank.insolvency import DebtLapsed as DebtLapsed
    from domain.bank.insolvency import DebtPaidWithDeed as DebtPaidWithDeed
    from domain.bank.insolvency import WentBankrupt as WentBankrupt
    from domain.bank.jail import JailCause as JailCause
    from domain.bank.jail import Jailed as Jailed
    from domain.bank.jail import ReleaseCardMoved as ReleaseCardMoved
    from domain.bank.jail import Released as Released
    from domain.bank.mortgages import DeedMortgaged as DeedMortgaged
    from domain.bank.mortgages import InterestResumed as InterestResumed
    from domain.bank.mortgages import MortgageLifted as MortgageLifted
    from domain.bank.rent import RentThrowAwaited as RentThrowAwaited
    from domain.bank.rent import RentWaived as RentWaived
    from domain.bank.rent import WaiverCause as WaiverCause
    from domain.bank.taxes import TaxAwaited as TaxAwaited
    from domain.bank.taxes import TaxChosen as TaxChosen
    from domain.bank.trades import OfferClosed as OfferClosed
    from domain.bank.trades import OfferEnd as OfferEnd
    from domain.bank.trades import TradeAgreed as TradeAgreed
    from domain.bank.trades import TradeOffered as TradeOffered
    from domain.lobby.creation import GameCreated as GameCreated
    from domain.lobby.seating import PlayerSeated as PlayerSeated
    from domain.lobby.seating import PlayerUnseated as PlayerUnseated
    from domain.lobby.seating import SeatsReordered as SeatsReordered
    from domain.lobby.starting import DeedDealt as DeedDealt
    from domain.lobby.starting import GameStarted as GameStarted
    from domain.referee.flow import TurnPassed as TurnPassed
    from domain.referee.modes import ModeChanged as ModeChanged
    from domain.referee.movement import PlayerPlaced as PlayerPlaced
    from domain.referee.movement import TokenMoved as TokenMoved
    from domain.referee.sales import PurchaseDeclined as PurchaseDeclined
    from domain.referee.sales import PurchaseOffered as PurchaseOffered
    from domain.referee.sales import PurchaseWithheld as PurchaseWithheld
    from domain.referee.speed_die import ExtraMove as ExtraMove
    from domain.referee.speed_die import MoveAwaited as MoveAwaited
    from domain.referee.throws import MoveHeld as MoveHeld
    from domain.referee.throws import StayedInJail as StayedInJail
    from domain.rulings.corrections import Corrected as Corrected
    from domain.rulings.corrections import DebtForgiven as DebtForgiven
    from domain.rulings.corrections import StepCancelled as StepCancelled
    from domain.rulings.disputes import Challenged as Challenged
    from domain.rulings.disputes import ChallengeDismissed as ChallengeDismissed
    from domain.rulings.disputes import RulingApproved as RulingApproved
    from domain.rulings.disputes import RulingProposed as RulingProposed
    from domain.rulings.disputes import RulingVetoed as RulingVetoed
    from domain.rulings.going_back import ActionsUndone as ActionsUndone
    from domain.rulings.going_back import Rewound as Rewound
    from domain.rulings.resuming import TurnResumed as TurnResumed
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
