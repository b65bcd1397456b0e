"""The link that only watches: the banker's page for it, and the overlay that it opens."""

from flask import Blueprint, Response, g, render_template, request, url_for

from api.pages.replies import Reply, go_to
from api.pages.screen import Screen, game_page
from api.web.access import Visit
from api.web.context import choose_language, language_code, services
from ledger.access.seats import mark_of

pages = Blueprint("overlay", __name__)


@pages.get("/watch/<secret>")
def show(secret: str) -> Reply:
    """Its address names no game, so that a video's scene follows the table into a rematch."""
    g.language = choose_language(request.args.get("language"), language_code())
    game_id = services().ledger.watch_links.latest_game_of(secret)
    if game_id is None:
        return Response(render_template("overlay/page.html", stream=None), 404)
    stream = url_for("v1.stream_game", game_id=game_id, watch=secret)
    return Screen(Visit.of(game_id, secret)).render("overlay/page.html", stream=stream)


@game_page(pages, "/overlay")
def offer(screen: Screen) -> Reply:
    screen.visit.need_banker()
    secret = services().ledger.watch_links.of(screen.id)
    path = secret and url_for(".show", secret=secret, language=language_code())
    return screen.render("overlay/offer.html", path=path, mark=mark_of(secret))


@game_page(pages, "/overlay", "POST")
def make(screen: Screen) -> Reply:
    screen.visit.need_banker()
    services().ledger.watch_links.make(screen.id)
    return go_to(screen.url(".offer"))


@game_page(pages, "/overlay/withdraw", "POST")
def withdraw(screen: Screen) -> Reply:
    """Sent again, the form must leave a newer link alone."""
    screen.visit.need_banker()
    links = services().ledger.watch_links
    if request.form.get("link") == mark_of(links.of(screen.id)):
        links.withdraw(screen.id)
    return go_to(screen.url(".offer"))
