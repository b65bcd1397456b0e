"""Links for a tournament's judges, and for more devices of its organiser."""

from flask import Blueprint, g, request, url_for

from api.pages.device import own_token
from api.pages.hall import TOURNAMENT, Hall, tournament_page
from api.pages.intentions import intended_secret
from api.pages.links import secret_again, site_root
from api.pages.replies import Reply, go_to
from api.services.tournaments import access
from api.web.context import services

pages = Blueprint("officials", __name__)


@tournament_page(pages, "/judges", needs=access.need_organiser)
def judges(hall: Hall) -> Reply:
    return hall.render("judges", judges=services().ledger.passes.judges(hall.id))


@tournament_page(pages, "/judges", "POST", access.need_organiser)
def invite(hall: Hall) -> Reply:
    name = request.form.get("name", "").strip()
    access.invite_judge(services(), hall.held, name, intended_secret(_purpose(hall, name)))
    return go_to(hall.url(".show_link", intention=g.intention, name=name))


@tournament_page(pages, "/judges/dismiss", "POST", access.need_organiser)
def dismiss(hall: Hall) -> Reply:
    services().ledger.passes.dismiss(hall.id, request.form.get("name", ""))
    return go_to(hall.url(".judges"))


@tournament_page(pages, "/organiser", "POST", access.need_organiser)
def add_organiser(hall: Hall) -> Reply:
    access.add_organiser(services(), hall.id, intended_secret(_purpose(hall, "")))
    return go_to(hall.url(".show_link", intention=g.intention))


@tournament_page(pages, "/link", needs=access.need_organiser)
def show_link(hall: Hall) -> Reply:
    secret = secret_again(_purpose(hall, request.args.get("name", "")))
    return hall.render(
        "link",
        offered=access.pass_for(services(), hall.id, secret),
        link=site_root() + hall.url(".follow_link", secret=secret),
    )


def _purpose(hall: Hall, name: str) -> str:
    return f"official {hall.id} {name}"


@pages.get(f"{TOURNAMENT}/link/<secret>")
def follow_link(tournament_id: str, secret: str) -> Reply:
    access.admit_by_link(services(), tournament_id, secret, own_token())
    return go_to(url_for("running.overview", tournament_id=tournament_id))
