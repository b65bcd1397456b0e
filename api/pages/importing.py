"""Carrying on a game from another machine."""

from flask import Blueprint, render_template, request, url_for

from api.context import services
from api.gamefiles import import_game
from api.pages.device import count_new_game, own_token
from api.pages.replies import Reply, go_to

pages = Blueprint("importing", __name__)


@pages.get("/import")
def form() -> Reply:
    own_token()
    return render_template("import.html")


@pages.post("/import")
def upload() -> Reply:
    count_new_game()
    file = request.files.get("file")
    opened = import_game(services().ledger, file.read() if file else b"", own_token())
    return go_to(url_for("playing.play", game_id=opened.id))
