"""Ways to find an action."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple, get_args

from domain.bank.cash import Paid
from domain.bank.debts import DebtOpened
from domain.money import ReasonKind
from domain.play.action import Action
from domain.play.timeline import Timeline
from domain.shapes import Mark, Text, Whole, leaves_of
from domain.topics import COMMANDS, EVENTS

EVENT_KINDS = {kind.found_as for kind in EVENTS.values() if kind.found_as}
KINDS = sorted({*COMMANDS, *get_args(ReasonKind), *EVENT_KINDS})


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
    return _named(action, "player", "account")


def squares(action: Action) -> set[int]:
    return _named(action, "square", "deed")


def _named(action: Action, *meanings: str) -> set[Any]:
    return {
        value
        for event in action.events
        for shape, value in leaves_of(event, without=Mark.NOT_SEARCHED)
        if isinstance(shape, Text | Whole) and shape.means in meanings
    }


def kinds(action: Action) -> set[str]:
    """Its own type, what its events are found as, and the reason of each payment."""
    found = {action.command.type_name}
    for event in action.events:
        if event.found_as:
            found.add(event.found_as)
        if isinstance(event, Paid | DebtOpened):
            found.update((event.reason.kind, event.reason.booked_as))
    return found


def _sums(action: Action) -> Iterator[int]:
    for event in action.events:
        if isinstance(event, Paid):
            yield event.amount
        elif isinstance(event, DebtOpened):
            yield event.owed
