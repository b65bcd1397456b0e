"""What the middle of the board shows of one action, large enough to read from a sofa."""

from collections import Counter, defaultdict
from typing import NamedTuple

from domain.bank.cards import CardDrawn
from domain.bank.cash import Paid
from domain.bank.dice import DiceThrown
from domain.bank.jail import Jailed
from domain.money import Reason
from domain.play.action import Action
from domain.referee.movement import TokenMoved

MOST_FLOWS = 2


class Flow(NamedTuple):
    """Each of the payers gave each of the payees `amount`, for these reasons together."""

    payers: tuple[str, ...]
    payees: tuple[str, ...]
    amount: int
    reasons: list[Reason]


class Spotlight(NamedTuple):
    thrown: DiceThrown | None
    drawn: CardDrawn | None
    flows: list[Flow]
    reached: list[int]


def spotlight(action: Action) -> Spotlight:
    events = action.events
    thrown = next((event for event in events if isinstance(event, DiceThrown)), None)
    drawn = next((event for event in events if isinstance(event, CardDrawn)), None)
    reached = [event.square for event in events if isinstance(event, TokenMoved | Jailed)]
    return Spotlight(
        thrown, drawn, _flows([x for x in events if isinstance(x, Paid)]), reached[-1:]
    )


def _flows(payments: list[Paid]) -> list[Flow]:
    """The largest, in their order. The same sum to or from everybody is one flow."""
    sums: Counter[tuple[str, str]] = Counter()
    reasons = defaultdict(list)
    for paid in payments:
        sums[paid.payer, paid.payee] += paid.amount
        reasons[paid.payer, paid.payee].append(paid.reason)
    payees: dict[tuple[str, int], tuple[str, ...]] = defaultdict(tuple)
    for (payer, payee), amount in sums.items():
        payees[payer, amount] += (payee,)
    payers: dict[tuple[tuple[str, ...], int], tuple[str, ...]] = defaultdict(tuple)
    for (payer, amount), paid_to in payees.items():
        payers[paid_to, amount] += (payer,)
    flows = [
        Flow(paid_by, paid_to, amount, reasons[paid_by[0], paid_to[0]])
        for (paid_to, amount), paid_by in payers.items()
    ]
    largest = sorted(flows, key=lambda flow: -flow.amount)[:MOST_FLOWS]
    return [flow for flow in flows if flow in largest]
