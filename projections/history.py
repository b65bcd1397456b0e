"""Ways to find an action."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from domain import events as e
from domain.commands import COMMAND_NAMES
from domain.play.action import Action
from domain.play.timeline import Timeline

PARTY_FIELDS = (
    "player",
    "to",
    "payer",
    "payee",
    "debtor",
    "creditor",
    "giver",
    "receiver",
    "owner",
    "first",
)

# An action is of its own type's kind, of each payment's, and of these.
EVENT_KINDS: dict[type[e.Event], str] = {
    e.DebtOpened: "debt",
    e.DebtPaidWithDeed: "debt",
    e.Jailed: "jail",
    e.StayedInJail: "jail",
    e.Released: "jail",
    e.RentWaived: "rent",
    e.RentClaimable: "rent",
    e.ClaimClosed: "rent",
    e.BidPlaced: "auction",
    e.AuctionsCalled: "auction",
    e.AuctionPassed: "auction",
    e.TradeOffered: "trade",
    e.TradeAgreed: "trade",
    e.OfferClosed: "trade",
    e.WentBankrupt: "bankruptcy",
    e.Paid: "payment",
    e.DebtForgiven: "debt",
    e.Challenged: "dispute",
    e.ChallengeDismissed: "dispute",
    e.Corrected: "dispute",
    e.Rewound: "dispute",
}


@dataclass(frozen=True)
class Search:
    player: str | None = None
    square: int | None = None
    kind: str | None = None
    min_amount: int | None = None
    max_amount: int | None = None

    def matches(self, action: Action) -> bool:
        return (
            (self.player is None or self.player in parties(action))
            and (self.square is None or self.square in squares(action))
            and (self.kind is None or self.kind in kinds(action))
            and self._has_sum(action)
        )

    def _has_sum(self, action: Action) -> bool:
        if self.min_amount is None and self.max_amount is None:
            return True
        return any(
            (self.min_amount or 0) <= amount <= (self.max_amount or amount)
            for amount in _sums(action)
        )


class Page(NamedTuple):
    actions: list[Action]
    more: bool


def find(
    timeline: Timeline, search: Search, after: int | None, limit: int, *, newest_first: bool
) -> Page:
    """`after` is the last action of the page before, in whichever order the pages run."""
    version = timeline.game.version
    if newest_first:
        numbers = range(version if after is None else min(after - 1, version), 0, -1)
    else:
        numbers = range((after or 0) + 1, version + 1)
    actions = (timeline.actions[number - 1] for number in numbers)
    found = list(islice(filter(search.matches, actions), limit + 1))
    return Page(found[:limit], more=len(found) > limit)


def parties(action: Action) -> set[str]:
    # Being next to throw is no part in the action before.
    events = [event for event in action.events if not isinstance(event, e.TurnPassed)]
    names = {getattr(event, name, None) for event in events for name in PARTY_FIELDS}
    for event in action.events:
        names.update(getattr(event, "winners", ()))
    return {name for name in names if name}


def squares(action: Action) -> set[int]:
    found: set[int | None] = set()
    for event in action.events:
        found.add(getattr(event, "square", None))
        if isinstance(event, e.Paid | e.DebtOpened):
            found.add(event.reason.square)
        elif isinstance(event, e.TradeOffered):
            found.update(event.give.deeds + event.take.deeds)
        elif isinstance(event, e.AuctionsCalled):
            found.update(event.squares)
    return {square for square in found if square is not None}


def kinds(action: Action) -> set[str]:
    found = {COMMAND_NAMES[type(action.command)]}
    for event in action.events:
        if type(event) in EVENT_KINDS:
            found.add(EVENT_KINDS[type(event)])
        if isinstance(event, e.Paid | e.DebtOpened):
            found.update((event.reason.kind, event.reason.booked_as))
    return found


def _sums(action: Action) -> Iterator[int]:
    for event in action.events:
        if isinstance(event, e.Paid):
            yield event.amount
        elif isinstance(event, e.DebtOpened):
            yield event.owed
