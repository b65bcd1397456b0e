"""One account's payments, with a running total."""

from typing import NamedTuple

from domain.bank.cash import Paid
from domain.play.timeline import Timeline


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
                change = event.amount if event.payee == account else -event.amount
                balance += change
                lines.append(StatementLine(action.number, event, change, balance))
    return lines
