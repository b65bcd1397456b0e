"""Groups of games, and their standings."""

from dataclasses import dataclass
from typing import TypedDict

from api.schemas import queries
from api.services.groups import count_as, group_for, newest_first, record_of, spell
from api.services.hosting.host import Games
from api.v1.endpoint import GAME, GROUP, NewGroup, endpoint
from api.web.access import Visit
from api.web.bodies import read_json
from api.web.context import caller, sent_token, services
from ledger.access.groups import Group
from ledger.access.seats import new_token
from projections import standings


class GroupName(TypedDict):
    id: str
    name: str


@dataclass
class Standings(standings.Standings):
    id: str
    name: str


@endpoint("POST", "/groups", "anyone", body=queries.NewGroup, status=201)
def create_group() -> NewGroup:
    """Found a family's or a club's group."""
    services().admit_new_game(caller())
    granted = new_token()
    group = services().ledger.groups.create(queries.NewGroup().load(read_json())["name"], granted)
    return {"id": group.id, "link_token": group.link_token, "organiser_token": granted}


@endpoint("GET", GROUP, "group")
def get_standings(group_id: str) -> Standings:
    """Games, wins, places, ratings, head-to-head results and records."""
    return _standings_view(group_for(services(), group_id, sent_token()))


@endpoint("GET", f"{GROUP}/games", "group")
def list_group_games(group_id: str) -> Games:
    """The group's games, the most recently played first."""
    group = group_for(services(), group_id, sent_token())
    return Games(newest_first(services(), group), next=None)


@endpoint("POST", f"{GROUP}/merge", "organiser", body=queries.Merging)
def merge_names(group_id: str) -> Standings:
    """For the organiser: count `name` as `into` from now on, or with null as itself again."""
    group = group_for(services(), group_id, sent_token(), organiser=True)
    asked = queries.Merging().load(read_json())
    count_as(services(), group, asked["name"], asked["into"])
    return _standings_view(group)


@endpoint("POST", f"{GROUP}/spelling", "organiser", body=queries.Spelling)
def spell_name(group_id: str) -> Standings:
    """For the organiser: how a player, with all their merged names, is spelt in the group."""
    group = group_for(services(), group_id, sent_token(), organiser=True)
    asked = queries.Spelling().load(read_json())
    spell(services(), group, asked["name"], asked["spelling"])
    return _standings_view(group)


@endpoint("POST", f"{GAME}/group", "banker", body=queries.Belonging)
def put_in_group(visit: Visit) -> GroupName:
    """Put a game into the group whose link token is given, out of any other."""
    groups = services().ledger.groups
    group = groups.opened_by(queries.Belonging().load(read_json())["group"])
    groups.add_game(group, visit.game_id)
    return {"id": group.id, "name": group.name}


def _standings_view(group: Group) -> Standings:
    return Standings(**vars(record_of(services(), group).standings), id=group.id, name=group.name)
