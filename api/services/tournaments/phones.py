"""One phone for a player's whole day, which then has their seat in every round."""

from api.services.site import Services
from api.services.tournaments.access import need_official
from api.services.tournaments.results import current
from domain.tournaments.refusals import NotNow
from domain.tournaments.schedule import Schedule
from ledger.access.offices import Standing
from ledger.access.seats import hash_of_token, mark_of
from ledger.errors import Taken
from ledger.tournaments.passes import Pass
from ledger.tournaments.tables import seat_phone, unseat_phone


def claim(site: Services, held: Pass, name: str, token: str) -> str:
    """A phone that was another player's gives that one up. Returns the name as it is spelt."""
    schedule, passes = current(site, held.tournament_id).schedule, site.ledger.passes
    player = schedule.player(name)
    if passes.phones(held.tournament_id).get(player) not in (None, hash_of_token(token)):
        raise Taken.ENTRANT_HAS_A_PHONE(name=schedule.names[player])
    passes.admit(held.tournament_id, token, Standing.GUEST)
    if not passes.claim(held.tournament_id, player, token):
        raise Taken.ENTRANT_HAS_A_PHONE(name=schedule.names[player])
    if held.player not in (None, player):
        _release(site, held, schedule, held.player, hash_of_token(token))
    if game_id := _game_of(site, schedule, player):
        seat_phone(site.ledger, game_id, schedule.names[player], hash_of_token(token))
    return schedule.names[player]


def free(site: Services, held: Pass, name: str, phone_shown: str | None = None) -> None:
    """For an official, or the phone itself. A phone that has come since it was shown stays."""
    schedule = current(site, held.tournament_id).schedule
    player = schedule.player(name)
    key = site.ledger.passes.phones(held.tournament_id).get(player)
    if key and phone_shown in (None, mark_of(key)):
        if player != held.player:
            need_official(held)
        _release(site, held, schedule, player, key)


def _release(site: Services, held: Pass, schedule: Schedule, player: int, key: str) -> None:
    if game_id := _game_of(site, schedule, player):
        unseat_phone(site.ledger, game_id, key)
    site.ledger.passes.release(held.tournament_id, player, key)


def go_to_table(site: Services, held: Pass, token: str) -> str:
    """The game's id. This also seats a phone that came at the very moment when its round began."""
    schedule = current(site, held.tournament_id).schedule
    if held.player is None or not (game_id := _game_of(site, schedule, held.player)):
        raise NotNow.NO_TABLE_NOW()
    seat_phone(site.ledger, game_id, schedule.names[held.player], hash_of_token(token))
    return game_id


def _game_of(site: Services, schedule: Schedule, player: int) -> str | None:
    table = schedule.current.table_of(player) if schedule.current else None
    game_id = schedule.current.game_at(table) if schedule.current and table else None
    return game_id if game_id and site.ledger.exists(game_id) else None
