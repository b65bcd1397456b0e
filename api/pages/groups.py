"""A family's or a club's pages."""

from contextlib import suppress

from flask import Blueprint, g, render_template, request, url_for

from api.pages.device import count_new_game, known_token, own_token
from api.pages.intentions import intended_id, intended_secret
from api.pages.links import secret_again, site_root
from api.pages.replies import Reply, go_to, way_back
from api.pages.screen import Screen, game_page
from api.v1.groups import group_for, newest_first
from api.web.context import services
from ledger.errors import Conflict, Missing
from ledger.groups import Group
from projections.standings import key_among, standings

pages = Blueprint("groups", __name__)

GROUP = "/groups/<game:group_id>"
GAME = f"{GROUP}/games/<game:game_id>"
TABLES_SHOWN = 100


@pages.get("/groups")
def mine() -> Reply:
    return render_template(
        "groups/mine.html", groups=services().ledger.groups.of_token(own_token())
    )


@pages.post("/groups")
def create() -> Reply:
    groups, name = services().ledger.groups, request.form.get("name", "")
    group_id = intended_id(f"group {name.strip()}")
    if all(group.id != group_id for group in groups.of_token(own_token())):
        count_new_game()
        with suppress(Conflict):
            groups.create(name, own_token(), group_id)
    return go_to(url_for(".show", group_id=group_id))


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
    games = newest_first(group)
    merged = services().ledger.groups.merged_names(group, key_among(games))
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
    open_games = [services().ledger.open(game_id) for game_id in sorted(running[:TABLES_SHOWN])]
    return render_template("groups/tables.html", group=group, open_games=open_games)


@pages.post(f"{GROUP}/merge")
def merge(group_id: str) -> Reply:
    group = group_for(group_id, known_token(), organiser=True)
    name, into = request.form.get("name", ""), request.form.get("into")
    services().ledger.groups.merge(group, name, into, key_among(newest_first(group)))
    return go_to(url_for(".show", group_id=group.id))


@pages.post(f"{GROUP}/organiser")
def add_organiser(group_id: str) -> Reply:
    group = group_for(group_id, known_token(), organiser=True)
    secret = intended_secret(f"organiser {group.id}")
    services().ledger.groups.admit(group.id, secret, organiser=True)
    return go_to(url_for(".organisers_link", group_id=group.id, intention=g.intention))


@pages.get(f"{GROUP}/organiser")
def organisers_link(group_id: str) -> Reply:
    secret = secret_again(f"organiser {group_id}")
    group = group_for(group_id, secret)
    return render_template("groups/organiser.html", group=group, link=_link(group.id, secret))


def _has_game(group: Group, game_id: str) -> bool:
    owner = services().ledger.groups.of_game(game_id)
    return owner is not None and owner.id == group.id


@pages.post(GAME)
def watch(group_id: str, game_id: str) -> Reply:
    if not _has_game(group_for(group_id, known_token(), organiser=True), game_id):
        raise Missing.NO_SUCH_GAME()
    services().ledger.seats.watch(game_id, own_token(), has_code=False)
    return go_to(url_for("playing.board", game_id=game_id))


@pages.get(f"{GAME}/leave-out")
def ask_to_leave_out(group_id: str, game_id: str) -> Reply:
    group = group_for(group_id, known_token(), organiser=True)
    if not _has_game(group, game_id):
        return go_to(url_for(".show", group_id=group.id))
    games = services().summaries.of_games([game_id])
    return render_template("groups/leave_out.html", group=group, games=games)


@pages.post(f"{GAME}/leave-out")
def leave_out(group_id: str, game_id: str) -> Reply:
    group = group_for(group_id, known_token(), organiser=True)
    services().ledger.groups.drop_game(group, game_id)
    return go_to(url_for(".show", group_id=group.id))


@game_page(pages, "/group", "POST")
def put_in_group(screen: Screen) -> Reply:
    screen.visit.need_banker()
    group = group_for(request.form.get("group", ""), known_token())
    services().ledger.groups.add_game(group, screen.id)
    return go_to(way_back(screen.home()))
