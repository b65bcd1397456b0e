"""Actions over HTTP on each store: against a bare route, and beside what could slow them."""

import asyncio
import sys
from contextlib import contextmanager
from itertools import chain, repeat
from pathlib import Path
from statistics import median

import psutil

from tests.benchmarks.load import Tables, ask, connection, head, posts, rate, script, streams
from tests.benchmarks.measuring import Figure, each_store, ledger_at, long_game
from tests.support.server import Server

LANES = 8
ROUNDS = 7
SECONDS = 3
GAMES_A_LANE = 90
WITH_BARE_ROUTE = (sys.executable, "-m", "tests.benchmarks.bare", "serve")
ROOT = {"PYTHONPATH": str(Path(__file__).parents[2])}


def figures():
    for name, db in each_store():
        with playing(db) as bench:
            yield bench.against_a_bare_route(name)
            if name == "PostgreSQL":
                yield bench.beside_a_held_write()
                yield bench.against_the_librarys_append(db)
            yield from bench.beside_idle_streams(name)
            yield bench.beside_long_reports(name)


@contextmanager
def playing(db):
    with ledger_at(db) as ledger, Server(db, program=WITH_BARE_ROUTE, env=ROOT) as server:
        yield Bench(ledger, server)


def compared(name, pairs, **target):
    ours, baseline = (median(column) for column in zip(*pairs, strict=True))
    detail = f"{ours:.0f} against {baseline:.0f} a second"
    return Figure(name, median(one / other for one, other in pairs), detail, **target)


class Bench:
    """Each figure is the median over rounds, in which it and its baseline take turns."""

    def __init__(self, ledger, server):
        self.ledger, self.server, self.tables = ledger, server, Tables(ledger)
        self.lanes = self.new_lanes(GAMES_A_LANE)
        asyncio.run(self.actions())

    def new_lanes(self, games):
        return [chain(*(self.tables.lay()[1] for _ in range(games))) for _ in range(LANES)]

    def actions(self):
        return rate(self.server.port, self.lanes, SECONDS)

    def in_turns(self, ours, baseline):
        return [(asyncio.run(ours()), asyncio.run(baseline())) for _ in range(ROUNDS)]

    def against_a_bare_route(self, store):
        lanes = [posts("/bare", "none", repeat(script(0)[1])) for _ in range(LANES)]
        pairs = self.in_turns(self.actions, lambda: rate(self.server.port, lanes, SECONDS))
        return compared(f"{store}: actions a second / a bare insert", pairs, at_least=0.5)

    def against_the_librarys_append(self, db):
        """A shortcut has to save over 15% of a request."""
        lanes, env = self.new_lanes(GAMES_A_LANE // 4), ROOT | {"WITHOUT_THE_SHORTCUT": "1"}
        with Server(db, program=WITH_BARE_ROUTE, env=env) as plain:
            pairs = self.in_turns(lambda: rate(plain.port, lanes, SECONDS), self.actions)
        return compared("PostgreSQL: without the one-statement append / with", pairs, at_most=0.85)

    def beside_a_held_write(self):
        async def held():
            opened, requests = self.tables.lay()
            length = self.ledger.open(opened.id).length
            async with connection(self.server.port) as link:
                with self.ledger.store.connect() as other, other.transaction(force_rollback=True):
                    row = (opened.id, length + 1)
                    other.execute("INSERT INTO boardbank_events VALUES (%s, %s, '', '')", row)
                    waiting = asyncio.create_task(ask(link, next(requests)))
                    found = await self.actions()
                    assert not waiting.done()
                assert await waiting == 201
            return found

        name = "PostgreSQL: with one game's write held for 3 s / with none"
        return compared(name, self.in_turns(held, self.actions), at_least=0.9)

    def beside_idle_streams(self, store):
        process, sizes = psutil.Process(self.server.process.pid), []
        idle = [(self.tables.lay()[0], print) for _ in range(200)] * 5

        async def watched():
            before = process.memory_info().rss
            async with streams(self.server.port, idle):
                sizes.append((process.memory_info().rss - before) / 1e6)
                return await self.actions()

        pairs = self.in_turns(watched, self.actions)
        yield compared(f"{store}: with 1,000 idle streams / with none", pairs, at_least=0.9)
        yield Figure(f"{store}: MB for those streams", max(sizes), at_most=50)

    def beside_long_reports(self, store):
        opened = long_game(5000).store_in(self.ledger)
        request = head("GET", f"/api/v1/games/{opened.id}/stats", opened.banker_token)

        async def report():
            async with connection(self.server.port) as link:
                assert await ask(link, request) == 200

        async def reporting():
            playing = asyncio.create_task(self.actions())
            while not playing.done():
                await report()
            return playing.result()

        asyncio.run(report())
        name = f"{store}: beside reports of 5,000 actions / alone"
        return compared(name, self.in_turns(reporting, self.actions))
