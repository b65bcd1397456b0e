"""What people ask for. `COMMANDS` gives each its name in the API and in stored games."""

from dataclasses import dataclass
from typing import Literal

from domain.editions.edition import DeckName, Effect
from domain.editions.switches import Mode
from domain.money import ReasonKind
from domain.randomness import Dice, Speed


@dataclass(frozen=True, slots=True)
class Actor:
    """Who entered an action. A banker who also has a seat is named too."""

    role: Literal["banker", "seat", "clock"]
    player: str | None = None


BANKER = Actor("banker")
CLOCK = Actor("clock")

TaxChoice = Literal["flat", "percent"]


@dataclass(frozen=True, slots=True)
class Side:
    """What one player gives in a trade."""

    cash: int = 0
    deeds: tuple[int, ...] = ()
    release_cards: int = 0


@dataclass(frozen=True, slots=True)
class Command:
    pass


@dataclass(frozen=True, slots=True)
class BankerCommand(Command):
    pass


@dataclass(frozen=True, slots=True)
class PlayerCommand(Command):
    player: str


@dataclass(frozen=True, slots=True)
class Create(BankerCommand):
    """Marks action 1. What was asked for is all in that action's events."""


@dataclass(frozen=True, slots=True)
class AddPlayer(Command):
    name: str
    colour: str | None = None


@dataclass(frozen=True, slots=True)
class RemovePlayer(BankerCommand):
    name: str


@dataclass(frozen=True, slots=True)
class ReorderSeats(BankerCommand):
    order: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Start(BankerCommand):
    first: str | None = None


@dataclass(frozen=True, slots=True)
class SetMode(BankerCommand):
    mode: Mode
    positions: dict[str, int] | None = None
    next: str | None = None


@dataclass(frozen=True, slots=True)
class Roll(PlayerCommand):
    dice: Dice | None = None
    speed: Speed | None = None


@dataclass(frozen=True, slots=True)
class MoveTo(PlayerCommand):
    square: int


@dataclass(frozen=True, slots=True)
class ClaimRent(PlayerCommand):
    square: int | None = None


@dataclass(frozen=True, slots=True)
class PayInstead(PlayerCommand):
    """Pay a card's fine, in place of drawing from the other deck."""


@dataclass(frozen=True, slots=True)
class Buy(PlayerCommand):
    square: int | None = None
    amount: int | None = None


@dataclass(frozen=True, slots=True)
class Decline(PlayerCommand):
    pass


@dataclass(frozen=True, slots=True)
class Bid(PlayerCommand):
    amount: int


@dataclass(frozen=True, slots=True)
class CloseAuction(BankerCommand):
    winner: str | None = None
    amount: int | None = None


@dataclass(frozen=True, slots=True)
class DrawCard(PlayerCommand):
    deck: DeckName | None = None
    card: str | None = None
    effect: Effect | None = None


@dataclass(frozen=True, slots=True)
class PayFine(PlayerCommand):
    pass


@dataclass(frozen=True, slots=True)
class UseReleaseCard(PlayerCommand):
    pass


@dataclass(frozen=True, slots=True)
class Build(PlayerCommand):
    squares: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class AuctionBuilding(BankerCommand):
    winner: str
    square: int
    amount: int


@dataclass(frozen=True, slots=True)
class AmendDeed(BankerCommand):
    """None leaves a figure as it is. A utility's `rents` are its multipliers."""

    square: int
    price: int | None = None
    mortgage: int | None = None
    house_cost: int | None = None
    rents: tuple[int, ...] | None = None


@dataclass(frozen=True, slots=True)
class SellBuildings(PlayerCommand):
    squares: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Mortgage(PlayerCommand):
    square: int


@dataclass(frozen=True, slots=True)
class Unmortgage(PlayerCommand):
    square: int


@dataclass(frozen=True, slots=True)
class RaiseCash(PlayerCommand):
    sell: tuple[int, ...] = ()
    mortgage: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class OfferTrade(PlayerCommand):
    to: str
    give: Side = Side()
    take: Side = Side()


@dataclass(frozen=True, slots=True)
class Trade(OfferTrade):
    """A trade that both have agreed at the table, entered by the banker in one go."""


@dataclass(frozen=True, slots=True)
class AcceptTrade(PlayerCommand):
    offer: int


@dataclass(frozen=True, slots=True)
class RejectTrade(PlayerCommand):
    offer: int


@dataclass(frozen=True, slots=True)
class PayWithDeed(PlayerCommand):
    square: int


@dataclass(frozen=True, slots=True)
class GoBankrupt(PlayerCommand):
    pass


@dataclass(frozen=True, slots=True)
class Resign(PlayerCommand):
    pass


@dataclass(frozen=True, slots=True)
class Transfer(Command):
    payer: str
    payee: str
    amount: int
    note: str | None = None


@dataclass(frozen=True, slots=True)
class End(BankerCommand):
    pass


@dataclass(frozen=True, slots=True)
class CallTime(BankerCommand):
    pass


@dataclass(frozen=True, slots=True)
class SetClock(BankerCommand):
    """`minutes` are left from now. 0 stops the clock."""

    minutes: int


@dataclass(frozen=True, slots=True)
class Undo(Command):
    action: int | None = None
    to: int | None = None


@dataclass(frozen=True, slots=True)
class ClaimSalary(PlayerCommand):
    on_go: bool | None = None


@dataclass(frozen=True, slots=True)
class PayRent(PlayerCommand):
    square: int
    dice: Dice | None = None
    card: str | None = None
    speed: Speed | None = None


@dataclass(frozen=True, slots=True)
class PayTax(PlayerCommand):
    square: int
    choice: TaxChoice | None = None


@dataclass(frozen=True, slots=True)
class TakePot(PlayerCommand):
    pass


@dataclass(frozen=True, slots=True)
class GoToJail(PlayerCommand):
    pass


@dataclass(frozen=True, slots=True)
class LeaveJail(PlayerCommand):
    pass


@dataclass(frozen=True, slots=True)
class Challenge(PlayerCommand):
    action: int
    note: str


@dataclass(frozen=True, slots=True)
class Dismiss(BankerCommand):
    dispute: int
    note: str | None = None


@dataclass(frozen=True, slots=True)
class Rewind(BankerCommand):
    dispute: int


@dataclass(frozen=True, slots=True)
class Payment:
    """With a `kind`, it books what `action` should have charged, or takes `back` what it did.

    One `in_kind` moves no cash: it is about rent that was met with deeds, or by a bankrupt.
    """

    payer: str
    payee: str
    amount: int
    kind: ReasonKind | None = None
    square: int | None = None
    action: int | None = None
    back: bool = False
    in_kind: bool = False


@dataclass(frozen=True, slots=True)
class DeedFix:
    """In a fix, None leaves a thing as it is."""

    square: int
    owner: str | None = None
    buildings: int | None = None
    mortgaged: bool | None = None


@dataclass(frozen=True, slots=True)
class PlayerFix:
    name: str
    position: int | None = None
    in_jail: bool | None = None
    jail_throws: int | None = None
    release_cards: int | None = None
    passed_go: bool | None = None


@dataclass(frozen=True, slots=True)
class ClaimFix:
    """The rent that `owner` may claim from `player`. An `amount` of 0 drops the claim."""

    player: str
    owner: str
    square: int
    amount: int


StepKind = Literal["buy", "card", "rent_roll", "tax", "move", "fine"]


@dataclass(frozen=True, slots=True)
class MidTurn:
    """A turn that is under way. What it is `awaiting` is about the square that the token is on.

    `amount` is a card's fine, a utility's multiplier, or the worth that is taxed.
    """

    player: str
    throw_due: bool = False
    doubles: int = 0
    total: int = 0
    tycoon: bool = False
    awaiting: StepKind | None = None
    deck: DeckName | None = None
    amount: int = 0
    choices: tuple[int, ...] = ()
    auctions: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Correct(BankerCommand):
    """With no `action`, the ledger and the board simply disagreed.

    Nobody enters `settles`: the disputes that are about `action` without naming it.
    """

    reason: str
    action: int | None = None
    payments: tuple[Payment, ...] = ()
    forgive: tuple[Payment, ...] = ()
    deeds: tuple[DeedFix, ...] = ()
    players: tuple[PlayerFix, ...] = ()
    turn: str | None = None
    settles: tuple[int, ...] = ()
    claims: tuple[ClaimFix, ...] = ()
    mid_turn: MidTurn | None = None


@dataclass(frozen=True, slots=True)
class Approve(Command):
    pass


@dataclass(frozen=True, slots=True)
class Veto(Command):
    pass


Ruling = Dismiss | Rewind | Correct

COMMANDS: dict[str, type[Command]] = {
    "create": Create,
    "add_player": AddPlayer,
    "remove_player": RemovePlayer,
    "reorder_seats": ReorderSeats,
    "start": Start,
    "set_mode": SetMode,
    "roll": Roll,
    "buy": Buy,
    "decline": Decline,
    "bid": Bid,
    "close_auction": CloseAuction,
    "card": DrawCard,
    "pay_fine": PayFine,
    "use_release_card": UseReleaseCard,
    "build": Build,
    "sell_buildings": SellBuildings,
    "mortgage": Mortgage,
    "unmortgage": Unmortgage,
    "raise_cash": RaiseCash,
    "offer_trade": OfferTrade,
    "trade": Trade,
    "accept_trade": AcceptTrade,
    "reject_trade": RejectTrade,
    "pay_with_deed": PayWithDeed,
    "bankrupt": GoBankrupt,
    "resign": Resign,
    "transfer": Transfer,
    "end": End,
    "undo": Undo,
    "salary": ClaimSalary,
    "rent": PayRent,
    "tax": PayTax,
    "free_parking": TakePot,
    "go_to_jail": GoToJail,
    "leave_jail": LeaveJail,
    "challenge": Challenge,
    "dismiss": Dismiss,
    "rewind": Rewind,
    "correct": Correct,
    "approve_ruling": Approve,
    "veto_ruling": Veto,
    "move": MoveTo,
    "claim_rent": ClaimRent,
    "pay_instead": PayInstead,
    "auction_building": AuctionBuilding,
    "amend_deed": AmendDeed,
    "call_time": CallTime,
    "set_clock": SetClock,
}
COMMAND_NAMES = {command: name for name, command in COMMANDS.items()}
