"""Who can hold money, why it moves, and how a sum comes about."""

from dataclasses import dataclass
from typing import Literal

from domain.editions.edition import DeckName
from domain.fields import ActionNumber, DealNumber, FreeText, Name, Reckoned, Signed, SquareNumber

BANK = "bank"
POT = "pot"

ReasonKind = Literal[
    "opening_cash",
    "salary",
    "purchase",
    "auction",
    "rent",
    "tax",
    "card",
    "fine",
    "building",
    "building_sale",
    "mortgage",
    "lifting",
    "mortgage_fee",
    "trade",
    "deed_change",
    "bankruptcy",
    "pot_seed",
    "pot_payout",
    "transfer",
    "correction",
    "bonus",
    "advance",
    "loan",
    "repayment",
    "rent_share",
    "pot_closed",
]
TermKind = Literal[
    "stated",
    "salary",
    "site_rent",
    "house_rent",
    "hotel_rent",
    "station_rent",
    "utility_rate",
    "card_rate",
    "house_repairs",
    "hotel_repairs",
    "half_building_cost",
    "mortgage",
    "interest",
    "deed_handed_over",
    "tenth_of_worth",
    "winning_bid",
    "share_of_rent",
]


@dataclass(frozen=True, slots=True)
class Term:
    """One line of a sum's working: `each` × `times`.

    `count` is the houses built, the deeds held, the worth that is taxed, or a share in per cent.
    """

    what: TermKind
    each: Signed
    times: Reckoned = 1
    because: Literal["whole_group", "card", "throw", "on_go"] | None = None
    count: Reckoned | None = None


@dataclass(frozen=True, slots=True)
class Reason:
    """Why money moves. A sum that was simply stated has no working.

    A correction `books` a sum of some kind for the action `charged_in`, or takes it `back`.
    """

    kind: ReasonKind
    square: SquareNumber | None = None
    working: tuple[Term, ...] = ()
    deck: DeckName | None = None
    card: Name | None = None
    note: FreeText | None = None
    mends: ActionNumber | None = None
    books: ReasonKind | None = None
    charged_in: ActionNumber | None = None
    back: bool = False
    deal: DealNumber | None = None

    @property
    def booked_as(self) -> ReasonKind:
        return self.books or self.kind

    @property
    def total(self) -> int:
        return sum(term.each * term.times for term in self.working)


def ten_per_cent(amount: int) -> int:
    return -(-amount // 10)
