"""What every sum of a game was for, and what became of it. Corrections count where they belong."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, cast

from domain.bank.cash import Paid
from domain.bank.debts import DebtOpened
from domain.bank.insolvency import DebtLapsed, DebtPaidWithDeed, WentBankrupt
from domain.events import Event
from domain.lobby.creation import GameCreated
from domain.money import Reason, ReasonKind
from domain.play.action import Action
from domain.rulings.corrections import Corrected, DebtForgiven
from domain.rulings.rebooking import reason_for
from domain.state.game import Game
from projections.tallies import Tallies, Tally

# A debt is met `in_kind` by deeds, or by all that a bankrupt leaves.
Form = Literal["cash", "in_kind", "owed"]


class Item(NamedTuple):
    """What one action charged one side, for one thing."""

    action: int
    payer: str
    payee: str
    kind: ReasonKind
    square: int | None


class Part(NamedTuple):
    """Of a payment or a debt. It is negative where it takes its item back."""

    item: Item
    amount: int


class Booking(NamedTuple):
    """`number` is the action that booked it, which can be later than its item's."""

    number: int
    form: Form
    item: Item
    amount: int


def totals(bookings: Iterable[Booking], *forms: Form) -> Counter[Item]:
    sums: Counter[Item] = Counter()
    for booking in bookings:
        if booking.form in forms:
            sums[booking.item] += booking.amount
    return sums


class Books(Tally):
    def __init__(self) -> None:
        self.bookings: list[Booking] = []
        self.debts: dict[int, list[Part]] = {}
        # By action, the parts of each of its payments.
        self.paid: dict[int, list[list[Part]]] = defaultdict(list)
        self._charged: Counter[Item] = Counter()
        self._by_action: dict[int, list[Part]] = defaultdict(list)

    def before(self, game: Game, action: Action, event: Event) -> None:
        number = action.number
        match event:
            case Paid(debt=None):
                parts = self._parts(number, event.payer, event.payee, event.amount, event.reason)
                self._book(number, "cash", parts)
                self.paid[number].append(parts)
            case Paid(debt=int(debt)):
                self.paid[number].append(self._meet(number, debt, event.amount, "cash"))
            case DebtOpened():
                parts = self._parts(number, event.debtor, event.creditor, event.owed, event.reason)
                self._book(number, "owed", parts)
                self.debts[event.debt] = parts
            case DebtPaidWithDeed():
                self._meet(number, event.debt, event.value, "in_kind")
            case WentBankrupt():
                self._share_out_estate(game, number, event)
            case DebtLapsed() | DebtForgiven():
                self._book(number, "owed", self.debts.pop(event.debt, []), sign=-1)
            case Corrected():
                for each in event.in_kind:
                    reason = reason_for(each, event.mends)
                    item = _item_of(number, each.payer, each.payee, reason)
                    amount = -min(each.amount, self._charged[item]) if each.back else each.amount
                    self._book(number, "in_kind", [Part(item, amount)])

    def _book(self, number: int, form: Form, parts: Sequence[Part], sign: int = 1) -> None:
        for item, amount in parts:
            self.bookings.append(Booking(number, form, item, sign * amount))
            self._charged[item] += sign * amount

    def _parts(self, number: int, payer: str, payee: str, amount: int, why: Reason) -> list[Part]:
        """No more is taken back than was charged, and the rest is a correction and nothing else."""
        item, parts = _item_of(number, payer, payee, why), []
        if why.back:
            parts = _up_to(amount, [Part(item, -max(self._charged[item], 0))])
            item = Item(item.action, payer, payee, "correction", None)
        elif why.mends is not None and why.books is None:
            parts = _up_to(amount, self._reversals(why.mends, payer, payee))
        if rest := amount - _size(parts):
            parts.append(Part(item, rest))
        self._by_action[number] += parts
        return parts

    def _reversals(self, mended: int, payer: str, payee: str) -> Iterator[Part]:
        """A payment that names nothing refunds what went the other way in the mended action."""
        sums: Counter[Item] = Counter()
        for item, amount in self._by_action[mended]:
            sums[item] += amount
        # The square's own charge comes after any salary on the way to it.
        for item, amount in reversed(sums.items()):
            if amount > 0 and (item.payee, item.payer) == (payer, payee):
                yield Part(item, -max(min(amount, self._charged[item]), 0))
            elif amount < 0 and (item.payer, item.payee) == (payer, payee):
                yield Part(item, -amount)

    def _meet(self, number: int, debt: int, most: int, form: Form) -> list[Part]:
        owed = dict(self.debts.pop(debt, []))
        met = _up_to(most, map(Part._make, owed.items()))
        self._book(number, "owed", met, sign=-1)
        self._book(number, form, met)
        for item, amount in met:
            owed[item] -= amount
        if left := [Part(item, amount) for item, amount in owed.items() if amount]:
            self.debts[debt] = left
        return met

    def _share_out_estate(self, game: Game, number: int, event: WentBankrupt) -> None:
        player = game.players[event.player]
        deeds = game.deeds_of(player)
        estate = player.cash + sum(deed.value + deed.level * deed.building_refund for deed in deeds)
        for debt in game.debts:
            if (debt.debtor, debt.creditor) == (event.player, event.creditor):
                estate -= _size(self._meet(number, debt.id, estate, "in_kind"))


def _item_of(number: int, payer: str, payee: str, reason: Reason) -> Item:
    sides = (payee, payer) if reason.back else (payer, payee)
    action = reason.charged_in or reason.mends or number
    return Item(action, *sides, reason.booked_as, reason.square)


def _size(parts: Iterable[Part]) -> int:
    return sum(abs(part.amount) for part in parts)


def _up_to(most: int, parts: Iterable[Part]) -> list[Part]:
    taken = []
    for item, amount in parts:
        if size := min(abs(amount), most):
            taken.append(Part(item, size if amount > 0 else -size))
            most -= size
    return taken


class Bookkeeping(Tallies):
    def new_tallies(self, created: GameCreated) -> list[Tally]:
        self.books = Books()
        return [self.books]


def books_of(story: Sequence[Action]) -> Books:
    """Of any run of actions from the first on, such as one that never happened."""
    bookkeeping = Bookkeeping()
    bookkeeping.start(cast(GameCreated, story[0].events[0]))
    for action in story:
        bookkeeping.apply(action)
    return bookkeeping.books
