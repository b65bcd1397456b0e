"""A light client for loopback, since it shares its machine with the server that it measures."""

import asyncio
import json
import re
import time
from contextlib import asynccontextmanager
from functools import cache
from itertools import cycle

from domain.plain import plain_command
from tests.support.simple_bots import BotGame

LENGTH = re.compile(rb"content-length: (\d+)")
SCRIPTS = 40


@cache
def script(seed):
    """A real game of four, up to its winner, as request bodies."""
    actions = BotGame(seed).play(600).actions[1:]
    return [json.dumps(plain_command(action.command)).encode() for action in actions]


@cache
def _played(seed, actions):
    table = BotGame(seed)
    table.play(actions + 1)
    return table


def head(method, path, token, *more):
    lines = [
        f"{method} {path} HTTP/1.1",
        "Host: 127.0.0.1",
        f"Authorization: Bearer {token}",
        *more,
    ]
    return "\r\n".join([*lines, "", ""]).encode()


def page_request(opened):
    token = opened.banker_token
    return head("GET", f"/g/{opened.id}", token, f"Cookie: boardbank={token}")


def posts(path, token, bodies):
    for number, body in enumerate(bodies):
        yield (
            head("POST", path, token, f"Idempotency-Key: {number}", f"Content-Length: {len(body)}")
            + body
        )


class Tables:
    """Games that wait in their lobbies, each with the requests that will play it."""

    def __init__(self, ledger, seeds=range(SCRIPTS)):
        self._ledger, self._seeds = ledger, cycle(seeds)

    def lay(self, played=0):
        seed = next(self._seeds)
        opened = _played(seed, played).store_in(self._ledger)
        path = f"/api/v1/games/{opened.id}/actions"
        return opened, posts(path, opened.banker_token, script(seed)[played:])


@asynccontextmanager
async def connection(port):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    try:
        yield reader, writer
    finally:
        writer.close()


async def ask(link, request):
    reader, writer = link
    writer.write(request)
    headers = await reader.readuntil(b"\r\n\r\n")
    await reader.readexactly(int(LENGTH.search(headers)[1]))
    return int(headers[9:12])


async def rate(port, lanes, seconds):
    """Requests a second, with each lane sending its next as soon as the last is answered."""
    started = time.perf_counter()

    async def run(requests):
        done = 0
        async with connection(port) as link:
            while time.perf_counter() - started < seconds:
                assert await ask(link, next(requests)) == 201
                done += 1
        return done

    return sum(await asyncio.gather(*map(run, lanes))) / (time.perf_counter() - started)


async def listen(port, opened, ready, heard):
    """Follow a game until cancelled."""
    async with connection(port) as (reader, writer):
        writer.write(head("GET", f"/api/v1/games/{opened.id}/stream", opened.banker_token))
        assert b" 200 " in await reader.readuntil(b"retry:")
        ready.release()
        while piece := await reader.read(65536):
            for number in re.findall(rb"id: (\d+)\ndata", piece):
                heard(int(number))
        raise ConnectionError("a stream was closed")


@asynccontextmanager
async def streams(port, listeners):
    """`listeners` are pairs of a game and what to call for each of its actions."""
    ready, tasks = asyncio.Semaphore(0), []
    for opened, heard in listeners:
        tasks.append(asyncio.create_task(listen(port, opened, ready, heard)))
        await asyncio.wait_for(ready.acquire(), 30)
    yield
    assert not any(task.done() for task in tasks)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
