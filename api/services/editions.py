"""Whose an edition is, and saving one so that a form which is sent again saves no second."""

from contextlib import suppress
from dataclasses import replace

from api.services.site import Caller, Services
from domain.editions.edition import Edition
from ledger.access.seats import new_token
from ledger.errors import Conflict


def is_maker(site: Services, token: str, edition_id: str) -> bool:
    return any(each.id == edition_id for each in site.ledger.editions.made_by(token))


def token_to_save_under(site: Services, given: str | None) -> str:
    """The host key, or the token of an earlier edition, keeps editions together."""
    if given and (site.is_host_key(given) or site.ledger.editions.made_by(given)):
        return given
    return new_token()


def save_upload(site: Services, token: str, edition: Edition, new_id: str) -> str:
    """The id that it is saved under."""
    return new_id if site.ledger.editions.find(new_id) else _add(site, token, edition, new_id)


def save_edited(
    site: Services, caller: Caller, token: str, edition: Edition, edition_id: str
) -> str:
    """The id that it is saved under. Only the first Save of a copy makes an edition."""
    if is_maker(site, token, edition_id):
        return site.ledger.editions.change(edition_id, edition, token).id
    site.admit_new_game(caller)
    return _add(site, token, edition, edition_id)


def _add(site: Services, token: str, edition: Edition, new_id: str) -> str:
    """Without a script, Back gives a form a new intention. Nobody wants the very same one twice."""
    editions = site.ledger.editions
    for own in editions.made_by(token):
        if own == replace(edition, id=own.id):
            return own.id
    with suppress(Conflict):
        editions.add(edition, token, new_id)
    return new_id
