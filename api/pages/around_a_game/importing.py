"""Carrying on a game from another machine."""

from flask import Blueprint, render_template, request, url_for

from api.pages.device import own_token, this_device
from api.pages.intentions import intended_secret
from api.pages.replies import Reply, go_to
from api.services.gamefiles import import_once, read_sound_game
from api.web.context import services

pages = Blueprint("importing", __name__)


@pages.get("/import")
def form() -> Reply:
    own_token()
    return render_template("import.html")


@pages.post("/import")
def upload() -> Reply:
    services().admit_new_game(this_device())
    file = request.files.get("file")
    game = read_sound_game(file.read() if file else b"")
    secret = intended_secret(f"import {game.file.record.head}")
    import_once(services().ledger, game, own_token(), secret)
    return go_to(url_for("playing.play", game_id=game.id))
