"""Setting up a game."""

from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, render_template, request, url_for

from api.context import services
from api.pages.device import count_new_game, own_token, remember
from api.pages.forms import filled_in
from api.pages.replies import Reply, go_to
from api.schemas.creation import load_new_game
from domain.editions.builtin import BUILT_IN, built_in
from domain.plain import Json

pages = Blueprint("new_game", __name__)

CHOICES_COOKIE = "boardbank_choices"
MAX_COOKIE = 3500


@pages.get("/new")
def form() -> Reply:
    return render_template(
        "new_game.html",
        editions={name: built_in(name) for name in BUILT_IN},
        groups=services().ledger.groups.of_token(own_token()),
        last=dict(parse_qsl(request.cookies.get(CHOICES_COOKIE, ""))),
    )


@pages.post("/new")
def create() -> Reply:
    count_new_game()
    asked, ledger = filled_in() | _players(), services().ledger
    new = load_new_game(asked)
    group = ledger.groups.opened_by(own_token(), asked["group"]) if "group" in asked else None
    opened = ledger.create(new, own_token(), group)
    _remember_choices()
    page = "playing.board" if request.form.get("screen") == "wide" else "playing.play"
    return go_to(url_for(page, game_id=opened.id))


def _players() -> Json:
    rows = zip(request.form.getlist("name"), request.form.getlist("colour"), strict=False)
    named = [(name.strip(), colour) for name, colour in rows if name.strip()]
    return {"players": [name for name, _ in named], "colours": dict(named)}


def _remember_choices() -> None:
    choices = urlencode({name: v for name, v in request.form.items() if ":" in name and v})
    if len(choices) < MAX_COOKIE:
        remember(CHOICES_COOKIE, choices)
