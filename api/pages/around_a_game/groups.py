"""A family's or a club's pages."""

from flask import Blueprint, Response, g, render_template, request, url_for

from api.pages.awaited import panel
from api.pages.device import known_token, organised_group, own_token, this_device
from api.pages.forms.refused_fields import refusals_about
from api.pages.intentions import intended_id, intended_secret
from api.pages.links import secret_again, site_root
from api.pages.replies import Reply, go_to, way_back
from api.pages.screen import Screen, game_page
from api.services.analysis.careers import GAMES_ANALYSED, ways_of
from api.services.groups import (
    admit_by_link,
    count_as,
    found_once,
    group_for,
    has_game,
    let_organiser_watch,
    merged_spellings,
    names_in,
    record_of,
    running_games,
    spell,
)
from api.web.context import services
from domain.lobby.seating import new_name
from projections.career import career_of

pages = Blueprint("groups", __name__)

GROUP = "/groups/<game:group_id>"
GAME = f"{GROUP}/games/<game:game_id>"
TABLES_SHOWN = 100
GAMES_SHOWN = 50
FAVOURITES_SHOWN = 8


@pages.get("/groups")
def mine() -> Reply:
    return render_template(
        "groups/mine.html", groups=services().ledger.groups.of_token(own_token())
    )


@pages.post("/groups")
def create() -> Reply:
    name = request.form.get("name", "")
    group_id = intended_id(f"group {name.strip()}")
    found_once(services(), this_device(), own_token(), name, group_id)
    return go_to(url_for(".show", group_id=group_id))


@pages.get(f"{GROUP}/link/<secret>")
def follow_link(group_id: str, secret: str) -> Reply:
    admit_by_link(services(), group_id, secret, own_token())
    return go_to(url_for(".show", group_id=group_id))


def _link(group_id: str, secret: str) -> str:
    return site_root() + url_for(".follow_link", group_id=group_id, secret=secret)


@pages.get(GROUP)
def show(group_id: str) -> Reply:
    group = group_for(services(), group_id, known_token())
    record = record_of(services(), group)
    return render_template(
        "groups/standings.html",
        group=group,
        games=record.games,
        table=record.standings,
        spellings=sorted(names_in(services(), group, record)) if group.is_organiser else [],
        merged=merged_spellings(record),
        seasons=services().ledger.seasons.of_group(group.id),
        link=_link(group.id, group.link_token),
    )


@pages.get(f"{GROUP}/player")
def player(group_id: str) -> Reply:
    """The name is in the query, since a browser would rewrite a path with a name such as “..”."""
    group = group_for(services(), group_id, known_token())
    games, merged, table = record_of(services(), group)
    career = career_of(request.args.get("name", ""), games, merged, table)
    if career is None:
        return Response(render_template("groups/no_player.html", group=group), 404)
    return render_template(
        "groups/player.html",
        group=group,
        career=career,
        players=len(table.players),
        outings=career.outings[::-1][:GAMES_SHOWN],
        favourites_shown=FAVOURITES_SHOWN,
    )


@pages.get(f"{GROUP}/player/play")
def play(group_id: str) -> Reply:
    group = group_for(services(), group_id, known_token())
    career = career_of(request.args.get("name", ""), *record_of(services(), group))
    if career is None:
        return Response(render_template("groups/no_player.html", group=group), 404)
    ways, unready = ways_of(services(), career.outings[::-1][:GAMES_SHOWN])
    shown = {"group": group, "name": career.standing.name, "analysed": GAMES_ANALYSED}
    return panel(render_template, "career", unready, "groups/play.html", ways=ways, **shown)


@pages.get(f"{GROUP}/tables")
def tables(group_id: str) -> Reply:
    group = organised_group(group_id)
    running = running_games(services(), group)
    # By id, so that the tables keep their places on the screen.
    open_games = [services().ledger.open(game_id) for game_id in sorted(running[:TABLES_SHOWN])]
    return render_template("groups/tables.html", group=group, open_games=open_games)


@pages.post(f"{GROUP}/merge")
def merge(group_id: str) -> Reply:
    group = organised_group(group_id)
    count_as(services(), group, request.form.get("name", ""), request.form.get("into"))
    return go_to(url_for(".show", group_id=group.id))


@pages.post(f"{GROUP}/spelling")
def respell(group_id: str) -> Reply:
    group = organised_group(group_id)
    with refusals_about("spelling"):
        spelling = new_name(request.form.get("spelling", ""))
    spell(services(), group, request.form.get("name", ""), spelling)
    return go_to(url_for(".show", group_id=group.id))


@pages.post(f"{GROUP}/organiser")
def add_organiser(group_id: str) -> Reply:
    group = organised_group(group_id)
    secret = intended_secret(f"organiser {group.id}")
    services().ledger.groups.admit(group.id, secret, organiser=True)
    return go_to(url_for(".organisers_link", group_id=group.id, intention=g.intention))


@pages.get(f"{GROUP}/organiser")
def organisers_link(group_id: str) -> Reply:
    secret = secret_again(f"organiser {group_id}")
    group = group_for(services(), group_id, secret)
    return render_template("groups/organiser.html", group=group, link=_link(group.id, secret))


@pages.post(GAME)
def watch(group_id: str, game_id: str) -> Reply:
    let_organiser_watch(services(), organised_group(group_id), game_id, own_token())
    return go_to(url_for("playing.board", game_id=game_id))


@pages.get(f"{GAME}/leave-out")
def ask_to_leave_out(group_id: str, game_id: str) -> Reply:
    group = organised_group(group_id)
    if not has_game(services(), group, game_id):
        return go_to(url_for(".show", group_id=group.id))
    games = services().summaries.of_games([game_id])
    return render_template("groups/leave_out.html", group=group, games=games)


@pages.post(f"{GAME}/leave-out")
def leave_out(group_id: str, game_id: str) -> Reply:
    group = organised_group(group_id)
    services().ledger.groups.drop_game(group, game_id)
    return go_to(url_for(".show", group_id=group.id))


@game_page(pages, "/group", "POST")
def put_in_group(screen: Screen) -> Reply:
    screen.visit.need_banker()
    group = group_for(services(), request.form.get("group", ""), known_token())
    services().ledger.groups.add_game(group, screen.id)
    return go_to(way_back(screen.home()))
