"""The parts that a game's state is made of."""

from dataclasses import dataclass
from typing import NamedTuple

from domain.editions.edition import DeckName, Square
from domain.limits import HOTEL
from domain.money import Reason, ten_per_cent


class HeldCard(NamedTuple):
    deck: DeckName
    card: str | None


@dataclass(slots=True)
class Player:
    name: str
    colour: str
    seated_at: int
    cash: int = 0
    position: int = 0
    in_jail: bool = False
    jail_throws: int = 0
    release_cards: tuple[HeldCard, ...] = ()
    bankrupt: bool = False
    passed_go: bool = False
    # A handicap, where it is not None.
    starting_cash: int | None = None
    salary: int | None = None


@dataclass(slots=True)
class Deed:
    """`buildings` is 5 for a hotel, even in a short game, where its `hotel_level` is 4."""

    square: int
    face: Square
    hotel_level: int
    owner: str | None = None
    buildings: int = 0
    mortgaged: bool = False
    interest_paid: bool = False

    @property
    def condition(self) -> tuple[str | None, int, bool]:
        return self.owner, self.buildings, self.mortgaged

    @property
    def houses(self) -> int:
        return 0 if self.buildings == HOTEL else self.buildings

    @property
    def level(self) -> int:
        """How many buildings were bought for it, counting the houses that a hotel replaced."""
        return self.hotel_level if self.buildings >= self.hotel_level else self.buildings

    def buildings_at(self, level: int) -> int:
        return HOTEL if level == self.hotel_level else level

    def houses_at(self, level: int) -> int:
        return 0 if level == self.hotel_level else level

    @property
    def value(self) -> int:
        """The board price less any mortgage."""
        return self.face.price - (self.face.mortgage if self.mortgaged else 0)

    @property
    def interest(self) -> int:
        return ten_per_cent(self.face.mortgage)

    @property
    def building_refund(self) -> int:
        return self.face.house_cost // 2


class Clock(NamedTuple):
    set_by_action: int
    minutes: int


@dataclass(frozen=True, slots=True)
class Pile:
    """A deck in play. Cards not yet seen lie on top in unknown order, and the rest beneath."""

    unseen: tuple[str, ...]
    seen: tuple[str, ...] = ()

    def __contains__(self, card: str) -> bool:
        return card in self.unseen or card in self.seen

    @property
    def possible_tops(self) -> tuple[str, ...]:
        return self.unseen or self.seen[:1]

    def without(self, card: str) -> "Pile":
        if card in self.unseen:
            return Pile(_less_one(self.unseen, card), self.seen)
        return Pile(self.unseen, _less_one(self.seen, card))

    def with_at_bottom(self, card: str) -> "Pile":
        return Pile(self.unseen, (*self.seen, card))


def _less_one(cards: tuple[str, ...], card: str) -> tuple[str, ...]:
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]


@dataclass(frozen=True, slots=True)
class Debt:
    id: int
    debtor: str
    creditor: str
    amount: int
    reason: Reason


@dataclass(frozen=True, slots=True)
class Auction:
    square: int
    bidder: str | None = None
    bid: int = 0


@dataclass(frozen=True, slots=True)
class Throw:
    """Awaited when nothing else is."""

    player: str
