"""From a token to what it may do at one tournament."""

from api.refusals import Barred, Unknown
from api.services.site import Caller, Services
from domain.commands import Actor
from domain.lobby.seating import new_title
from ledger.access.offices import Standing
from ledger.tournaments.passes import Pass


def pass_for(site: Services, tournament_id: str, token: str | None) -> Pass:
    if not token:
        raise Unknown.TOURNAMENT_LINK_NEEDED()
    return site.ledger.passes.of(tournament_id, token, is_host=site.is_host_key(token))


def need_official(held: Pass) -> Actor:
    if held.official is None:
        raise Barred.OFFICIALS_ONLY()
    return held.official


def need_organiser(held: Pass) -> None:
    if not held.is_organiser:
        raise Barred.TOURNAMENT_ORGANISER_ONLY()


def admit_by_code(site: Services, caller: Caller, code: str, token: str) -> str:
    passes = site.ledger.passes
    with site.guessing(caller):
        tournament_id = passes.tournament_with(code)
    passes.admit(tournament_id, token, Standing.GUEST)
    return tournament_id


def admit_by_link(site: Services, tournament_id: str, link: str, token: str) -> None:
    """A judge's link makes a judge, and an organiser's an organiser."""
    offered = site.ledger.passes.of(tournament_id, link)
    site.ledger.passes.admit(tournament_id, token, offered.standing, offered.name)


def invite_judge(site: Services, held: Pass, name: str, link: str) -> str:
    """Their name, as the record will have it."""
    need_organiser(held)
    site.ledger.passes.admit(held.tournament_id, link, Standing.JUDGE, new_title(name))
    return new_title(name)


def add_organiser(site: Services, tournament_id: str, token: str) -> Pass:
    """For an organiser's link, or for the host."""
    site.ledger.tournaments.name_of(tournament_id)
    site.ledger.passes.admit(tournament_id, token, Standing.ORGANISER)
    return site.ledger.passes.of(tournament_id, token)
