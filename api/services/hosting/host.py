"""What the host key opens: every game, a way back into one, and deleting it."""

from dataclasses import dataclass

from api.refusals import Unknown, already_gone
from api.services.site import Caller, Services
from ledger.ledger import Ledger, Opened
from projections.summary import Summary


@dataclass(frozen=True)
class Games:
    games: list[Summary]
    next: str | None


def sign_in(site: Services, caller: Caller) -> None:
    if not site.is_host_key(caller.key):
        with site.throttle.guessing(caller.address):
            raise Unknown.HOST_KEY_NEEDED()


def need_host_key(site: Services, caller: Caller) -> None:
    if not site.is_host_key(caller.key):
        raise Unknown.HOST_KEY_NEEDED()


def games_page(site: Services, after: str | None, limit: int) -> Games:
    ids = site.ledger.newest_games(limit + 1, after)
    last = ids[limit - 1] if len(ids) > limit else None
    return Games(site.summaries.of_games(ids[:limit]), last)


def recover_bank(ledger: Ledger, game_id: str, token: str) -> Opened:
    invitation = ledger.seats.invitation_of(game_id)
    ledger.seats.add_banker(game_id, token)
    return Opened(game_id, token, invitation.join_code)


def join_code_of(ledger: Ledger, game_id: str) -> str | None:
    return ledger.seats.codes_of([game_id]).get(game_id)


def delete_unless_replaced(ledger: Ledger, game_id: str, code_shown: str | None) -> bool:
    """Whether it is gone. A game that was imported again has another code, and is not the one
    that was asked about.
    """
    code = join_code_of(ledger, game_id)
    if code and code_shown not in (None, code):
        return False
    with already_gone():
        ledger.delete(game_id)
    return True
