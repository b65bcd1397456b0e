"""Ways to find an action."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple, get_args

from domain.bank.cash import Paid
from domain.bank.debts import DebtOpened
from domain.bank.dice import DiceThrown
from domain.events import Event
from domain.lobby.creation import GameCreated
from domain.money import ReasonKind
from domain.play.action import Action
from domain.play.timeline import Timeline
from domain.shapes import Mark, Text, Whole, leaves_of
from domain.topics import COMMANDS, EVENTS
from projections.projection import OfEveryAction

EVENT_KINDS = {kind.found_as for kind in EVENTS.values() if kind.found_as}
KINDS = sorted({*COMMANDS, *get_args(ReasonKind), *EVENT_KINDS})
PAYMENT_KINDS = {*get_args(ReasonKind), "payment", "debt"}
KINDS_OF_ONE_EVENT = {*PAYMENT_KINDS, "jail"}
# Their money names no square, and is for all the deeds that change hands with it.
FOR_ALL_ITS_DEEDS = {("kind", "trade"), ("kind", "bankruptcy")}

# A field of a search, and a value that finds an action.
Term = tuple[str, Any]
SEARCHED_AS = {"player": "player", "account": "player", "square": "square", "deed": "square"}


@dataclass(frozen=True)
class Search:
    player: str | None = None
    square: int | None = None
    kind: str | None = None
    min_amount: int | None = None
    max_amount: int | None = None

    @property
    def terms(self) -> list[Term]:
        given = {"player": self.player, "square": self.square, "kind": self.kind}
        return [(name, value) for name, value in given.items() if value is not None]

    def fits(self, action: Action) -> bool:
        """Whether the terms, which the action has somewhere, are about one and the same thing."""
        if self.kind == "roll" and self.player and not _is_throw_of(action, self.player):
            return False
        asks_for_a_sum = self.min_amount is not None or self.max_amount is not None
        if not asks_for_a_sum and self.kind not in KINDS_OF_ONE_EVENT:
            return True
        wanted = set(self.terms)
        if asks_for_a_sum and self.kind not in PAYMENT_KINDS:
            # A throw has no sum of its own: it is the occasion of the payments that are sought.
            wanted.discard(("kind", self.kind))
        events = filter(self._has_the_sum, action.events) if asks_for_a_sum else action.events
        return any(wanted <= _terms_within(action, event) for event in events)

    def _has_the_sum(self, event: Event) -> bool:
        if not isinstance(event, Paid | DebtOpened):
            return False
        amount = event.amount if isinstance(event, Paid) else event.owed
        most = amount if self.max_amount is None else self.max_amount
        return (self.min_amount or 0) <= amount <= most


class History(OfEveryAction):
    """An index of the actions by player, square and kind. The undone ones stay in it."""

    def start(self, created: GameCreated) -> None:
        self._numbers: dict[Term, list[int]] = defaultdict(list)

    def apply(self, action: Action) -> None:
        for term in terms_of(action):
            self._numbers[term].append(action.number)

    def with_all(self, terms: list[Term]) -> list[int]:
        return sorted(set.intersection(*(set(self._numbers.get(term, ())) for term in terms)))


class Page(NamedTuple):
    actions: list[Action]
    more: bool


def find(
    timeline: Timeline, search: Search, after: int | None, limit: int, *, newest_first: bool
) -> Page:
    """`after` is the last action of the page before, in whichever order the pages run."""
    version = timeline.game.version
    numbers: Sequence[int] = range(1, version + 1)
    if search.terms:
        with History.of(timeline, version) as history:
            numbers = history.with_all(search.terms)
    if newest_first:
        numbers = numbers[: None if after is None else bisect_left(numbers, after)][::-1]
    else:
        numbers = numbers[bisect_right(numbers, after or 0) :]
    actions = (timeline.actions[number - 1] for number in numbers)
    found = list(islice(filter(search.fits, actions), limit + 1))
    return Page(found[:limit], more=len(found) > limit)


def terms_of(action: Action) -> set[Term]:
    """Its kinds are its own type, what its events are found as, and each payment's reason."""
    terms: set[Term] = {("kind", action.command.type_name)}
    for event in action.events:
        terms.update(_own_terms(event))
    return terms


def _own_terms(event: Event) -> Iterator[Term]:
    if event.found_as:
        yield "kind", event.found_as
    if isinstance(event, Paid | DebtOpened):
        yield "kind", event.reason.kind
        yield "kind", event.reason.booked_as
    for shape, value in leaves_of(event, without=Mark.NOT_SEARCHED):
        if isinstance(shape, Text | Whole) and shape.means in SEARCHED_AS:
            yield SEARCHED_AS[shape.means], value


def _terms_within(action: Action, event: Event) -> set[Term]:
    """The first event stands for what was entered, such as a card that moves no money."""
    terms = set(_own_terms(event))
    if event is action.events[0]:
        terms.add(("kind", action.command.type_name))
    if terms & FOR_ALL_ITS_DEEDS:
        terms |= {term for term in terms_of(action) if term[0] == "square"}
    return terms


def _is_throw_of(action: Action, player: str) -> bool:
    return any(isinstance(x, DiceThrown) and x.player == player for x in action.events)
