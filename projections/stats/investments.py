"""What each deed, group, trade and auction cost and brought in."""

from collections import defaultdict
from dataclasses import dataclass, field

from domain import events as e
from domain.commands import Side
from domain.play.action import Action
from domain.state.game import Game
from projections.stats.fold import Tally
from projections.stats.money import Booking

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
    """What one player got in a deal, what they gave in cash, and the rent that followed."""

    player: str
    deeds: tuple[int, ...]
    board_price: int
    paid: int
    earned_since: int = 0


@dataclass
class Deal:
    action: int
    kind: str
    shares: list[Share] = field(default_factory=list)


class Investments(Tally):
    def __init__(self, game: Game) -> None:
        groups = game.edition.groups
        self.deeds = {square: Investment((square,)) for square in groups}
        self.groups = {group: Investment(group) for group in groups.values()}
        self.deals: list[Deal] = []
        self._group_of = groups
        self._came_by: dict[int, Share] = {}
        self._built_by_auction: dict[int, list[Share]] = defaultdict(list)

    def booked(self, booking: Booking, number: int) -> None:
        if booking.square not in self.deeds or booking.square is None:
            return
        if booking.side == "spending" and booking.kind in INVESTING:
            self._add(booking.square, number, invested=booking.amount)
        elif booking.side == "income" and booking.kind == "rent":
            self._add(booking.square, number, earned=booking.amount)
            shares = (self._came_by.get(booking.square), *self._built_by_auction[booking.square])
            for share in shares:
                if share and share.player == booking.account:
                    share.earned_since += booking.amount

    def _add(self, square: int, number: int, invested: int = 0, earned: int = 0) -> None:
        self.deeds[square].add(number, invested, earned)
        self.groups[self._group_of[square]].add(number, invested, earned)

    def before(self, game: Game, action: Action, event: e.Event) -> None:
        match event:
            case e.DeedPlaced(square=square, owner=str()) if action.number == 1:
                # Bought before the ledger took over, so at the printed prices.
                deed = game.deeds[square]
                built = min(event.buildings, deed.hotel_level) * deed.face.house_cost
                self._add(square, 1, invested=deed.face.price + built)
            case e.Built(square=square, bid=int(bid)):
                share = Share(event.player, (square,), game.deeds[square].face.house_cost, bid)
                self.deals.append(Deal(action.number, "building", [share]))
                self._built_by_auction[square].append(share)
            case e.DeedBought(at_auction=True):
                share = self._share(game, event.player, Side(deeds=(event.square,)), event.price)
                self.deals.append(Deal(action.number, "auction", [share]))
            case e.TradeAgreed(give=give, take=take):
                makers = self._share(game, event.player, take, give.cash)
                takers = self._share(game, event.to, give, take.cash)
                self.deals.append(Deal(action.number, "trade", [makers, takers]))
            case e.DeedTransferred(cause="debt" | "bankruptcy"):
                self._came_by.pop(event.square, None)

    def _share(self, game: Game, player: str, got: Side, paid: int) -> Share:
        share = Share(player, got.deeds, sum(game.deeds[s].face.price for s in got.deeds), paid)
        self._came_by |= dict.fromkeys(got.deeds, share)
        return share
