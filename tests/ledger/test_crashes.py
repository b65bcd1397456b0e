"""Real servers that are killed, and that race each other."""

import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from random import Random

import pytest

from tests.support.server import Server

KILLS = 4
WRITERS = 3
RICH = {"starting_cash": 10**6}


def pay_one(game, key):
    action = {"type": "transfer", "from": "Ann", "to": "Bob", "amount": 1, "note": key}
    return game.act(action, {"Idempotency-Key": key})


def stored_keys(game):
    closings = (event for event in game.events() if event["type"] == "action_recorded")
    return [(closing["key"], closing["action"]) for closing in closings if closing["key"]]


@pytest.mark.sweep
def test_every_acknowledged_action_survives_sigkill_exactly_once(db):
    acknowledged, retried, done = {}, set(), threading.Event()

    def write(writer):
        for key in (f"{writer}-{number}" for number in count()):
            deadline = time.monotonic() + 90
            while key not in acknowledged:
                assert time.monotonic() < deadline
                try:
                    acknowledged[key] = pay_one(game, key).expect(201).json["version"]
                except ConnectionError:
                    retried.add(key)
                    time.sleep(0.02)
            if done.is_set():
                return

    chance = Random(1)
    with Server(db) as server, ThreadPoolExecutor(WRITERS) as pool:
        game = server.client.new_game(options=RICH)
        writers = [pool.submit(write, writer) for writer in range(WRITERS)]
        try:
            for _ in range(KILLS):
                enough = len(acknowledged) + chance.randint(10, 30)
                while len(acknowledged) < enough and not any(each.done() for each in writers):
                    time.sleep(0.001)
                server.kill()
                server.start()
        finally:
            done.set()
        for writer in writers:
            writer.result()

        assert len(retried) >= KILLS
        assert sorted(stored_keys(game)) == sorted(acknowledged.items())
        assert game.cash["Bob"] == 10**6 + len(acknowledged)
        assert game.get("/audit").json["ok"]


def test_two_servers_racing_on_one_game_lose_and_repeat_nothing(db):
    with Server(db, wait=False) as one, Server(db) as two, ThreadPoolExecutor(4) as pool:
        one.wait_until_up()
        game = one.client.new_game(options=RICH)
        doors = [game, game.through(two.client)]
        # Both servers get every key, at about the same moment.
        sent = [(door, f"key-{number}") for number in range(60) for door in doors]
        replies = list(pool.map(lambda each: pay_one(*each).expect(201).json, sent))

        assert replies[::2] == replies[1::2]
        assert sorted(version for _, version in stored_keys(game)) == list(range(3, 63))
        assert [door.cash["Bob"] for door in doors] == [10**6 + 60] * 2

        for _ in range(10):
            guard = {"If-Match": str(game.state["version"])}
            gift = {"type": "transfer", "from": "Bob", "to": "Ann", "amount": 1}
            racing = [pool.submit(door.act, gift, guard) for door in doors * 2]
            assert Counter(each.result().status for each in racing) == {201: 1, 412: 3}
        assert doors[1].get("/audit").json["ok"]
