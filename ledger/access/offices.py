"""A tournament's organisers and judges have the bank at each of its tables, with no grant."""

from enum import IntEnum

from domain.commands import BANKER, Actor
from ledger.storage.store import Store

_AT_GAME = """SELECT p.standing, p.name FROM boardbank_tournament_games g
    LEFT JOIN boardbank_tournament_passes p
    ON p.tournament_id = g.tournament_id AND p.token_hash = ? WHERE g.game_id = ?"""


class Standing(IntEnum):
    GUEST = 0
    JUDGE = 1
    ORGANISER = 2


def official(standing: int | None, name: str | None) -> Actor | None:
    if not standing:
        return None
    return Actor("organiser") if standing == Standing.ORGANISER else Actor("judge", name=name)


def office_at(store: Store, game_id: str, key: str) -> Actor | None:
    """What the token with this hash would be if it had the bank. None outside a tournament."""
    for standing, name in store.query(_AT_GAME, key, game_id):
        return official(standing, name) or BANKER
    return None


def is_at_a_tournament(store: Store, game_id: str) -> bool:
    return office_at(store, game_id, key="") is not None


def is_official_at(store: Store, game_id: str, key: str) -> bool:
    office = office_at(store, game_id, key)
    return office is not None and office.is_official
