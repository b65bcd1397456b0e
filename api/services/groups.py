"""Who may see a group or organise it, and its games and standings."""

from contextlib import suppress
from typing import NamedTuple

from api.refusals import Barred, Unknown
from api.services.site import Caller, Services
from domain.lobby.seating import clean_name, new_name
from domain.refusals import Refusal
from ledger.access.groups import Group
from ledger.errors import Conflict, Missing, Taken
from projections.standings import Roll, Standings, key_among, standings
from projections.summary import Summary


class GroupRecord(NamedTuple):
    games: list[Summary]
    merged_names: dict[str, str]
    standings: Standings


def group_for(
    site: Services, group_id: str, token: str | None, *, organiser: bool = False
) -> Group:
    if not token:
        raise Unknown.GROUP_LINK_NEEDED()
    group = site.ledger.groups.opened_by(token, group_id)
    if organiser and not group.is_organiser:
        raise Barred.ORGANISER_ONLY()
    return group


def found_once(site: Services, caller: Caller, token: str, name: str, group_id: str) -> None:
    groups = site.ledger.groups
    if all(group.id != group_id for group in groups.of_token(token)):
        site.admit_new_game(caller)
        with suppress(Conflict):
            groups.create(name, token, group_id)


def admit_by_link(site: Services, group_id: str, link: str, token: str) -> None:
    """An organiser's link makes another organiser."""
    group = group_for(site, group_id, link)
    site.ledger.groups.admit(group.id, token, organiser=group.is_organiser)


def newest_first(site: Services, group: Group) -> list[Summary]:
    return sorted(site.summaries.of_group(group.id), key=_played_at, reverse=True)


def _played_at(game: Summary) -> str:
    return game.result.decided_at if game.result else game.last_action_at or ""


def running_games(site: Services, group: Group) -> list[str]:
    return [each.id for each in newest_first(site, group) if each.status in ("lobby", "playing")]


def record_of(site: Services, group: Group) -> GroupRecord:
    games = newest_first(site, group)
    merged = site.ledger.groups.merged_names(group, key_among(games))
    return GroupRecord(games, merged, standings(games, merged))


def count_as(site: Services, group: Group, name: str, into: str | None) -> None:
    site.ledger.groups.merge(group, name, into, key_among(newest_first(site, group)))


def names_in(site: Services, group: Group, record: GroupRecord) -> list[str]:
    """With those who have played only on paper, at a tournament of one of its seasons."""
    who = Roll(record.merged_names, key_among(record.games))
    names = [row.name for row in record.standings.players]
    for tournament_id in site.ledger.seasons.tournaments_of(group.id):
        with suppress(Refusal):
            schedule = site.ledger.tournaments.get(tournament_id).schedule
            names += (schedule.names[player] for player in sorted(schedule.have_sat))
    return list(dict.fromkeys(map(who, names)))


def spell(site: Services, group: Group, name: str, typed: str) -> None:
    """Taking another player's name would merge the two unasked."""
    record, spelling = record_of(site, group), new_name(typed)
    key_of = key_among(record.games)
    who = Roll(record.merged_names, key_of)
    players = {*map(who, names_in(site, group, record)), *record.merged_names.values()}
    if who(spelling) != who(name) and who(spelling) in players:
        raise Taken.SPELLING_TAKEN(name=who(spelling), field="spelling")
    site.ledger.groups.spell(group, clean_name(name), spelling, key_of)


def merged_spellings(record: GroupRecord) -> dict[str, str]:
    """Without the names that only say how they are spelt."""
    key_of = key_among(record.games)
    return {key: into for key, into in record.merged_names.items() if key != key_of(into)}


def has_game(site: Services, group: Group, game_id: str) -> bool:
    owner = site.ledger.groups.of_game(game_id)
    return owner is not None and owner.id == group.id


def let_organiser_watch(site: Services, group: Group, game_id: str, token: str) -> None:
    """They are not shown the join code, which would give them a seat."""
    if not has_game(site, group, game_id):
        raise Missing.NO_SUCH_GAME()
    site.ledger.seats.watch(game_id, token, has_code=False)
