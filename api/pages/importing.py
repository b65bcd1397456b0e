"""Carrying on a game from another machine."""

from flask import Blueprint, render_template, request, url_for

from api.pages.device import count_new_game, own_token
from api.pages.intentions import intended_secret
from api.pages.replies import Reply, go_to
from api.services.gamefiles import read_sound_game
from api.web.context import services
from ledger.errors import Conflict, Taken
from ledger.seats import code_from

pages = Blueprint("importing", __name__)


@pages.get("/import")
def form() -> Reply:
    own_token()
    return render_template("import.html")


@pages.post("/import")
def upload() -> Reply:
    count_new_game()
    ledger, file = services().ledger, request.files.get("file")
    game = read_sound_game(file.read() if file else b"")
    # The file names the game, so it is by the join code that a repeat knows its own work.
    code = code_from(intended_secret(f"import {game.file.record.head}"))
    try:
        ledger.add_game(game.file.record.entries, own_token(), code=code)
    except Conflict as conflict:
        if ledger.seats.invitation_of(game.id).join_code != code:
            raise Taken.GAME_EXISTS() from conflict
    return go_to(url_for("playing.play", game_id=game.id))
