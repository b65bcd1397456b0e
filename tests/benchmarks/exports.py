"""Exporting ten times the games takes ten times as long, in the same memory, beside play."""

import asyncio
import io
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from itertools import chain, cycle, islice
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple
from zipfile import ZipFile

import psutil

from api.services.summaries import Summaries
from ledger.access.seats import new_token
from tests.benchmarks.hosting import compared
from tests.benchmarks.load import SCRIPTS, Tables, ask, connection, rate
from tests.benchmarks.measuring import Figure, each_store, ledger_at
from tests.support.client import API, HOST_KEY
from tests.support.server import Server
from tests.support.simple_bots import BotGame
from tests.support.waiting import wait_for

FEW, MANY = 100, 1000
ROUNDS = 3
ROUNDS_OF_PLAY = 7
LANES = 8
SECONDS = 2


class Run(NamedTuple):
    seconds: float
    first_bytes: float
    server_mb: float
    helper_mb: float
    zip_mb: float

    @property
    def mb(self):
        return self.server_mb + self.helper_mb


def figures():
    yield Figure("actions a game", mean(len(each.timeline.actions) for each in whole_games()))
    for (name, full), (_, small) in zip(each_store(), each_store(), strict=True):
        fill(full, MANY)
        fill(small, FEW)
        yield from by_size(name, full, small)
        yield from beside_play(name, full)


@cache
def whole_games():
    """Both stores hold each of them equally often."""
    tables = [BotGame(seed) for seed in range(SCRIPTS // 2)]
    for table in tables:
        table.play(600)
    return tables


def fill(db, games):
    """One group has them all, and each has its summary, as after a real game's end."""
    with ledger_at(db) as ledger:
        group, summaries = ledger.groups.create("Club", new_token()), Summaries(ledger)
        for table in islice(cycle(whole_games()), games):
            summaries.remake(table.store_in(ledger, group=group).id)


def by_size(store, full, small):
    pairs = [(exported(full, MANY), exported(small, FEW)) for _ in range(ROUNDS)]
    many, few = (Run(*map(median, zip(*runs, strict=True))) for runs in zip(*pairs, strict=True))
    for what, field, unit, target in (
        ("time", "seconds", "s", 12),
        ("memory", "mb", "MB", 1.5),
        ("the export's process", "helper_mb", "MB", 1.5),
    ):
        ours, baseline = getattr(many, field), getattr(few, field)
        detail = f"{ours:.1f} {unit} against {baseline:.1f} {unit}"
        yield Figure(f"{store}: 1,000 games / 100, {what}", ours / baseline, detail, target)
    yield Figure(f"{store}: seconds to the first bytes of 1,000", many.first_bytes)
    yield Figure(f"{store}: MB of their ZIP", many.zip_mb)


@contextmanager
def exporting(server):
    link = server.client.connect()
    link.request("GET", f"{API}/export", headers={"Authorization": f"Bearer {HOST_KEY}"})
    with link.getresponse() as response:
        assert response.status == 200
        yield response
    link.close()


def exported(db, games):
    """Each has a new server, whose peak is then this export's."""
    with Server(db) as server:
        process, started = psutil.Process(server.process.pid), time.perf_counter()
        with exporting(server) as response:
            pieces, first_bytes = [response.read1()], time.perf_counter() - started
            [helper], helper_mb = process.children(), 0
            while piece := response.read1():
                pieces.append(piece)
                helper_mb = max(helper_mb, peak_mb(helper))
        seconds, content = time.perf_counter() - started, b"".join(pieces)
        assert ZipFile(io.BytesIO(content)).read("games.csv").count(b"\n") == games + 1
        assert helper_mb
        return Run(seconds, first_bytes, peak_mb(process), helper_mb, len(content) / 1e6)


def peak_mb(process):
    """Linux keeps the highest mark. Elsewhere it is the highest that is seen."""
    with suppress(OSError):
        for line in Path(f"/proc/{process.pid}/status").read_text().splitlines():
            if line.startswith("VmHWM:"):
                return int(line.split()[1]) * 1024 / 1e6
    with suppress(psutil.Error):
        return process.memory_info().rss / 1e6
    return 0


@contextmanager
def during_an_export(server):
    enough, pieces = threading.Event(), []

    def read(response):
        while not enough.is_set() and (piece := response.read1()):
            pieces.append(len(piece))

    with ExitStack() as stack:
        reader = threading.Thread(target=read, args=[stack.enter_context(exporting(server))])
        reader.start()
        stack.callback(reader.join)
        stack.callback(enough.set)
        wait_for(lambda: len(pieces) > 2)
        yield
        assert reader.is_alive(), "the export ended first"


def beside_play(store, db):
    with ledger_at(db) as ledger, Server(db) as server:
        tables = Tables(ledger)
        lanes = [chain(*(tables.lay()[1] for _ in range(30))) for _ in range(LANES)]

        async def one_table():
            times = []
            async with connection(server.port) as link:
                for request in islice(lanes[0], 100):
                    started = time.perf_counter()
                    assert await ask(link, request) == 201
                    times.append(time.perf_counter() - started)
            return median(times)

        def play():
            return asyncio.run(one_table()), asyncio.run(rate(server.port, lanes, SECONDS))

        beside, alone = [], []
        play()
        for _ in range(ROUNDS_OF_PLAY):
            with during_an_export(server):
                beside.append(play())
            alone.append(play())
    (times, rates), (usual_times, usual_rates) = zip(*beside, strict=True), zip(*alone, strict=True)
    took, usual = median(times), median(usual_times)
    detail = f"{took * 1000:.1f} ms against {usual * 1000:.1f} ms"
    yield Figure(f"{store}: an action beside an export / alone", took / usual, detail)
    pairs = list(zip(rates, usual_rates, strict=True))
    yield compared(f"{store}: actions a second beside an export / alone", pairs, at_least=0.8)
