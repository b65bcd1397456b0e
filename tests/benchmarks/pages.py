"""What a phone downloads, and how soon it hears of an action."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from statistics import median

from domain.plain import plain_command
from tests.benchmarks.measuring import Figure, ledger_at, ratio, scratch_db, seconds_of
from tests.support.client import RemoteGame
from tests.support.server import Server
from tests.support.simple_bots import BotGame
from tests.support.waiting import when_ready

DEVICES = 8
ROUNDS = 150
EIGHT = {"players": [f"Player {number}" for number in range(DEVICES)]}


def figures():
    table = BotGame(1, EIGHT | {"options": {"starting_cash": 10**5}})
    table.play(300)
    with scratch_db() as db, ledger_at(db) as ledger, Server(db) as server:
        opened = table.store_in(ledger)
        game = RemoteGame(server.client, opened.id, opened.banker_token, opened.join_code)
        seats = [game.join(name) for name in EIGHT["players"]]
        yield weight(game)
        yield from delivery(game, seats, table)


def page_of(seat, tail="", language="en"):
    headers = {"Cookie": f"boardbank={seat.token}", "Accept-Language": language}
    return seat.client.get(f"/g/{seat.id}{tail}", None, headers)


def part_at(game, address, language):
    """What the script fills a panel with."""
    headers = {"Cookie": f"boardbank={game.token}", "Accept-Language": language}
    joined = f"{address}{'&' if '?' in address else '?'}part"
    return when_ready(lambda: game.client.get(joined, headers=headers))


def weight(game, tail="", language="en"):
    """The page and all that it loads, uncompressed and with nothing cached."""
    page = page_of(game, tail, language).expect(200)
    waiting, sizes = re.findall(r'(?:src|href)="(/static/[^"]+)"', page.text), {"": len(page.body)}
    for panel in re.findall(r'data-awaits="([^"]+)"', page.text):
        sizes[panel] = len(part_at(game, panel, language).body)
        waiting += [path.replace("main.js", "awaited.js") for path in waiting if "main.js" in path]
    while waiting:
        if (path := waiting.pop()) not in sizes:
            file = game.client.get(path).expect(200)
            sizes[path] = len(file.body)
            folder = path.rpartition("/")[0]
            waiting += [f"{folder}/{name}" for name in re.findall(r'from "\./(.+)"', file.text)]
    detail = f"{len(sizes)} files"
    return Figure("KB that the play page loads", sum(sizes.values()) / 1000, detail, at_most=150)


def delivery(game, seats, table):
    """In turn, the devices only listen, or also fetch their page afresh as the script does."""
    trips, heard, redrawn, alone = [], [], [], []
    with ExitStack() as stack, ThreadPoolExecutor(DEVICES) as pool:
        streams = [stack.enter_context(seat.stream()) for seat in seats]

        def hear(stream, seat, redraws):
            stream.action()
            if redraws:
                page_of(seat).expect(200)
            return time.perf_counter()

        for number, action in enumerate(table.steps(300 + 2 * ROUNDS)):
            redraws = number % 2
            devices = pool.map(hear, streams, seats, [redraws] * DEVICES)
            time.sleep(0.005)
            started = time.perf_counter()
            game.act(plain_command(action.command)).expect(201)
            if not redraws:
                trips.append(time.perf_counter() - started)
            (redrawn if redraws else heard).append(max(devices) - started)
            alone.append(seconds_of(lambda: page_of(game)))
    name = "an action reaching eight streams / its round trip"
    yield ratio(name, median(heard), median(trips), at_most=3)
    name = "eight pages drawn afresh / the action and one page"
    yield ratio(name, median(redrawn), median(trips) + median(alone))
