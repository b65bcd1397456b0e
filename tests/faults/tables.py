"""A table of bots that retries with its keys, and a device that follows its stream."""

import http.client
import json
import time
from contextlib import suppress
from random import Random

from api.demo.playing import PLAYERS
from domain.plain import plain_command
from tests.support.fuzzing import FuzzedGame
from tests.support.waiting import GIVE_UP_SECONDS

MOST_ACTIONS = 20_000
REPLIES_LOST = 0.03


class Table:
    """The bots play in memory too, so it is known what every action should lead to."""

    def __init__(self, seed, servers, group):
        creation = {"rules": ["official", "superpoly", "bulgarian"][seed % 3]}
        # Some games end, and the rest keep the servers busy for as long as the faults go on.
        creation["options"] = {"starting_cash": 1500 if seed % 4 == 0 else 10**7}
        self.bots = FuzzedGame(seed, creation, undo=0.01)
        self._chance, self._clients = Random(seed), [server.client for server in servers]
        self.game = self._clients[0].new_game(players=PLAYERS, start=False, group=group, **creation)
        self.acknowledged, self.heard, self.findings, self.retries = [], [], [], 0

    def _somewhere(self):
        return self.game.through(self._chance.choice(self._clients))

    def play(self, stop):
        for action in self.bots.steps(MOST_ACTIONS):
            key = f"action-{action.number}"
            reply = self._send(plain_command(action.command), {"Idempotency-Key": key})
            if reply.status != 201:
                self.findings.append(f"Action {action.number} got {reply.status}: {reply.text}")
                return
            self.acknowledged.append((key, reply.json["version"], reply.json["events"]))
            if stop.wait(self._chance.uniform(0, 0.6)):
                return

    def _send(self, action, headers):
        deadline = time.monotonic() + GIVE_UP_SECONDS
        while time.monotonic() < deadline:
            with suppress(ConnectionError):
                reply = self._somewhere().act(action, headers)
                if reply.status != 503 and self._chance.random() > REPLIES_LOST:
                    return reply
            self.retries += 1
            time.sleep(0.2)
        raise TimeoutError("an action was never answered")

    def follow(self, final_version):
        """`final_version` gives None until play is over."""
        while (final := final_version()) is None or self._last_heard < final:
            with suppress(OSError, http.client.HTTPException):
                self._listen(final_version)
            time.sleep(0.2)

    @property
    def _last_heard(self):
        return self.heard[-1]["version"] if self.heard else 0

    def _listen(self, final_version):
        with self._somewhere().stream({"Last-Event-ID": str(self._last_heard)}) as stream:
            while stream.response.status == 200 and (message := stream.message()):
                if "event" not in message:
                    self.heard.append(json.loads(message["data"]))
                if (final := final_version()) is not None and self._last_heard >= final:
                    return
