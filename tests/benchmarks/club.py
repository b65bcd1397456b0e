"""A club night: 200 tables of five devices, in games of real length."""

import asyncio
import time
from collections import Counter
from contextlib import AsyncExitStack
from functools import cache
from itertools import count, islice
from random import Random
from statistics import median, quantiles

import psutil

from tests.benchmarks.load import Tables, ask, connection, page_request, script, streams
from tests.benchmarks.measuring import Figure, each_store, ledger_at, ratio
from tests.support.server import Server

TABLES = 200
DEVICES = 5
SECONDS = 60
EARLY, LATE = 40, 400
ROUNDS_IN_TURN = 5
# The seconds between a table's actions, and whether its devices then fetch their page.
NIGHTS = ((2, False), (2, True), (10, True))


@cache
def long_enough():
    return list(islice((seed for seed in count() if len(script(seed)) > LATE + 100), 10))


def laid(ledger, played, how_many=TABLES):
    tables = Tables(ledger, long_enough())
    return [tables.lay(played) for _ in range(how_many)]


def megabytes(server):
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


def figures():
    for name, db in each_store():
        with ledger_at(db) as ledger:
            late, early = laid(ledger, LATE), laid(ledger, EARLY)
            with Server(db) as one, Server(db) as other:
                times = asyncio.run(in_turn((one, late), (other, early)))
                yield ratio(f"{name}: an action at 200 tables, 400 in / 40 in", *times, at_most=1.3)
                yield Figure(f"{name}: MB resident for them", megabytes(one), at_most=300)
            for pace, with_pages in NIGHTS:
                yield from of_a_night(name, db, ledger, pace, with_pages)


async def in_turn(*clubs):
    """Each club's median action. Its tables act one after another, and then redraw their pages."""
    times = [[] for _ in clubs]
    for round_ in range(1 + ROUNDS_IN_TURN):
        for number in range(TABLES):
            for found, (server, tables) in zip(times, clubs, strict=True):
                opened, requests = tables[number]
                async with connection(server.port) as link:
                    started = time.perf_counter()
                    assert await ask(link, next(requests)) == 201
                    # The first round opens the games.
                    if round_:
                        found.append(time.perf_counter() - started)
                    for _ in range(DEVICES):
                        assert await ask(link, page_request(opened)) == 200
    return map(median, times)


def of_a_night(store, db, ledger, pace, with_pages):
    name = f"{store}, every {pace} s{', with pages' * with_pages}"
    one, many = laid(ledger, LATE, 1), laid(ledger, LATE)
    with Server(db) as server:
        alone, _ = asyncio.run(night(server.port, one, 0.5, 30, with_pages))
        process = psutil.Process(server.process.pid)
        started, busy = time.perf_counter(), sum(process.cpu_times()[:2])
        times, errors = asyncio.run(night(server.port, many, pace, SECONDS // pace, with_pages))
        seconds, busy = time.perf_counter() - started, sum(process.cpu_times()[:2]) - busy
        size = megabytes(server)
    detail = f"{len(times)} actions in {seconds:.0f} s {dict(errors) or ''}"
    yield Figure(f"{name}: errors", errors.total(), detail, at_most=0)
    slow = quantiles(times, n=100)[-1]
    yield ratio(f"{name}: 99th percentile / alone", slow, median(alone), at_most=10)
    yield Figure(f"{name}: MB resident", size, f"{busy / seconds:.0%} of a core", at_most=300)


async def night(port, tables, pace, rounds, with_pages):
    """Each action's round trip. A refusal, or an action that a device misses, is an error."""
    times, heard, chance = [], [[] for _ in range(len(tables) * DEVICES)], Random(1)
    statuses = Counter()

    async def play(opened, requests):
        due = time.perf_counter() + chance.uniform(0, pace)
        async with AsyncExitStack() as stack:
            wanted = range(DEVICES if with_pages else 1)
            links = [await stack.enter_async_context(connection(port)) for _ in wanted]
            for number in range(rounds):
                await asyncio.sleep(due + number * pace - time.perf_counter())
                started = time.perf_counter()
                statuses.update([await ask(links[0], next(requests))])
                times.append(time.perf_counter() - started)
                if with_pages:
                    pages = (ask(link, page_request(opened)) for link in links)
                    statuses.update(await asyncio.gather(*pages))

    listeners = [(tables[at // DEVICES][0], numbers.append) for at, numbers in enumerate(heard)]
    async with streams(port, listeners):
        await asyncio.gather(*(play(*table) for table in tables))
        await asyncio.sleep(1)
    expected = list(range(LATE + 2, LATE + 2 + rounds))
    behind = Counter("devices behind" for numbers in heard if numbers != expected)
    return times, behind + Counter({code: n for code, n in statuses.items() if code >= 300})
