"""Groups of games, and their standings."""

from api.refusals import Barred, Unknown
from api.schemas import queries, replies
from api.v1.endpoint import GAME, endpoint, token
from api.v1.games import count_new_game
from api.web.access import Visit
from api.web.bodies import read_json
from api.web.context import services
from domain.plain import Json
from ledger.groups import Group
from ledger.seats import new_token
from projections.standings import key_among, standings
from projections.summary import Summary

GROUP = "/groups/<game:group_id>"


def group_for(group_id: str, given: str | None, *, organiser: bool = False) -> Group:
    if not given:
        raise Unknown.GROUP_LINK_NEEDED()
    group = services().ledger.groups.opened_by(given, group_id)
    if organiser and not group.is_organiser:
        raise Barred.ORGANISER_ONLY()
    return group


def newest_first(group: Group) -> list[Summary]:
    games = services().summaries.of_group(group.id)
    return sorted(games, key=_played_at, reverse=True)


def _played_at(game: Summary) -> str:
    return game.result.decided_at if game.result else game.last_action_at or ""


@endpoint("POST", "/groups", "anyone", body=queries.NewGroup, reply=replies.NewGroup, status=201)
def create_group() -> Json:
    """Found a family's or a club's group."""
    count_new_game()
    granted = new_token()
    group = services().ledger.groups.create(queries.NewGroup().load(read_json())["name"], granted)
    return {"id": group.id, "link_token": group.link_token, "organiser_token": granted}


@endpoint("GET", GROUP, "group", reply=replies.Standings)
def get_standings(group_id: str) -> Json:
    """Games, wins, places, ratings, head-to-head results and records."""
    group = group_for(group_id, token())
    games = newest_first(group)
    table = standings(games, services().ledger.groups.merged_names(group, key_among(games)))
    return {"id": group.id, "name": group.name, **vars(table)}


@endpoint("GET", f"{GROUP}/games", "group", reply=replies.Games)
def list_group_games(group_id: str) -> Json:
    """The group's games, the most recently played first."""
    return {"games": newest_first(group_for(group_id, token())), "next": None}


@endpoint("POST", f"{GROUP}/merge", "group", body=queries.Merging, reply=replies.Standings)
def merge_names(group_id: str) -> Json:
    """For the organiser: count `name` as `into` from now on, or with null as itself again."""
    group, asked = group_for(group_id, token(), organiser=True), queries.Merging().load(read_json())
    key_of = key_among(newest_first(group))
    services().ledger.groups.merge(group, asked["name"], asked["into"], key_of)
    view: Json = get_standings.view(group_id)
    return view


@endpoint("POST", f"{GAME}/group", "banker", body=queries.Belonging, reply=replies.GroupName)
def put_in_group(visit: Visit) -> Json:
    """Put a game into the group whose link token is given, out of any other."""
    groups = services().ledger.groups
    group = groups.opened_by(queries.Belonging().load(read_json())["group"])
    groups.add_game(group, visit.game_id)
    return {"id": group.id, "name": group.name}
