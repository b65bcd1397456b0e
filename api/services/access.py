"""From a token to what it may do in one game."""

from api.refusals import Unknown
from api.services.site import Services
from domain.refusals import NotYours
from ledger.errors import Missing
from ledger.grants import WATCHER, Grant


def grant_for(site: Services, game_id: str, token: str | None) -> Grant:
    if not token:
        raise Unknown.TOKEN_NEEDED()
    if grant := site.ledger.seats.grant(game_id, token):
        if grant.is_link:
            site.ledger.seats.take_up(game_id, token)
        return grant._replace(is_link=False)
    is_host = site.is_host_key(token)
    if not is_host and not site.ledger.seats.games_of(token, limit=1):
        raise Unknown.TOKEN_UNKNOWN()
    if not site.ledger.exists(game_id):
        raise Missing.NO_SUCH_GAME()
    if not is_host:
        raise NotYours.OTHER_GAMES_TOKEN()
    return WATCHER
