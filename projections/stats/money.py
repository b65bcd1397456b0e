"""Income and spending by kind, who paid whom, and the rents."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from projections.bookings import Booking, totals


@dataclass
class Flow:
    payer: str
    payee: str
    amount: int


class Money:
    """All of it is cash, but for the rents, which count whatever their creditor really got."""

    def __init__(self, bookings: Sequence[Booking]) -> None:
        self.rent_paid: Counter[str] = Counter()
        self.rent_received: Counter[str] = Counter()
        self._income: dict[str, Counter[str]] = defaultdict(Counter)
        self._spending: dict[str, Counter[str]] = defaultdict(Counter)
        self._flows: Counter[tuple[str, str]] = Counter()
        for item, amount in totals(bookings, "cash").items():
            self._income[item.payee][item.kind] += amount
            self._spending[item.payer][item.kind] += amount
            self._flows[item.payer, item.payee] += amount
        for item, amount in totals(bookings, "cash", "in_kind").items():
            if item.kind == "rent":
                self.rent_paid[item.payer] += amount
                self.rent_received[item.payee] += amount

    def income(self, account: str) -> dict[str, int]:
        return {kind: total for kind, total in self._income[account].most_common() if total}

    def spending(self, account: str) -> dict[str, int]:
        return {kind: total for kind, total in self._spending[account].most_common() if total}

    @property
    def flows(self) -> list[Flow]:
        flows = (Flow(*pair, total) for pair, total in sorted(self._flows.items()) if total)
        return sorted(flows, key=lambda flow: -flow.amount)
