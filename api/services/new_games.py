"""From what somebody asks for to a new game."""

from contextlib import suppress

from api.edition_files.whole import checked
from api.schemas.creation import Creation
from api.services.site import Caller, Services
from domain.editions.builtin import BUILT_IN, built_in
from domain.editions.edition import Edition
from domain.editions.switches import rules_for
from domain.lobby.creation import GameCreated, NewGame, Setup
from domain.plain import Json
from domain.refusals import Invalid
from ledger.editions import Editions
from ledger.errors import Conflict


def edition_named(name: str, saved: Editions | None) -> Edition:
    if name in BUILT_IN:
        return built_in(name)
    if saved and (edition := saved.find(name)):
        return edition
    raise Invalid.UNKNOWN_EDITION(name=name, choices=tuple(BUILT_IN))


def load_new_game(body: Json, saved: Editions | None = None) -> NewGame:
    data = Creation().load(body)
    given = data["edition"]
    edition = edition_named(given, saved) if isinstance(given, str) else checked(given).edition
    rule_set = data.get("rules", edition.rules)
    rules = rules_for(edition, rule_set, data.get("options", {}))
    return NewGame(
        GameCreated(edition, rule_set, rules, data["mode"], data["dice"]),
        data.get("players", ()),
        data.get("colours", {}),
        data.get("setup", Setup()),
        data.get("name"),
        data.get("handicaps", ()),
    )


def create_once(
    site: Services, caller: Caller, token: str, new: NewGame, game_id: str, group_id: str | None
) -> None:
    """The token becomes the banker's, and must open the group."""
    site.admit_new_game(caller)
    group = None if group_id is None else site.ledger.groups.opened_by(token, group_id)
    with suppress(Conflict):
        site.ledger.create(new, token, group, game_id)
