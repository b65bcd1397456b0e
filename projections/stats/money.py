"""Income and spending by kind, and who paid whom. A correction counts against what it mends."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from domain.events import DebtOpened, Event, Paid
from domain.play.action import Action
from domain.state.game import Game
from projections.stats.fold import Tally

Side = Literal["income", "spending"]


class Booking(NamedTuple):
    """One account's side of a payment. A refund is a negative sum on the side that it refunds."""

    account: str
    side: Side
    kind: str
    square: int | None
    amount: int
    other: str


@dataclass
class Flow:
    payer: str
    payee: str
    amount: int


class Money(Tally):
    def __init__(self, booked: Callable[[Booking, int], None]) -> None:
        self.totals: dict[tuple[str, Side], Counter[str]] = defaultdict(Counter)
        self._flows: Counter[tuple[str, str]] = Counter()
        self._booked = booked
        self._by_action: dict[int, list[Booking]] = defaultdict(list)

    def before(self, game: Game, action: Action, event: Event) -> None:
        if isinstance(event, DebtOpened):
            self._by_action[action.number] += _sides(
                event.debtor, event.creditor, event.owed, event
            )
        elif isinstance(event, Paid):
            bookings = _sides(event.payer, event.payee, event.amount, event)
            if event.reason.mends is not None:
                mended = self._by_action[event.reason.mends]
                bookings = [each for booking in bookings for each in _against(booking, mended)]
            if event.debt is None:
                self._by_action[action.number] += bookings
            for booking in bookings:
                self._book(booking, action.number)

    def _book(self, booking: Booking, number: int) -> None:
        self.totals[booking.account, booking.side][booking.kind] += booking.amount
        if booking.side == "spending":
            self._flows[booking.account, booking.other] += booking.amount
        self._booked(booking, number)

    def of(self, account: str, side: Side) -> dict[str, int]:
        return {kind: total for kind, total in self.totals[account, side].most_common() if total}

    @property
    def flows(self) -> list[Flow]:
        return [Flow(*pair, total) for pair, total in self._flows.most_common() if total]


def _sides(payer: str, payee: str, amount: int, event: Paid | DebtOpened) -> list[Booking]:
    kind, square = event.reason.kind, event.reason.square
    return [
        Booking(payer, "spending", kind, square, amount, payee),
        Booking(payee, "income", kind, square, amount, payer),
    ]


def _against(booking: Booking, mended: list[Booking]) -> Iterator[Booking]:
    """Refund what this account had on the other side, first with the same party, then add on."""
    left = booking.amount
    opposite = [b for b in mended if b.account == booking.account and b.side != booking.side]
    for original in sorted(opposite, key=lambda each: each.other != booking.other):
        if (refund := min(left, original.amount)) > 0:
            mended[mended.index(original)] = original._replace(amount=original.amount - refund)
            left -= refund
            yield original._replace(amount=-refund)
    if left:
        # The square's own charge comes after any salary on the way to it.
        like = mended[-1] if mended else booking
        yield booking._replace(kind=like.kind, square=like.square, amount=left)
