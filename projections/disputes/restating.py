"""A game's actions, with each payment of a correction named as the report books it."""

from collections.abc import Iterator
from dataclasses import replace

from domain.bank.cash import Paid
from domain.events import Event
from domain.play.action import Action
from projections.bookings import Part, books_of


def restated(story: list[Action]) -> Iterator[Action]:
    paid = books_of(story).paid
    for action in story:
        payments = iter(paid[action.number])
        events: list[Event] = []
        for event in action.events:
            events += _in_parts(event, next(payments)) if isinstance(event, Paid) else [event]
        yield action._replace(events=tuple(events))


def _in_parts(paid: Paid, parts: list[Part]) -> list[Paid]:
    if paid.reason.kind != "correction":
        return [paid]
    return [
        replace(
            paid,
            amount=abs(amount),
            reason=replace(paid.reason, books=item.kind, square=item.square, back=amount < 0),
        )
        for item, amount in parts
    ]
