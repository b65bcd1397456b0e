"""A table of bots that retries with its keys, and a device that follows its stream."""

import http.client
import json
import time
from contextlib import suppress
from random import Random

from api.demo.playing import PLAYERS
from domain.plain import plain_command
from tests.faults.retrying import Retrying
from tests.support.fuzzing import FuzzedGame

MOST_ACTIONS = 20_000


class Table:
    """The bots play in memory too, so it is known what every action should lead to."""

    def __init__(self, seed, servers, group):
        creation = {"rules": ["official", "superpoly", "bulgarian"][seed % 3]}
        # Some games end, and the rest keep the servers busy for as long as the faults go on.
        creation["options"] = {"starting_cash": 1500 if seed % 4 == 0 else 10**7}
        self.bots = FuzzedGame(seed, creation, undo=0.01)
        self._chance = Random(seed)
        self._device = Retrying(servers, self._chance)
        self.game = servers[0].client.new_game(
            players=PLAYERS, start=False, group=group, **creation
        )
        self.acknowledged, self.heard, self.findings = [], [], []

    @property
    def retries(self):
        return self._device.retries

    def _somewhere(self):
        return self.game.through(self._device.any_client())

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
        return self._device.send(lambda client: self.game.through(client).act(action, headers))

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
