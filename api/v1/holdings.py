"""Who has the money and the deeds, by the projections and not by the rules' own state."""

from typing import TypedDict

from api.schemas import queries
from api.v1.endpoint import GAME, endpoint
from api.web.access import Visit
from projections import balances, ownership


class Balances(TypedDict):
    version: int
    accounts: list[balances.Account]


class Ownership(TypedDict):
    version: int
    deeds: list[ownership.Deed]


@endpoint("GET", f"{GAME}/balances", "table", query=queries.StateQuery)
def get_balances(visit: Visit, at: int | None = None) -> Balances:
    """The cash of every player, the bank and the pot, now or after action `at`. It adds up to 0."""
    version = _version(visit, at)
    with balances.Balances.of(visit.timeline, version) as folded:
        return {"version": version, "accounts": folded.accounts()}


@endpoint("GET", f"{GAME}/ownership", "table", query=queries.StateQuery)
def get_ownership(visit: Visit, at: int | None = None) -> Ownership:
    """Each deed's owner, buildings and mortgage, now or after action `at`."""
    version = _version(visit, at)
    with ownership.Ownership.of(visit.timeline, version) as folded:
        return {"version": version, "deeds": folded.deeds()}


def _version(visit: Visit, at: int | None) -> int:
    return visit.game.version if at is None else visit.timeline.action(at).number
