"""A family's or a club's pages."""

from flask import Blueprint, render_template, request, url_for

from api.context import services
from api.pages.device import count_new_game, known_token, own_token
from api.pages.links import site_root
from api.pages.replies import Reply, go_to, way_back
from api.pages.screen import Screen, game_page
from api.v1.groups import group_for, newest_first
from ledger.errors import Missing
from ledger.seats import new_token
from projections.standings import standings

pages = Blueprint("groups", __name__)

GROUP = "/groups/<game:group_id>"
TABLES_SHOWN = 100


@pages.get("/groups")
def mine() -> Reply:
    return render_template(
        "groups/mine.html", groups=services().ledger.groups.of_token(own_token())
    )


@pages.post("/groups")
def create() -> Reply:
    count_new_game()
    group = services().ledger.groups.create(request.form.get("name", ""), own_token())
    return go_to(url_for(".show", group_id=group.id))


@pages.get(f"{GROUP}/link/<secret>")
def follow_link(group_id: str, secret: str) -> Reply:
    group = group_for(group_id, secret)
    services().ledger.groups.admit(group.id, own_token(), organiser=group.is_organiser)
    return go_to(url_for(".show", group_id=group.id))


def _link(group_id: str, secret: str) -> str:
    return site_root() + url_for(".follow_link", group_id=group_id, secret=secret)


@pages.get(GROUP)
def show(group_id: str) -> Reply:
    group = group_for(group_id, known_token())
    games, merged = newest_first(group), services().ledger.groups.merged_names(group)
    return render_template(
        "groups/standings.html",
        group=group,
        games=games,
        table=standings(games, merged),
        merged=merged,
        link=_link(group.id, group.link_token),
    )


@pages.get(f"{GROUP}/tables")
def tables(group_id: str) -> Reply:
    group = group_for(group_id, known_token(), organiser=True)
    running = [each.id for each in newest_first(group) if each.status in ("lobby", "playing")]
    # By id, so that the tables keep their places on the screen.
    books = [services().ledger.open(game_id) for game_id in sorted(running[:TABLES_SHOWN])]
    return render_template("groups/tables.html", group=group, books=books)


@pages.post(f"{GROUP}/merge")
def merge(group_id: str) -> Reply:
    group = group_for(group_id, known_token(), organiser=True)
    services().ledger.groups.merge(group, request.form.get("name", ""), request.form.get("into"))
    return go_to(url_for(".show", group_id=group.id))


@pages.post(f"{GROUP}/organiser")
def add_organiser(group_id: str) -> Reply:
    group, secret = group_for(group_id, known_token(), organiser=True), new_token()
    services().ledger.groups.admit(group.id, secret, organiser=True)
    return render_template("groups/organiser.html", group=group, link=_link(group.id, secret))


@pages.post(f"{GROUP}/games/<game:game_id>")
def watch_or_drop(group_id: str, game_id: str) -> Reply:
    group, ledger = group_for(group_id, known_token(), organiser=True), services().ledger
    owner = ledger.groups.of_game(game_id)
    if owner is None or owner.id != group.id:
        raise Missing.NO_SUCH_GAME()
    if "drop" in request.form:
        ledger.groups.drop_game(group, game_id)
        return go_to(url_for(".show", group_id=group.id))
    ledger.seats.watch(game_id, own_token())
    return go_to(url_for("playing.board", game_id=game_id))


@game_page(pages, "/group", "POST")
def put_in_group(screen: Screen) -> Reply:
    screen.visit.need_banker()
    group = group_for(request.form.get("group", ""), known_token())
    services().ledger.groups.add_game(group, screen.id)
    return go_to(way_back(screen.home()))
