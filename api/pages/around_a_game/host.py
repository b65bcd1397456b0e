"""The host's page: every game, group, edition and tournament, and a way back into any of them."""

from flask import Blueprint, render_template, request, url_for

from api.pages.device import is_host, own_token, remember, this_device
from api.pages.replies import Reply, go_to, table_page, way_back
from api.refusals import already_gone
from api.schemas import queries
from api.services.hosting.host import (
    delete_unless_replaced,
    editions_page,
    games_page,
    groups_page,
    join_code_of,
    need_host_key,
    recover_bank,
    recover_maker,
    recover_organiser,
    sign_in,
    tournaments_page,
)
from api.services.hosting.passes import is_good_pass
from api.services.site import Caller
from api.services.tournaments.access import add_organiser
from api.web.context import HOST_COOKIE, address, services

pages = Blueprint("host", __name__)

GAMES_A_PAGE = 30
OTHERS_A_PAGE = 15

pages.add_app_template_global(is_host)


@pages.get("/host")
def games() -> Reply:
    site = services()
    if "key" in request.args:
        return _sign_in(request.args["key"])
    if is_good_pass(site.settings.host_key, request.args.get("pass", "")):
        return _sign_in(site.settings.host_key)
    if not is_host():
        return render_template("host_key.html", back=way_back(""))
    if "pass" in request.args or "back" in request.args:
        return go_to(way_back(url_for(".games")))
    own_token()
    after = queries.HostPage().load(request.args.to_dict())
    page = games_page(site, after["after"], GAMES_A_PAGE)
    return render_template(
        "host.html",
        games=page,
        codes=site.ledger.seats.codes_of([game.id for game in page.games]),
        groups=groups_page(site.ledger, after["groups_after"], OTHERS_A_PAGE),
        editions=editions_page(site.ledger, after["editions_after"], OTHERS_A_PAGE),
        tournaments=tournaments_page(site.ledger, after["tournaments_after"], OTHERS_A_PAGE),
    )


@pages.post("/host")
def enter_key() -> Reply:
    return _sign_in(request.form.get("key", ""))


def _sign_in(key: str) -> Reply:
    sign_in(services(), Caller(key.strip(), address()))
    remember(HOST_COOKIE, key.strip())
    return go_to(way_back(url_for(".games")))


@pages.post("/host/<game:game_id>/recover")
def recover(game_id: str) -> Reply:
    need_host_key(services(), this_device())
    recover_bank(services(), game_id, own_token())
    return go_to(way_back(table_page(game_id)))


@pages.post("/host/groups/<game:group_id>/recover")
def recover_group(group_id: str) -> Reply:
    need_host_key(services(), this_device())
    recover_organiser(services().ledger, group_id, own_token())
    return go_to(way_back(url_for("groups.show", group_id=group_id)))


@pages.post("/host/editions/<edition:edition_id>/recover")
def recover_edition(edition_id: str) -> Reply:
    need_host_key(services(), this_device())
    recover_maker(services().ledger, edition_id, own_token())
    return go_to(url_for("editions.show", edition_id=edition_id))


@pages.get("/host/<game:game_id>/delete")
def ask_to_delete(game_id: str) -> Reply:
    need_host_key(services(), this_device())
    code = join_code_of(services().ledger, game_id)
    if code is None:
        return go_to(url_for(".games"))
    games = services().summaries.of_games([game_id])
    return render_template("host_delete.html", games=games, code=code)


@pages.post("/host/<game:game_id>/delete")
def delete(game_id: str) -> Reply:
    need_host_key(services(), this_device())
    if delete_unless_replaced(services().ledger, game_id, request.form.get("code")):
        return go_to(url_for(".games"))
    return go_to(url_for(".ask_to_delete", game_id=game_id))


@pages.post("/host/tournaments/<game:tournament_id>/recover")
def recover_tournament(tournament_id: str) -> Reply:
    need_host_key(services(), this_device())
    add_organiser(services(), tournament_id, own_token())
    return go_to(way_back(url_for("running.overview", tournament_id=tournament_id)))


@pages.get("/host/tournaments/<game:tournament_id>/delete")
def ask_to_delete_tournament(tournament_id: str) -> Reply:
    need_host_key(services(), this_device())
    tournaments = services().ledger.tournaments
    if not tournaments.exists(tournament_id):
        return go_to(url_for(".games"))
    name, games = tournaments.name_of(tournament_id), len(tournaments.games_of(tournament_id))
    return render_template("host_delete_tournament.html", name=name, games=games)


@pages.post("/host/tournaments/<game:tournament_id>/delete")
def delete_tournament(tournament_id: str) -> Reply:
    need_host_key(services(), this_device())
    with already_gone():
        services().ledger.delete_tournament(tournament_id)
    return go_to(url_for(".games"))
