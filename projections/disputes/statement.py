"""One account's payments, with a running total."""

from itertools import islice
from typing import NamedTuple

from domain.bank.cash import Paid
from domain.money import Reason
from domain.play.timeline import Timeline

LOOKS_BACK = 200


class StatementLine(NamedTuple):
    action: int
    paid: Paid
    change: int
    balance: int


def statement(timeline: Timeline, version: int, account: str) -> list[StatementLine]:
    lines, balance = [], 0
    for action in timeline.story(version):
        for event in action.events:
            if isinstance(event, Paid) and account in (event.payer, event.payee):
                change = event.change_for(account)
                balance += change
                lines.append(StatementLine(action.number, event, change, balance))
    return lines


class LastChange(NamedTuple):
    amount: int
    reasons: list[Reason]


def last_change(timeline: Timeline, version: int, account: str) -> LastChange | None:
    """What the newest action that changed this cash did to it, all its payments together."""
    for action in islice(timeline.standing(version), LOOKS_BACK):
        payments = [
            event
            for event in action.events
            if isinstance(event, Paid) and account in (event.payer, event.payee)
            if event.reason.kind != "opening_cash"
        ]
        if change := sum(paid.change_for(account) for paid in payments):
            return LastChange(change, [paid.reason for paid in payments])
    return None
