"""From a token to what it may do in one game."""

from api.refusals import Unknown
from api.services.site import Services
from domain.refusals import NotYours
from ledger.access.grants import WATCHER, Grant
from ledger.access.offices import is_official_at, office_at
from ledger.access.seats import hash_of_token
from ledger.errors import Missing


def grant_for(site: Services, game_id: str, token: str | None) -> Grant:
    if not token:
        raise Unknown.TOKEN_NEEDED()
    return grant_in_force(site, game_id, token, site.ledger.seats.grant(game_id, token))


def grant_in_force(site: Services, game_id: str, token: str, grant: Grant | None) -> Grant:
    """`grant` is the token's stored one, for a caller who has just read it."""
    office = office_at(site.ledger.store, game_id, hash_of_token(token))
    if office and office.is_official and site.ledger.exists(game_id):
        return (grant or WATCHER)._replace(banker=True, office=office)
    if grant:
        if grant.is_link:
            site.ledger.seats.take_up(game_id, token)
        return grant._replace(is_link=False, office=office)
    watched = site.ledger.watch_links.games_of(token)
    if game_id in watched or _organises_its_group(site, game_id, token):
        return WATCHER
    is_host = site.is_host_key(token)
    is_known = is_host or watched or site.ledger.seats.games_of(token, limit=1)
    if not (is_known or site.ledger.passes.tournaments_of(token)):
        raise Unknown.TOKEN_UNKNOWN()
    if not site.ledger.exists(game_id):
        raise Missing.NO_SUCH_GAME()
    if not is_host:
        raise NotYours.OTHER_GAMES_TOKEN()
    return WATCHER


def _organises_its_group(site: Services, game_id: str, token: str) -> bool:
    groups = site.ledger.groups
    own = groups.of_game(game_id)
    return bool(own and own._replace(is_organiser=True) in groups.of_token(token))


def need_banker(grant: Grant) -> None:
    if not grant.banker:
        raise NotYours.BANKER_ONLY()


def admit_to_showcase(site: Services, token: str) -> None:
    """In the demo, every visitor is a banker of its games and an organiser of their group."""
    seats, groups = site.ledger.seats, site.ledger.groups
    for game_id in site.settings.showcase:
        if not seats.grant(game_id, token):
            seats.add_banker(game_id, token)
            if group := groups.of_game(game_id):
                groups.admit(group.id, token, organiser=True)


def lost_its_seat(site: Services, game_id: str, token: str) -> bool:
    if not site.ledger.seats.was_shut_out(game_id, token):
        return False
    return not is_official_at(site.ledger.store, game_id, hash_of_token(token))
