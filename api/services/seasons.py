"""A group's seasons: keeping them, their tables, and the tournaments that belong to them."""

from dataclasses import dataclass

from api.schemas.tournaments import SeasonFields
from api.services.groups import group_for
from api.services.site import Services
from api.services.tournaments.access import need_organiser
from api.services.tournaments.results import Day, day_of
from domain.plain import Json
from domain.refusals import Refusal
from domain.tournaments.seasons import Season, checked
from ledger.access.groups import Group
from ledger.errors import Broken, Missing
from ledger.tournaments.passes import Pass
from ledger.tournaments.tables import move_to_season
from projections.competitions.season import Contest, SeasonResult, SeasonStanding, season_table
from projections.competitions.tournament import standings
from projections.standings import key_among


@dataclass
class SeasonRecord:
    """A tournament earns its points once it is over, and until then is one of `awaited`."""

    season: Season
    standings: list[SeasonStanding]
    results: list[SeasonResult]
    awaited: list[str]


def save_season(site: Services, group: Group, season_id: str, body: Json) -> Season:
    season = checked(Season(season_id, **SeasonFields().load(body)))
    site.ledger.seasons.save(group.id, season)
    return season


def record_of_season(site: Services, group: Group, season_id: str) -> SeasonRecord:
    ledger = site.ledger
    season, games = ledger.seasons.get(group.id, season_id), site.summaries.of_group(group.id)
    days = [
        day for x in ledger.seasons.tournaments_in(group.id, season_id) if (day := _day(site, x))
    ]
    over = [day for day in days if day.is_over]
    merged = ledger.groups.merged_names(group, key_among(games))
    at_tournaments = ledger.seasons.games_at_tournaments(group.id)
    table = season_table(season, games, merged, map(_contest, over), at_tournaments)
    awaited = [day.tournament.name for day in days if not day.is_over]
    return SeasonRecord(season, table.standings, table.results, awaited)


def _day(site: Services, tournament_id: str) -> Day | None:
    """One damaged tournament must not hide the season."""
    try:
        return day_of(site, site.ledger.tournaments.get(tournament_id))
    except Refusal as refusal:
        if not isinstance(refusal.kind, Broken | Missing):
            raise
        return None


def _contest(day: Day) -> Contest:
    tournament, schedule = day.tournament, day.tournament.schedule
    rows = standings(schedule, day.results)
    places = {schedule.names[row.player]: row.rank for row in rows if row.by_round}
    began = schedule.rounds[0].started_at or ""
    return Contest("tournament", tournament.id, tournament.name, began, places)


def seasons_organised_by(site: Services, token: str) -> list[tuple[Group, Season]]:
    groups = [group for group in site.ledger.groups.of_token(token) if group.is_organiser]
    return [(group, each) for group in groups for each in site.ledger.seasons.of_group(group.id)]


def place_in(site: Services, group_id: str, season_id: str, token: str | None) -> tuple[str, str]:
    """Only a group's organiser can let a tournament into its season."""
    group = group_for(site, group_id, token, organiser=True)
    return group.id, site.ledger.seasons.get(group.id, season_id).id


def put_in_season(site: Services, held: Pass, place: tuple[str, str] | None) -> None:
    need_organiser(held)
    move_to_season(site.ledger, site.ledger.tournaments.get(held.tournament_id), place)
