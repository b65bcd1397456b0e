"""What the host key opens: every game, group, edition and tournament, and a way back into each."""

from dataclasses import dataclass

from api.refusals import Unknown, already_gone
from api.services.site import Caller, Services
from ledger.access.groups import Group, ListedGroup
from ledger.editions import ListedEdition
from ledger.errors import Missing
from ledger.ledger import Ledger, Opened
from ledger.tournaments.application import ListedTournament
from projections.summary import Summary


@dataclass(frozen=True)
class Games:
    games: list[Summary]
    next: str | None


@dataclass(frozen=True)
class Groups:
    groups: list[ListedGroup]
    next: str | None


@dataclass(frozen=True)
class SavedEditions:
    editions: list[ListedEdition]
    next: str | None


@dataclass(frozen=True)
class Tournaments:
    tournaments: list[ListedTournament]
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
    return Games(site.summaries.of_games(ids[:limit]), _next_after(ids, limit))


def groups_page(ledger: Ledger, after: str | None, limit: int) -> Groups:
    found = ledger.groups.newest(limit + 1, after)
    return Groups(found[:limit], _next_after([each.id for each in found], limit))


def editions_page(ledger: Ledger, after: str | None, limit: int) -> SavedEditions:
    found = ledger.editions.newest(limit + 1, after)
    return SavedEditions(found[:limit], _next_after([each.id for each in found], limit))


def tournaments_page(ledger: Ledger, after: str | None, limit: int) -> Tournaments:
    found = ledger.tournaments.newest(limit + 1, after)
    return Tournaments(found[:limit], _next_after([each.id for each in found], limit))


def _next_after(ids: list[str], limit: int) -> str | None:
    return ids[limit - 1] if len(ids) > limit else None


def recover_bank(site: Services, game_id: str, token: str) -> Opened:
    """With the game's group and its saved edition. A damaged game is recovered too."""
    ledger = site.ledger
    invitation = ledger.seats.invitation_of(game_id)
    ledger.seats.add_banker(game_id, token)
    if group := ledger.groups.of_game(game_id):
        ledger.groups.admit(group.id, token, organiser=True)
    for game in site.summaries.of_games([game_id]):
        if game.edition_id:
            ledger.editions.add_maker(game.edition_id, token)
    return Opened(game_id, token, invitation.join_code)


def recover_organiser(ledger: Ledger, group_id: str, token: str) -> Group:
    group = ledger.groups.get(group_id)
    ledger.groups.admit(group.id, token, organiser=True)
    return group


def recover_maker(ledger: Ledger, edition_id: str, token: str) -> None:
    if not ledger.editions.add_maker(edition_id, token):
        raise Missing.NO_SUCH_EDITION()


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
