"""One process's services, wired together."""

import hmac
from dataclasses import dataclass

from api.refusals import Unknown
from api.services.metrics import Metrics
from api.services.settings import Settings
from api.services.summaries import Summaries
from api.services.throttle import Throttle
from ledger.ledger import Ledger
from ledger.storage.address import open_store


@dataclass(frozen=True)
class Services:
    settings: Settings
    ledger: Ledger
    summaries: Summaries
    throttle: Throttle
    metrics: Metrics

    @classmethod
    def opened(cls, settings: Settings) -> "Services":
        ledger = Ledger(open_store(settings.db))
        return cls(settings, ledger, Summaries(ledger), Throttle(), Metrics())

    def admit_new_game(self, token: str | None, address: str) -> None:
        """For a group or an edition too: anything that a stranger could fill the store with."""
        if self.is_host_key(token):
            return
        if self.settings.require_host_key:
            raise Unknown.HOST_KEY_NEEDED()
        self.throttle.count_new_game(address)

    def is_host_key(self, token: str | None) -> bool:
        given = (token or "").encode(errors="replace")
        return hmac.compare_digest(given, self.settings.host_key.encode(errors="replace"))
