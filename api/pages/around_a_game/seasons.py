"""A group's seasons."""

from datetime import datetime

from flask import Blueprint, render_template, request, url_for

from api.pages.device import known_token, organised_group
from api.pages.forms.reading import filled_in
from api.pages.intentions import intended_id
from api.pages.replies import Reply, go_to
from api.services.groups import group_for
from api.services.seasons import record_of_season, save_season
from api.web.context import services, time_zone
from domain.tournaments.seasons import Season

pages = Blueprint("seasons", __name__)

SEASONS = "/groups/<game:group_id>/seasons"
SEASON = f"{SEASONS}/<game:season_id>"
CONTESTS_SHOWN = 30


@pages.get(f"{SEASONS}/new")
def form(group_id: str) -> Reply:
    today = datetime.now(time_zone()).date()
    year = today.replace(month=1, day=1), today.replace(month=12, day=31)
    season = Season("", str(today.year), *year)
    return render_template("seasons/new.html", group=organised_group(group_id), season=season)


@pages.post(f"{SEASONS}/new")
def create(group_id: str) -> Reply:
    """Its days are those of the organiser's device."""
    asked, zone = filled_in(), time_zone()
    season_id = intended_id(f"season {request.form.get('name:text')}")
    save_season(
        services(), organised_group(group_id), season_id, asked | {"time_zone": str(zone or "UTC")}
    )
    return go_to(url_for(".show", group_id=group_id, season_id=season_id))


@pages.get(SEASON)
def show(group_id: str, season_id: str) -> Reply:
    group = group_for(services(), group_id, known_token())
    record = record_of_season(services(), group, season_id)
    latest = list(dict.fromkeys(each.id for each in record.results))[::-1][:CONTESTS_SHOWN]
    contests = [[each for each in record.results if each.id == contest] for contest in latest]
    return render_template(
        "seasons/table.html", group=group, season=record.season, record=record, contests=contests
    )


@pages.post(SEASON)
def change(group_id: str, season_id: str) -> Reply:
    group = organised_group(group_id)
    was = services().ledger.seasons.get(group.id, season_id)
    save_season(services(), group, season_id, filled_in() | {"time_zone": was.time_zone})
    return go_to(url_for(".show", group_id=group_id, season_id=season_id))


@pages.post(f"{SEASON}/delete")
def delete(group_id: str, season_id: str) -> Reply:
    services().ledger.seasons.delete(organised_group(group_id).id, season_id)
    return go_to(url_for("groups.show", group_id=group_id))
