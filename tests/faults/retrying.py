"""Asking any of the servers, until one answers."""

import time
from contextlib import suppress

from tests.support.waiting import GIVE_UP_SECONDS

REPLIES_LOST = 0.03


class Retrying:
    def __init__(self, servers, chance):
        self._clients, self._chance = [server.client for server in servers], chance
        self.retries = 0

    def any_client(self):
        return self._chance.choice(self._clients)

    def send(self, request, first_through=None):
        """`request` takes a client. Some replies are thrown away, as a phone's network would."""
        deadline, client = time.monotonic() + GIVE_UP_SECONDS, first_through or self.any_client()
        while time.monotonic() < deadline:
            with suppress(ConnectionError):
                reply = request(client)
                if reply.status != 503 and self._chance.random() > REPLIES_LOST:
                    return reply
            self.retries += 1
            time.sleep(0.2)
            client = self.any_client()
        raise TimeoutError("an action was never answered")
