"""One process's services, wired together."""

import hmac
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import NamedTuple

from api.refusals import Unknown
from api.services.analysis.analyst import Analyst
from api.services.hosting.metrics import Metrics
from api.services.hosting.settings import Settings
from api.services.hosting.throttle import Throttle
from api.services.summaries import Summaries
from ledger.ledger import Ledger
from ledger.storage.address import open_store


class Caller(NamedTuple):
    """Somebody who may be a stranger. `key` is what they sent that could be the host key."""

    key: str | None
    address: str


@dataclass(frozen=True)
class Services:
    settings: Settings
    ledger: Ledger
    summaries: Summaries
    analyst: Analyst
    throttle: Throttle
    metrics: Metrics

    @classmethod
    def opened(cls, settings: Settings) -> "Services":
        ledger = Ledger(open_store(settings.db))
        analyst = Analyst(ledger.store, settings.play_outs)
        return cls(settings, ledger, Summaries(ledger), analyst, Throttle(), Metrics())

    def is_open_to(self, caller: Caller) -> bool:
        return not self.settings.require_host_key or self.is_host_key(caller.key)

    def admit_new_game(self, caller: Caller) -> None:
        """For a group or an edition too: anything that a stranger could fill the store with."""
        if not self.is_open_to(caller):
            raise Unknown.HOST_KEY_NEEDED()
        if not self.is_host_key(caller.key):
            self.throttle.count_new_game(caller.address)

    def guessing(self, caller: Caller) -> AbstractContextManager[None]:
        """Around looking a code up. The host's wrong ones are not counted."""
        if self.is_host_key(caller.key):
            return nullcontext()
        return self.throttle.guessing(caller.address)

    def is_host_key(self, token: str | None) -> bool:
        given = (token or "").encode(errors="replace")
        return hmac.compare_digest(given, self.settings.host_key.encode(errors="replace"))
