"""Setting a tournament up, changing its plan, and doing away with one that never began."""

from flask import Blueprint, g, render_template, request, url_for

from api.pages.choosing_a_board import labels_of, suggested_edition
from api.pages.device import known_token, own_token, this_device
from api.pages.forms.reading import filled_in
from api.pages.forms.refused_fields import refusals_about
from api.pages.hall import TOURNAMENT, Hall, tournament_page
from api.pages.intentions import intended_id
from api.pages.replies import SENT_FROM, Reply, go_to
from api.refusals import already_gone
from api.services.safeguards.slips import need_sensible_switches
from api.services.seasons import place_in, put_in_season, seasons_organised_by
from api.services.tournaments.access import need_organiser, pass_for
from api.services.tournaments.opening import drawn_up, open_once
from api.services.tournaments.pasting import pasted_lines
from api.web.context import services, voice
from domain.lobby.seating import new_title
from domain.tournaments.entrants import entrants_from
from domain.tournaments.plan import Plan

pages = Blueprint("arranging", __name__)


@pages.get("/tournaments")
def mine() -> Reply:
    found = services().ledger.passes.tournaments_of(own_token())
    return render_template("tournaments/mine.html", tournaments=found)


@pages.get("/tournaments/new")
def form() -> Reply:
    site = services()
    if not site.is_open_to(this_device()):
        return go_to(url_for("host.games", back=request.full_path.removesuffix("?")))
    editions = site.ledger.editions.offered_to(own_token())
    return render_template(
        "tournaments/new.html",
        editions=editions,
        labels=labels_of(editions),
        suggested=suggested_edition(),
        plan=Plan(),
        seasons=seasons_organised_by(site, own_token()),
    )


@pages.post("/tournaments/new")
def create() -> Reply:
    """The same form with other names or choices is another tournament."""
    typed = [pair for pair in request.form.items(multi=True) if pair[0] != SENT_FROM]
    site, tournament_id = services(), intended_id(f"tournament {typed}")
    if not site.ledger.tournaments.exists(tournament_id):
        asked = filled_in()
        with refusals_about("name"):
            asked["name"] = new_title(request.form.get("name:text", ""))
        asked["players"] = entrants_from(pasted_lines(request.form.get("players", "")))
        asked.setdefault("preset", False)
        site.admit_new_game(this_device())
        tournament = drawn_up(site, tournament_id, asked)
        g.edition = tournament.game.edition
        need_sensible_switches(voice(), asked)
        open_once(site, tournament, own_token(), _chosen_season())
    return go_to(url_for("running.overview", tournament_id=tournament_id))


def _chosen_season() -> tuple[str, str] | None:
    group_id, _, season_id = request.form.get("season", "").partition("/")
    return place_in(services(), group_id, season_id, own_token()) if season_id else None


@tournament_page(pages, "/plan", needs=need_organiser)
def plan(hall: Hall) -> Reply:
    return hall.render(
        "plan",
        seasons=seasons_organised_by(services(), own_token()),
        season=services().ledger.seasons.of_tournament(hall.id),
    )


@tournament_page(pages, "/season", "POST", need_organiser)
def choose_season(hall: Hall) -> Reply:
    put_in_season(services(), hall.held, _chosen_season())
    return go_to(hall.home)


@pages.post(f"{TOURNAMENT}/delete")
def delete(tournament_id: str) -> Reply:
    with already_gone():
        need_organiser(pass_for(services(), tournament_id, known_token()))
        services().ledger.tournaments.erase(tournament_id, only_if_unbegun=True)
    return go_to(url_for(".mine"))
