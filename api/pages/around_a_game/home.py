"""The first page, its icon for a home screen, and this device's preferences."""

from flask import Blueprint, render_template, request, send_file

from api.i18n.languages import LANGUAGES
from api.pages.device import ADDRESS_COOKIE, THEME_COOKIE, own_token, remember
from api.pages.links import addresses_to_choose
from api.pages.replies import Reply, go_to, way_back
from api.pages.static_files import STATIC
from api.services.access import admit_to_showcase
from api.web.context import LANGUAGE_COOKIE, services

pages = Blueprint("home", __name__)

GAMES_LISTED = 20
TOURNAMENTS_LISTED = 3
THEMES = ("auto", "light", "dark")


@pages.get("/")
def first_page() -> Reply:
    site, token = services(), own_token()
    admit_to_showcase(site, token)
    games = site.summaries.of_games(site.ledger.seats.games_of(token, GAMES_LISTED))
    tournaments = site.ledger.passes.tournaments_of(token)[:TOURNAMENTS_LISTED]
    return render_template("home.html", games=games, tournaments=tournaments)


@pages.post("/preferences")
def set_preferences() -> Reply:
    if request.form.get("language") in LANGUAGES:
        remember(LANGUAGE_COOKIE, request.form["language"])
    if request.form.get("theme") in THEMES:
        remember(THEME_COOKIE, request.form["theme"])
    if request.form.get("address") in addresses_to_choose():
        remember(ADDRESS_COOKIE, request.form["address"])
    return go_to(way_back("/"))


@pages.get("/apple-touch-icon.png")
def home_screen_icon() -> Reply:
    """Where Safari looks for it by itself."""
    return send_file(STATIC / "icons" / "180.png", "image/png")
