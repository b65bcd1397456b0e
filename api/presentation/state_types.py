"""The shape of a game's state in the API. The OpenAPI document is made from it."""

from typing import Literal, NotRequired, TypedDict

from api.presentation.open_actions import Move
from api.presentation.references import Leg, Options, RecordedCommand, StoredDealTerm, TradeSide
from domain.editions.edition import DeckName
from domain.editions.switches import DiceSource, Mode
from projections.ownership import Deed
from projections.stats.odds import Risk


class Awaiting(TypedDict):
    what: Literal["roll", "buy", "auction", "card", "rent_roll", "debt", "move", "tax"]
    player: NotRequired[str]
    square: NotRequired[int]
    deck: NotRequired[DeckName]
    or_pay: NotRequired[int]


class Player(TypedDict):
    name: str
    colour: str
    cash: int
    position: int
    in_jail: bool
    jail_throws: int
    release_cards: int
    passed_go: bool
    bankrupt: bool
    net_worth: int
    salary: int
    actions: list[Move]


class Bank(TypedDict):
    houses: int
    hotels: int
    pot: int


class Debt(TypedDict):
    debtor: str
    creditor: str
    amount: int


class Auction(TypedDict):
    square: int
    bidder: str | None
    bid: int


class Offer(TypedDict):
    offer: int
    player: str
    to: str
    give: TradeSide
    take: TradeSide
    others: NotRequired[list[str]]
    legs: NotRequired[list[Leg]]
    terms: NotRequired[list[StoredDealTerm]]
    accepted: NotRequired[list[str]]


class OpenDeal(TypedDict):
    """An open side deal, with the fields of its term. `laps` and `landings` are those left."""

    deal: int
    kind: Literal["loan", "immunity", "share"]
    lender: NotRequired[str]
    borrower: NotRequired[str]
    repay: NotRequired[int]
    laps: NotRequired[int | None]
    visitor: NotRequired[str]
    squares: NotRequired[tuple[int, ...]]
    landings: NotRequired[int | None]
    partner: NotRequired[str]
    percent: NotRequired[int]


class Claim(TypedDict):
    """Rent that its owner may claim."""

    player: str
    square: int
    owner: str
    amount: int


class Dispute(TypedDict):
    dispute: int
    player: str
    challenged: int
    note: str


class ProposedRuling(TypedDict):
    ruling: RecordedCommand
    approvers: tuple[str, ...]


class State(TypedDict):
    id: str
    version: int
    status: Literal["lobby", "playing", "ended"]
    mode: Mode
    dice: DiceSource
    edition: str
    rules: str
    options: Options
    first: str | None
    turn: str | None
    awaiting: Awaiting | None
    players: list[Player]
    deeds: list[Deed]
    bank: Bank
    debts: list[Debt]
    auctions: list[Auction]
    offers: list[Offer]
    claims: list[Claim]
    ends_at: str | None
    time_up: bool
    risk: Risk | None
    disputes: list[Dispute]
    proposed_ruling: ProposedRuling | None
    banker_actions: list[Move]
    winners: list[str]
    name: str | None
    paused: bool
    deals: list[OpenDeal]
