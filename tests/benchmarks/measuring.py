"""Timing things side by side, and saying how they compare."""

import os
import platform
import tempfile
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import median

from ledger.ledger import Ledger
from ledger.storage.address import open_store
from tests.support import postgres
from tests.support.simple_bots import BotGame

# Nobody runs out of money, so a game is as long as it is asked to be.
ENDLESS = {"options": {"starting_cash": 10**7}}


@dataclass
class Figure:
    name: str
    value: float
    detail: str = ""
    at_most: float | None = None
    at_least: float | None = None

    def __str__(self):
        target, met = "", True
        if self.at_most is not None:
            target, met = f"at most {self.at_most:g}", self.value <= self.at_most
        if self.at_least is not None:
            target, met = f"at least {self.at_least:g}", self.value >= self.at_least
        verdict = "" if met else "MISSED"
        return f"  {self.name:<62}{self.value:>9.2f}  {target:<14}{verdict:<7}{self.detail}"


def ratio(name, seconds, baseline, **target):
    detail = f"{seconds * 1000:.2f} ms against {baseline * 1000:.2f} ms"
    return Figure(name, seconds / baseline, detail, **target)


def seconds_of(job):
    started = time.perf_counter()
    job()
    return time.perf_counter() - started


def medians(*jobs, rounds):
    """The jobs take turns, so that a slow moment of the machine falls on all of them."""
    times = [[seconds_of(job) for job in jobs] for _ in range(rounds)]
    return [median(column) for column in zip(*times, strict=True)]


@cache
def long_game(actions):
    table = BotGame(1, ENDLESS)
    assert table.play(actions).game.version == actions
    return table


def game_of_events(events):
    actions = long_game(5000).timeline.actions
    total = 0
    for action in actions:
        total += len(action.events) + 1
        if total >= events:
            return long_game(action.number)
    raise ValueError(events)


def events_in(table):
    return sum(len(action.events) + 1 for action in table.timeline.actions)


@contextmanager
def scratch_db():
    with tempfile.TemporaryDirectory() as folder:
        yield str(Path(folder, "games.db"))


def each_store():
    """The name and the address of an empty store, of each kind in turn."""
    with scratch_db() as db:
        yield "SQLite", db
    if not postgres.is_installed():
        print(f"  {postgres.HOW_TO_GET_IT}")
        return
    cluster = postgres.Postgres()
    try:
        yield "PostgreSQL", cluster.new_database()
    finally:
        cluster.remove()


@contextmanager
def ledger_at(db):
    with closing(open_store(db)) as store:
        yield Ledger(store)


def machine():
    return (
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}"
    )
