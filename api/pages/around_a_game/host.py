"""The host's page: every game, and a way back into any of them."""

from flask import Blueprint, render_template, request, url_for

from api.pages.device import HOST_COOKIE, is_host, own_token, remember, this_device
from api.pages.replies import Reply, go_to
from api.schemas import queries
from api.services.hosting.host import (
    delete_unless_replaced,
    games_page,
    join_code_of,
    need_host_key,
    recover_bank,
    sign_in,
)
from api.services.site import Caller
from api.web.context import address, services

pages = Blueprint("host", __name__)

GAMES_A_PAGE = 30


@pages.get("/host")
def games() -> Reply:
    if "key" in request.args:
        return _sign_in(request.args["key"])
    if not is_host():
        return render_template("host_key.html")
    after = queries.GamesQuery().load(request.args.to_dict())["after"]
    page = games_page(services(), after, GAMES_A_PAGE)
    codes = services().ledger.seats.codes_of([game.id for game in page.games])
    return render_template("host.html", **vars(page), codes=codes)


@pages.post("/host")
def enter_key() -> Reply:
    return _sign_in(request.form.get("key", ""))


def _sign_in(key: str) -> Reply:
    sign_in(services(), Caller(key.strip(), address()))
    remember(HOST_COOKIE, key.strip())
    return go_to(url_for(".games"))


@pages.post("/host/<game:game_id>/recover")
def recover(game_id: str) -> Reply:
    need_host_key(services(), this_device())
    recover_bank(services().ledger, game_id, own_token())
    return go_to(url_for("playing.play", game_id=game_id))


@pages.get("/host/<game:game_id>/delete")
def ask_to_delete(game_id: str) -> Reply:
    need_host_key(services(), this_device())
    code = join_code_of(services().ledger, game_id)
    if code is None:
        return go_to(url_for(".games"))
    games = services().summaries.of_games([game_id])
    return render_template("host_delete.html", games=games, code=code)


@pages.post("/host/<game:game_id>/delete")
def delete(game_id: str) -> Reply:
    need_host_key(services(), this_device())
    if delete_unless_replaced(services().ledger, game_id, request.form.get("code")):
        return go_to(url_for(".games"))
    return go_to(url_for(".ask_to_delete", game_id=game_id))
