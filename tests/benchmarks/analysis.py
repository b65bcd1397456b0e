"""The play-outs against the rules, what a table waits for, and what the others notice of it."""

import threading
import time
from contextlib import suppress
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from domain.commands import BANKER
from domain.play.asking import ANY_RANDOMNESS
from domain.play.decide import decide
from domain.referee.throws import Roll
from projections.playouts.engine import CompiledEngine
from projections.playouts.laying_out import table_of
from projections.playouts.transcripts import transcript
from tests.benchmarks.measuring import Figure, ledger_at, medians, scratch_db, seconds_of
from tests.support.client import RemoteGame
from tests.support.judging import started
from tests.support.server import Server
from tests.support.simple_bots import BotGame
from tests.support.waiting import when_ready

GAMES_BY_THE_RULES, PLAY_OUTS = 10, 10_000
AS_SHIPPED = {"BOARDBANK_PLAY_OUTS": ""}
GIFT = {"type": "transfer", "from": "bank", "to": "Ann", "amount": 1}


def figures():
    yield from throws_a_second()
    with scratch_db() as db, ledger_at(db) as ledger, TemporaryDirectory() as empty:
        server = Server(db, env=AS_SHIPPED | {"NUMBA_CACHE_DIR": empty}, wait=False)
        with server:
            yield Figure(
                "seconds for the server to start", seconds_of(server.wait_until_up), at_most=2
            )
            yield Figure("MB of the idle server", megabytes(server.process), at_most=100)
            with Watch(server) as watch:
                yield from waits(server, ledger)
                yield beside_an_analysis(server, ledger)
            yield Figure("MB of the helper at most, compiling included", watch.most, at_most=300)
            server.stop()
            server.start()
            game = server.client.new_game()
            yield Figure("seconds for the first bar after a restart", bar_of(game, 2))


def throws_a_second():
    """The same games, with the bots' choices already made for the rules."""
    opening = started(0).timeline.game
    table = table_of(opening)
    games = [list(transcript(opening, table, 1, number)) for number in range(GAMES_BY_THE_RULES)]

    def by_the_rules():
        for commands in games:
            game = opening
            for command in commands:
                _, game = decide(game, command, BANKER, ANY_RANDOMNESS)

    engines = [CompiledEngine(cores) for cores in (1, 2)]
    jobs = [lambda engine=engine: engine.play(table, 1, range(PLAY_OUTS)) for engine in engines]
    played = int(jobs[0]()["throws"].sum())
    throws = [sum(isinstance(x, Roll) for commands in games for x in commands), played, played]
    seconds = medians(by_the_rules, *jobs, rounds=9)
    rules, one, two = (count / took for count, took in zip(throws, seconds, strict=True))
    detail = f"{one:,.0f} against {rules:,.0f}"
    yield Figure("throws a second on one core / by the rules", one / rules, detail, at_least=100)
    yield Figure("on two cores / on one", two / one, f"{two:,.0f}", at_least=1.7)


def megabytes(process):
    return psutil.Process(process.pid).memory_info().rss / 1e6


class Watch:
    """The most memory that a server's helper has had."""

    def __init__(self, server):
        self.most, self._server, self._done = 0, server, threading.Event()

    def _look(self):
        while not self._done.wait(0.05):
            with suppress(psutil.Error):
                children = psutil.Process(self._server.process.pid).children()
                self.most = max([self.most, *map(megabytes, children)])

    def __enter__(self):
        threading.Thread(target=self._look).start()
        return self

    def __exit__(self, *error):
        self._done.set()


def stored(server, ledger, seed):
    table = BotGame(seed)
    table.play(2000)
    opened = table.store_in(ledger)
    return RemoteGame(server.client, opened.id, opened.banker_token), table.timeline.game.version


def bar_of(game, version):
    return seconds_of(lambda: when_ready(lambda: game.get(f"/chances?at={version}")))


def waits(server, ledger):
    game, _ = stored(server, ledger, 3)
    yield Figure("seconds for the very first bar, which compiles", bar_of(game, 2))
    bars = [bar_of(game, version) for version in range(3, 300, 5)]
    yield Figure(
        "seconds for a live bar", median(bars), f"the slowest {max(bars):.2f}", at_most=0.3
    )

    game, actions = stored(server, ledger, 2)
    began = time.perf_counter()
    while not game.get("/analysis").json["points"]:
        time.sleep(0.05)
    took = time.perf_counter() - began
    yield Figure("seconds for a first graph", took, f"{actions} actions", at_most=5)
    when_ready(lambda: game.get("/analysis"))
    yield Figure("seconds for its whole analysis", time.perf_counter() - began, at_most=60)


def beside_an_analysis(server, ledger):
    """The helper is stopped and let go in turn, so that both see the same machine."""
    analysed, _ = stored(server, ledger, 4)
    other = server.client.new_game()
    analysed.get("/analysis").expect(202)
    [helper] = psutil.Process(server.process.pid).children()

    def acting(signal):
        signal()
        return seconds_of(lambda: [other.act(GIFT).expect(201) for _ in range(200)])

    rounds = [(acting(helper.suspend), acting(helper.resume)) for _ in range(9)]
    analysed.get("/analysis").expect(202)
    alone, beside = map(median, zip(*rounds, strict=True))
    detail = f"{200 / beside:.0f} against {200 / alone:.0f} actions a second"
    return Figure(
        "another table's speed beside an analysis / alone", alone / beside, detail, at_least=0.8
    )
