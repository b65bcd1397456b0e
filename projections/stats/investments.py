"""What each deed, group, trade and auction cost and brought in."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from operator import itemgetter
from typing import NamedTuple

from domain.bank.buildings import Built
from domain.bank.deeds import DeedBought, DeedPlaced, DeedTransferred
from domain.bank.trades import TradeAgreed
from domain.events import Event
from domain.money import BANK
from domain.play.action import Action
from domain.state.game import Game
from projections.bookings import Booking, Item, totals
from projections.tallies import Tally

INVESTING = ("purchase", "auction", "building")


@dataclass
class Investment:
    """`paid_off_at` is the action since which the rents have covered all that was put in."""

    squares: tuple[int, ...]
    invested: int = 0
    earned: int = 0
    returned: float | None = None
    paid_off_at: int | None = None

    def add(self, number: int, invested: int = 0, earned: int = 0) -> None:
        self.invested += invested
        self.earned += earned
        self.returned = self.earned / self.invested if self.invested > 0 else None
        self.paid_off_at = (
            (self.paid_off_at or number) if self.earned >= self.invested > 0 else None
        )


@dataclass
class Share:
    """What one player got in a deal, the cash either way, and the rent that followed.

    `sellers` has the same deeds by whom they came from, who at an auction is the bank.
    """

    player: str
    deeds: tuple[int, ...]
    board_price: int
    paid: int
    earned_since: int = 0
    received: int = 0
    sellers: dict[str, tuple[int, ...]] = field(default_factory=dict)


@dataclass
class Deal:
    action: int
    kind: str
    shares: list[Share] = field(default_factory=list)


class Change(NamedTuple):
    number: int
    square: int
    invested: int = 0
    earned: int = 0


class Dealings(Tally):
    """It notes the deals as they pass, and no sums, since a correction can still change those."""

    def __init__(self) -> None:
        self.deals: list[Deal] = []
        self.taken_over: list[Change] = []
        self.auction_prices: dict[tuple[int, int], int] = {}
        # The action and the square of each deed that went for a debt.
        self.given_up: list[tuple[int, int]] = []

    def before(self, game: Game, action: Action, event: Event) -> None:
        number = action.number
        match event:
            case DeedPlaced(square=square, owner=str()) if number == 1:
                # Bought before the ledger took over, so at the printed prices.
                deed = game.deeds[square]
                built = min(event.buildings, deed.hotel_level) * deed.face.house_cost
                self.taken_over.append(Change(1, square, invested=deed.face.price + built))
            case Built(square=square, bid=int(bid)):
                share = _from_the_bank(
                    event.player, square, game.deeds[square].face.house_cost, bid
                )
                self.deals.append(Deal(number, "building", [share]))
            case DeedBought(at_auction=True):
                self.auction_prices[number, event.square] = game.deeds[event.square].face.price
            case TradeAgreed() if event.handovers:
                shares = [_share_in(game, event, name) for name in event.parties]
                self.deals.append(Deal(number, "trade", shares))
            case DeedTransferred(cause="debt" | "bankruptcy"):
                self.given_up.append((number, event.square))


class Investments:
    """The sums, as the books now have them."""

    def __init__(self, game: Game, dealings: Dealings, bookings: Sequence[Booking]) -> None:
        groups = game.edition.groups
        self.deeds = {square: Investment((square,)) for square in groups}
        self.groups = {group: Investment(group) for group in groups.values()}
        self.deals: list[Deal] = []
        self._game = game
        self._dealings = dealings
        # By square: when it changed hands, and by which share of a deal, if any.
        self._came_by: dict[int, list[tuple[int, Share | None]]] = defaultdict(list)
        for deal in dealings.deals:
            self._add_deal(replace(deal, shares=[replace(share) for share in deal.shares]))
        for number, square in dealings.given_up:
            self._came_by[square].append((number, None))
        self._count(bookings)

    def _add_deal(self, deal: Deal) -> None:
        self.deals.append(deal)
        for share in deal.shares if deal.kind != "building" else ():
            for square in share.deeds:
                self._came_by[square].append((deal.action, share))

    def _count(self, bookings: Sequence[Booking]) -> None:
        got = totals(bookings, "cash", "in_kind")
        self._price_deals(got + totals(bookings, "owed"))
        self._credit_shares(got)
        changes = [*self._dealings.taken_over, *self._traded(), *_booked(bookings, got)]
        for number, square, invested, earned in sorted(changes):
            if square in self.deeds:
                self.deeds[square].add(number, invested, earned)
                self.groups[self._game.edition.groups[square]].add(number, invested, earned)

    def _price_deals(self, charged: Counter[Item]) -> None:
        traded: Counter[tuple[int, str]] = Counter()
        received: Counter[tuple[int, str]] = Counter()
        for (number, payer, payee, kind, square), amount in charged.items():
            if kind == "trade":
                traded[number, payer] += amount
                received[number, payee] += amount
            elif kind == "auction" and square is not None and square in self.deeds:
                price_now = _price_of(self._game, (square,))
                price = self._dealings.auction_prices.get((number, square), price_now)
                share = _from_the_bank(payer, square, price, amount)
                self._add_deal(Deal(number, "auction", [share]))
        self.deals.sort(key=lambda deal: deal.action)
        for deal in self.deals:
            for share in deal.shares if deal.kind == "trade" else ():
                share.paid = traded[deal.action, share.player]
                share.received = received[deal.action, share.player]

    def _credit_shares(self, got: Counter[Item]) -> None:
        for changes in self._came_by.values():
            changes.sort(key=itemgetter(0))
        buildings = [deal for deal in self.deals if deal.kind == "building"]
        for item, amount in got.items():
            if item.kind != "rent" or item.square is None:
                continue
            changes = self._came_by[item.square]
            place = bisect_right(changes, item.action, key=itemgetter(0))
            shares = [deal.shares[0] for deal in buildings if deal.action < item.action]
            for share in (changes[place - 1][1] if place else None, *shares):
                if share and share.player == item.payee and item.square in share.deeds:
                    share.earned_since += amount

    def _traded(self) -> Iterator[Change]:
        """What a side paid, less what it was paid, is shared among its new deeds by their price."""
        for deal in (deal for deal in self.deals if deal.kind == "trade"):
            for share in deal.shares:
                left = max(share.paid - share.received, 0)
                price = _price_of(self._game, share.deeds)
                for square in share.deeds:
                    own_price = _price_of(self._game, (square,))
                    part = left * own_price // price
                    left, price = left - part, price - own_price
                    yield Change(deal.action, square, invested=part)


def _share_in(game: Game, trade: TradeAgreed, name: str) -> Share:
    deeds = trade.received_by(name).deeds
    passed = {seller: trade.passing(seller, name).deeds for seller in trade.parties}
    sellers = {seller: sold for seller, sold in passed.items() if sold}
    return Share(name, deeds, _price_of(game, deeds), 0, sellers=sellers)


def _from_the_bank(name: str, square: int, price: int, bid: int) -> Share:
    return Share(name, (square,), price, bid, sellers={BANK: (square,)})


def _price_of(game: Game, squares: tuple[int, ...]) -> int:
    return sum(game.deeds[square].face.price for square in squares)


def _booked(bookings: Sequence[Booking], got: Counter[Item]) -> Iterator[Change]:
    """A sum counts from when its debt was met, or else from the action that it belongs to."""
    met_at = {
        each.item: each.number for each in bookings if each.form == "owed" and each.amount < 0
    }
    for item, amount in got.items():
        number = met_at.get(item, item.action)
        if item.square is not None and item.kind == "rent":
            yield Change(number, item.square, earned=amount)
        elif item.square is not None and item.kind in INVESTING:
            yield Change(number, item.square, invested=amount)
