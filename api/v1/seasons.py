"""A group's seasons."""

from typing import TypedDict

from flask import Response

from api.presentation.exports.competitions import MEDIA_TYPES, as_file, season_sheets
from api.schemas import queries
from api.schemas.tournaments import SeasonFields
from api.services.groups import group_for
from api.services.seasons import SeasonRecord, record_of_season, save_season
from api.v1.endpoint import GROUP, Deleted, endpoint
from api.web.bodies import download, read_json
from api.web.context import sent_token, services
from domain.tournaments.seasons import Season
from ledger.ledger import new_game_id

SEASON = f"{GROUP}/seasons/<game:season_id>"


class Seasons(TypedDict):
    seasons: list[Season]


@endpoint("GET", f"{GROUP}/seasons", "group")
def list_seasons(group_id: str) -> Seasons:
    """The group's seasons, the latest first."""
    group = group_for(services(), group_id, sent_token())
    return {"seasons": services().ledger.seasons.of_group(group.id)}


@endpoint("POST", f"{GROUP}/seasons", "organiser", body=SeasonFields, status=201)
def create_season(group_id: str) -> Season:
    """A season, in which the group's games earn points by the day on which they end."""
    group = group_for(services(), group_id, sent_token(), organiser=True)
    return save_season(services(), group, new_game_id(), read_json())


@endpoint("GET", SEASON, "group")
def get_season(group_id: str, season_id: str) -> SeasonRecord:
    """The season's table, and each result that it counts."""
    return record_of_season(services(), group_for(services(), group_id, sent_token()), season_id)


@endpoint("PUT", SEASON, "organiser", body=SeasonFields)
def change_season(group_id: str, season_id: str) -> Season:
    """Replace the season's name, days and points. Its table is worked out again."""
    group = group_for(services(), group_id, sent_token(), organiser=True)
    services().ledger.seasons.get(group.id, season_id)
    return save_season(services(), group, season_id, read_json())


@endpoint("DELETE", SEASON, "organiser")
def delete_season(group_id: str, season_id: str) -> Deleted:
    """Delete the season. Its games stay in the group."""
    group = group_for(services(), group_id, sent_token(), organiser=True)
    services().ledger.seasons.get(group.id, season_id)
    services().ledger.seasons.delete(group.id, season_id)
    return {"deleted": season_id}


@endpoint("GET", f"{SEASON}/export", "group", query=queries.TableQuery, files=MEDIA_TYPES)
def export_season(
    group_id: str, season_id: str, format: str, table: str, separator: str
) -> Response:
    """The season's standings, and each result that they count."""
    record = get_season.view(group_id, season_id)
    sheets = season_sheets(record.standings, record.results)
    content, content_type = as_file(sheets, format, table, separator)
    return download(content, f"boardbank-season-{season_id}.{format}", content_type)
