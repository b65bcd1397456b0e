"""What happened. Events carry outcomes, so they replay the same under any later rules.

These classes are the stored format: add fields only with a default, and rename nothing.
`game`, `position`, `action`, `type`, `v` and `hash` are the envelope's, and no field's.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from domain.commands import Correct, Dismiss, Payment, Rewind, Ruling, Side, TaxChoice
from domain.editions.edition import DeckName, Edition, Effect, Square
from domain.editions.switches import DiceSource, Mode, Rules
from domain.money import Reason
from domain.randomness import Dice, Speed

AuctionCause = Literal["declined", "bankruptcy", "closing"]
EndCause = Literal["last_player", "banker", "first_bankruptcy", "time"]
JailCause = Literal["square", "card", "third_double", "reported"]
OfferEnd = Literal["rejected", "withdrawn", "replaced", "lapsed"]
TransferCause = Literal["trade", "debt", "bankruptcy"]
WaiverCause = Literal["own", "mortgaged", "owner_in_jail", "unowned"]


@dataclass(frozen=True, slots=True)
class Event:
    pass


Events = Iterator[Event]


@dataclass(frozen=True, slots=True)
class GameCreated(Event):
    edition: Edition
    rule_set: str
    rules: Rules
    mode: Mode
    dice: DiceSource


@dataclass(frozen=True, slots=True)
class PlayerSeated(Event):
    player: str
    colour: str


@dataclass(frozen=True, slots=True)
class PlayerUnseated(Event):
    player: str


@dataclass(frozen=True, slots=True)
class SeatsReordered(Event):
    order: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class PlayerPlaced(Event):
    player: str
    square: int
    in_jail: bool
    jail_throws: int
    passed_go: bool | None = None


@dataclass(frozen=True, slots=True)
class DeedPlaced(Event):
    square: int
    owner: str | None
    buildings: int
    mortgaged: bool


@dataclass(frozen=True, slots=True)
class DeedDealt(Event):
    player: str
    square: int


@dataclass(frozen=True, slots=True)
class DeedAmended(Event):
    square: int
    was: Square
    now: Square


@dataclass(frozen=True, slots=True)
class GameStarted(Event):
    first: str | None
    by_server: bool


@dataclass(frozen=True, slots=True)
class ModeChanged(Event):
    mode: Mode


@dataclass(frozen=True, slots=True)
class TurnPassed(Event):
    player: str


@dataclass(frozen=True, slots=True)
class TurnResumed(Event):
    """A correction puts the turn where the right throw would have left it."""

    player: str
    throw_due: bool
    doubles: int
    total: int
    tycoon: bool


@dataclass(frozen=True, slots=True)
class DiceThrown(Event):
    player: str
    dice: Dice
    purpose: Literal["move", "jail", "rent"]
    again: bool
    by_server: bool
    speed: Speed | None = None

    @property
    def total(self) -> int:
        """A symbol on the speed die counts for nothing."""
        return sum(self.dice) + (self.speed if isinstance(self.speed, int) else 0)


@dataclass(frozen=True, slots=True)
class MoveAwaited(Event):
    """The bus, or three equal numbers, leave the player a choice of how far to go."""

    player: str
    choices: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class ExtraMove(Event):
    """The tycoon's. `square` is None when there is nowhere to go."""

    player: str
    square: int | None


@dataclass(frozen=True, slots=True)
class TokenMoved(Event):
    """`steps` is negative for a move backwards."""

    player: str
    square: int
    steps: int


@dataclass(frozen=True, slots=True)
class LandingReported(Event):
    player: str
    square: int


@dataclass(frozen=True, slots=True)
class PurchaseOffered(Event):
    player: str
    square: int


@dataclass(frozen=True, slots=True)
class PurchaseWithheld(Event):
    """The player has not yet passed GO."""

    player: str
    square: int


@dataclass(frozen=True, slots=True)
class PurchaseDeclined(Event):
    player: str
    square: int


@dataclass(frozen=True, slots=True)
class DeedBought(Event):
    player: str
    square: int
    price: int
    at_auction: bool


@dataclass(frozen=True, slots=True)
class AuctionsCalled(Event):
    squares: tuple[int, ...]
    cause: AuctionCause


@dataclass(frozen=True, slots=True)
class BidPlaced(Event):
    player: str
    square: int
    bid: int


@dataclass(frozen=True, slots=True)
class BiddingRestarted(Event):
    square: int


@dataclass(frozen=True, slots=True)
class AuctionPassed(Event):
    """Nobody bid, and the bank keeps the deed."""

    square: int


@dataclass(frozen=True, slots=True)
class RentThrowAwaited(Event):
    player: str
    square: int
    multiplier: int


@dataclass(frozen=True, slots=True)
class RentWaived(Event):
    player: str
    square: int
    owner: str | None
    cause: WaiverCause


@dataclass(frozen=True, slots=True)
class RentClaimable(Event):
    player: str
    square: int
    owner: str
    reason: Reason


@dataclass(frozen=True, slots=True)
class ClaimClosed(Event):
    player: str
    square: int
    owner: str
    claimed: bool


@dataclass(frozen=True, slots=True)
class TaxAwaited(Event):
    """`worth` is what the player had on landing, which is what the 10% are of."""

    player: str
    square: int
    worth: int


@dataclass(frozen=True, slots=True)
class TaxChosen(Event):
    player: str
    square: int
    choice: TaxChoice


@dataclass(frozen=True, slots=True)
class CardAwaited(Event):
    """`or_pay` is a fine that the player may pay in place of drawing."""

    player: str
    deck: DeckName
    or_pay: int = 0


@dataclass(frozen=True, slots=True)
class DrawDeclined(Event):
    player: str
    deck: DeckName


@dataclass(frozen=True, slots=True)
class CardDrawn(Event):
    """`card` is None for one that was entered by its effect."""

    player: str
    deck: DeckName
    card: str | None
    effect: Effect
    by_server: bool


@dataclass(frozen=True, slots=True)
class ReleaseCardMoved(Event):
    """The bank, as giver or receiver, stands for the card's deck."""

    giver: str
    receiver: str
    deck: DeckName
    card: str | None


@dataclass(frozen=True, slots=True)
class Jailed(Event):
    player: str
    square: int
    cause: JailCause


@dataclass(frozen=True, slots=True)
class StayedInJail(Event):
    player: str
    throws: int


@dataclass(frozen=True, slots=True)
class MoveHeld(Event):
    """A prisoner's last throw, which moves them once the fine is paid."""

    player: str
    steps: int


@dataclass(frozen=True, slots=True)
class Released(Event):
    player: str
    cause: Literal["double", "fine", "card", "reported"]


@dataclass(frozen=True, slots=True)
class Paid(Event):
    """The only event that moves money. `debt` names the debt that it settles, if any."""

    payer: str
    payee: str
    amount: int
    reason: Reason
    debt: int | None = None


@dataclass(frozen=True, slots=True)
class DebtOpened(Event):
    debt: int
    debtor: str
    creditor: str
    owed: int
    reason: Reason


@dataclass(frozen=True, slots=True)
class DebtPaidWithDeed(Event):
    debt: int
    debtor: str
    creditor: str
    square: int
    value: int
    left: int


@dataclass(frozen=True, slots=True)
class DebtLapsed(Event):
    debt: int
    debtor: str
    creditor: str
    owed: int


@dataclass(frozen=True, slots=True)
class Built(Event):
    """`buildings` is what stands on the street afterwards, 5 being a hotel."""

    player: str
    square: int
    buildings: int
    bid: int | None = None


@dataclass(frozen=True, slots=True)
class BuildingsSold(Event):
    player: str
    square: int
    sold: int
    buildings: int


@dataclass(frozen=True, slots=True)
class DeedMortgaged(Event):
    player: str
    square: int


@dataclass(frozen=True, slots=True)
class MortgageLifted(Event):
    player: str
    square: int


@dataclass(frozen=True, slots=True)
class InterestResumed(Event):
    """These deeds can no longer be lifted for the mortgage alone."""

    squares: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class DeedTransferred(Event):
    """`mortgaged` is how the deed arrives."""

    square: int
    giver: str
    receiver: str
    mortgaged: bool
    cause: TransferCause


@dataclass(frozen=True, slots=True)
class TradeOffered(Event):
    offer: int
    player: str
    to: str
    give: Side
    take: Side


@dataclass(frozen=True, slots=True)
class TradeAgreed(Event):
    """`offer` is None for a trade that the banker entered in one go."""

    offer: int | None
    player: str
    to: str
    give: Side
    take: Side


@dataclass(frozen=True, slots=True)
class OfferClosed(Event):
    offer: int
    player: str
    to: str
    cause: OfferEnd


@dataclass(frozen=True, slots=True)
class WentBankrupt(Event):
    player: str
    creditor: str
    resigned: bool


@dataclass(frozen=True, slots=True)
class ClockSet(Event):
    """The minutes run from the time of this event's action. 0 stops the clock."""

    minutes: int


@dataclass(frozen=True, slots=True)
class TimeCalled(Event):
    pass


@dataclass(frozen=True, slots=True)
class GameEnded(Event):
    winners: tuple[str, ...]
    cause: EndCause
    scores: dict[str, int]


@dataclass(frozen=True, slots=True)
class ActionsUndone(Event):
    """`back_to` is the newest action that still stands."""

    actions: tuple[int, ...]
    back_to: int


@dataclass(frozen=True, slots=True)
class Challenged(Event):
    """A dispute is named after the action that raised it."""

    dispute: int
    player: str
    challenged: int
    note: str


@dataclass(frozen=True, slots=True)
class ChallengeDismissed(Event):
    dispute: int
    player: str
    challenged: int
    note: str | None


@dataclass(frozen=True, slots=True)
class Rewound(Event):
    actions: tuple[int, ...]
    back_to: int
    dispute: int


@dataclass(frozen=True, slots=True)
class Corrected(Event):
    """The events that follow it in its action are the correction.

    It closes the challenges of `mends`, and those in `settles`.
    """

    mends: int | None
    reason: str
    settles: tuple[int, ...] = ()
    in_kind: tuple[Payment, ...] = ()


@dataclass(frozen=True, slots=True)
class DebtForgiven(Event):
    debt: int
    debtor: str
    creditor: str
    owed: int


@dataclass(frozen=True, slots=True)
class StepCancelled(Event):
    player: str


@dataclass(frozen=True, slots=True)
class AuctionCancelled(Event):
    square: int


@dataclass(frozen=True, slots=True)
class RulingProposed(Event):
    approvers: tuple[str, ...]
    correction: Correct | None = None
    dismissal: Dismiss | None = None
    rewind: Rewind | None = None

    @property
    def ruling(self) -> Ruling:
        return next(each for each in (self.correction, self.dismissal, self.rewind) if each)


@dataclass(frozen=True, slots=True)
class RulingApproved(Event):
    player: str


@dataclass(frozen=True, slots=True)
class RulingVetoed(Event):
    """`player` is None when the banker withdrew it."""

    player: str | None
