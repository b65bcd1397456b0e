"""Tournaments: their draw, their day and their standings."""

from dataclasses import dataclass
from typing import TypedDict

from flask import Response, g, request

from api.presentation.exports.competitions import MEDIA_TYPES, as_file, tournament_sheets
from api.presentation.tournament import TournamentState
from api.presentation.wording.tournaments import RecordEntry, record_entries
from api.schemas import queries
from api.schemas import tournaments as schemas
from api.services.seasons import place_in, put_in_season
from api.services.tournaments import access, phones
from api.services.tournaments.acting import act
from api.services.tournaments.auditing import audit_tournament
from api.services.tournaments.opening import drawn_up, open_once
from api.services.tournaments.results import current, day_of
from api.v1.endpoint import (
    PREFIX,
    TOURNAMENT,
    OpenedTournament,
    WithHeaders,
    checked_key,
    endpoint,
    opened_tournament,
)
from api.web.bodies import download, read_json
from api.web.context import caller, services, voice
from domain.tournaments.refusals import Unfit
from domain.tournaments.seasons import Season
from ledger.access.seats import new_token
from ledger.ledger import new_game_id
from ledger.tournaments.passes import Pass


class NamedToken(TypedDict):
    name: str
    token: str


class Judges(TypedDict):
    judges: list[str]


class Freed(TypedDict):
    freed: str


class TournamentRecord(TypedDict):
    actions: list[RecordEntry]


class InSeason(TypedDict):
    season: Season | None


@dataclass
class TournamentAudit:
    """`draw_follows_the_seed` is a note: a later version may draw better."""

    ok: bool
    findings: list[str]
    draw_follows_the_seed: bool


@endpoint("POST", "/tournaments", "anyone", body=schemas.NewTournament, status=201)
def create_tournament() -> WithHeaders[OpenedTournament]:
    """Open a tournament, and draw its rounds. With the host key it is not rate-limited."""
    site, token = services(), new_token()
    site.admit_new_game(caller())
    tournament = drawn_up(site, new_game_id(), read_json())
    open_once(site, tournament, token)
    opened = opened_tournament(site.ledger.passes.of(tournament.id, token), token)
    return WithHeaders(opened, {"Location": f"{PREFIX}/tournaments/{tournament.id}"})


@endpoint("GET", TOURNAMENT, "guest")
def get_tournament(held: Pass) -> TournamentState:
    """The plan, each round's tables with their clocks and results, and the standings."""
    day = day_of(services(), current(services(), held.tournament_id))
    return day.state(for_official=held.official is not None)


@endpoint(
    "POST",
    f"{TOURNAMENT}/actions",
    "official",
    body=schemas.TOURNAMENT_ACTION,
    status=201,
    headers=("Idempotency-Key",),
)
def act_in_tournament(held: Pass) -> TournamentState:
    """Run the day. A judge has the clocks and the results, and the organiser all of it."""
    action = schemas.load_tournament_action(read_json())
    act(services(), held, action, checked_key(request.headers.get("Idempotency-Key")), voice())
    state: TournamentState = get_tournament.view(held)
    return state


@endpoint("GET", f"{TOURNAMENT}/record", "guest")
def get_tournament_record(held: Pass) -> TournamentRecord:
    """Who did what, and when. What was done at one table is in that game's own history."""
    tournament = current(services(), held.tournament_id)
    g.edition = tournament.game.edition
    return {"actions": record_entries(voice(), tournament)}


@endpoint("GET", f"{TOURNAMENT}/audit", "official")
def get_tournament_audit(held: Pass) -> TournamentAudit:
    """Whether the record is whole, and each table's game seats the players who were drawn."""
    verdict = audit_tournament(services().ledger, held.tournament_id)
    findings = [voice().refusal(each) for each in verdict.findings]
    return TournamentAudit(not findings, findings, verdict.draw_follows_the_seed)


@endpoint("GET", f"{TOURNAMENT}/export", "guest", query=queries.TableQuery, files=MEDIA_TYPES)
def export_tournament(held: Pass, format: str, table: str, separator: str) -> Response:
    """The standings, and every seat with its result."""
    sheets = tournament_sheets(get_tournament.view(held))
    content, content_type = as_file(sheets, format, table, separator)
    return download(content, f"boardbank-tournament-{held.tournament_id}.{format}", content_type)


@endpoint("POST", f"{TOURNAMENT}/phones", "guest", body=schemas.Named, status=201)
def claim_name(held: Pass) -> NamedToken:
    """A player's token for the day. It has their seat at each of their tables."""
    name, token = schemas.Named().load(read_json())["name"], new_token()
    return {
        "name": phones.claim(services(), held._replace(player=None), name, token),
        "token": token,
    }


@endpoint("DELETE", f"{TOURNAMENT}/phones", "official", query=schemas.Named)
def free_name(held: Pass, name: str) -> Freed:
    """Take a player's name, and their seat, from the token that has it."""
    phones.free(services(), held, name)
    return {"freed": name}


@endpoint("POST", f"{TOURNAMENT}/judges", "director", body=schemas.Named, status=201)
def invite_judge(held: Pass) -> NamedToken:
    """A judge's token, which can rule at every table."""
    name, token = schemas.Named().load(read_json())["name"], new_token()
    return {"name": access.invite_judge(services(), held, name, token), "token": token}


@endpoint("DELETE", f"{TOURNAMENT}/judges", "director", query=schemas.Named)
def dismiss_judge(held: Pass, name: str) -> Judges:
    """Their tokens then only read the tournament. The reply lists the judges who are left."""
    if name not in services().ledger.passes.judges(held.tournament_id):
        raise Unfit.UNKNOWN_JUDGE(name=name)
    services().ledger.passes.dismiss(held.tournament_id, name)
    return {"judges": services().ledger.passes.judges(held.tournament_id)}


@endpoint("POST", f"{TOURNAMENT}/season", "director", body=schemas.SeasonChoice)
def join_season(held: Pass) -> InSeason:
    """Make the tournament count for a season, and its games for that group's ratings."""
    asked = schemas.SeasonChoice().load(read_json())
    place = place_in(services(), asked["group"], asked["season"], asked["organiser_token"])
    put_in_season(services(), held, place)
    return {"season": services().ledger.seasons.of_tournament(held.tournament_id)}


@endpoint("DELETE", f"{TOURNAMENT}/season", "director")
def leave_season(held: Pass) -> InSeason:
    """Take the tournament out of its season, and its games out of that group."""
    put_in_season(services(), held, None)
    return {"season": None}
