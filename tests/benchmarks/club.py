"""A club night: 200 tables of five devices, and an action every two seconds at each."""

import asyncio
import time
from random import Random
from statistics import median, quantiles

import psutil

from tests.benchmarks.load import Tables, ask, connection, streams
from tests.benchmarks.measuring import Figure, each_store, ledger_at, ratio
from tests.support.server import Server

TABLES = 200
DEVICES = 5
PACE_SECONDS = 2
SECONDS = 60
ALREADY_PLAYED = 100


def figures():
    for name, db in each_store():
        with ledger_at(db) as ledger, Server(db) as server:
            tables = Tables(ledger)
            alone, _ = asyncio.run(night(server.port, [tables.lay(ALREADY_PLAYED)]))
            many = [tables.lay(ALREADY_PLAYED) for _ in range(TABLES)]
            process = psutil.Process(server.process.pid)
            busy = sum(process.cpu_times()[:2])
            times, errors = asyncio.run(night(server.port, many))
            busy, size = sum(process.cpu_times()[:2]) - busy, process.memory_info().rss / 1e6
        yield Figure(f"{name}: errors at 200 tables", errors, f"{len(times)} actions", at_most=0)
        slow = quantiles(times, n=100)[-1]
        yield ratio(
            f"{name}: their 99th percentile / one table's median", slow, median(alone), at_most=10
        )
        yield Figure(f"{name}: MB resident", size, f"{busy / SECONDS:.0%} of a core", at_most=300)


async def night(port, tables):
    """Each action's round trip. An action that is refused, or that a device misses, is an error."""
    times, heard, chance = [], [[] for _ in range(len(tables) * DEVICES)], Random(1)
    rounds = SECONDS // PACE_SECONDS

    async def play(requests):
        refused, due = 0, time.perf_counter() + chance.uniform(0, PACE_SECONDS)
        async with connection(port) as link:
            for number in range(rounds):
                await asyncio.sleep(due + number * PACE_SECONDS - time.perf_counter())
                started = time.perf_counter()
                refused += await ask(link, next(requests)) != 201
                times.append(time.perf_counter() - started)
        return refused

    listeners = [(tables[at // DEVICES][0], numbers.append) for at, numbers in enumerate(heard)]
    async with streams(port, listeners):
        refused = await asyncio.gather(*(play(requests) for _, requests in tables))
        await asyncio.sleep(1)
    expected = list(range(ALREADY_PLAYED + 2, ALREADY_PLAYED + 2 + rounds))
    return times, sum(refused) + sum(numbers != expected for numbers in heard)
