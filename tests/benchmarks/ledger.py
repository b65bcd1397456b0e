"""A long game costs no more to play than a short one, and little to open."""

import sqlite3
from contextlib import closing
from statistics import median

import psutil
from msgspec.json import decode

from domain.commands import BANKER
from ledger.ledger import Ledger
from tests.benchmarks.measuring import (
    ENDLESS,
    Figure,
    game_of_events,
    ledger_at,
    medians,
    ratio,
    scratch_db,
    seconds_of,
)
from tests.support.server import Server
from tests.support.simple_bots import BotGame

GAMES = 10
WINDOW = 30


def figures():
    with scratch_db() as db, ledger_at(db) as ledger:
        yield late_action(ledger)
        yield opening(db, ledger)
        yield from idle_server(db)


def late_action(ledger):
    """The median of the 30 actions around each mark, in ten games, the two marks taking turns."""
    times = {50: [], 5000: []}
    for seed in range(GAMES):
        tables = {}
        for mark in times:
            table = BotGame(seed, ENDLESS)
            table.play(mark - WINDOW // 2)
            tables[mark] = table.bots, table.store_in(ledger).id
        for _ in range(WINDOW):
            for mark, (bots, game_id) in tables.items():
                times[mark].append(_time_action(ledger, game_id, bots))
    late, early = median(times[5000]), median(times[50])
    return ratio("an action on SQLite at 5,000 / at 50", late, early, at_most=1.2)


def _time_action(ledger, game_id, bots):
    command = bots.choose(ledger.open(game_id).timeline.game)
    return seconds_of(lambda: ledger.open(game_id).act(command, BANKER, bots.randomness))


def opening(db, ledger):
    game_id = game_of_events(5000).store_in(ledger).id
    sql = "SELECT state FROM boardbank_events WHERE originator_id = ? ORDER BY originator_version"
    with closing(sqlite3.connect(db)) as connection:
        opened, raw = medians(
            lambda: Ledger(ledger.store).open(game_id),
            lambda: [decode(line) for (line,) in connection.execute(sql, (game_id,))],
            rounds=15,
        )
    return ratio("opening 5,000 events / reading and decoding their rows", opened, raw, at_most=8)


def idle_server(db):
    starts, sizes = [], []
    for _ in range(5):
        with Server(db, wait=False) as server:
            starts.append(seconds_of(server.wait_until_up))
            sizes.append(psutil.Process(server.process.pid).memory_info().rss / 1e6)
    yield Figure("seconds until a server answers", median(starts), at_most=2)
    yield Figure("MB resident in an idle server", median(sizes), at_most=100)
