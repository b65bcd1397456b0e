"""The host's page: every game, and a way back into any of them."""

from flask import Blueprint, render_template, request, url_for

from api.pages.device import HOST_COOKIE, is_host, own_token, remember
from api.pages.replies import Reply, go_to
from api.refusals import Unknown, already_gone
from api.schemas import queries
from api.v1.host import games_page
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
    page = games_page(after, GAMES_A_PAGE)
    codes = services().ledger.seats.codes_of([game.id for game in page["games"]])
    return render_template("host.html", **page, codes=codes)


@pages.post("/host")
def enter_key() -> Reply:
    return _sign_in(request.form.get("key", ""))


def _sign_in(key: str) -> Reply:
    if not services().is_host_key(key.strip()):
        with services().throttle.guessing(address()):
            raise Unknown.HOST_KEY_NEEDED()
    remember(HOST_COOKIE, key.strip())
    return go_to(url_for(".games"))


def need_host() -> None:
    if not is_host():
        raise Unknown.HOST_KEY_NEEDED()


@pages.post("/host/<game:game_id>/recover")
def recover(game_id: str) -> Reply:
    need_host()
    seats = services().ledger.seats
    seats.add_banker(seats.invitation_of(game_id).game_id, own_token())
    return go_to(url_for("playing.play", game_id=game_id))


@pages.get("/host/<game:game_id>/delete")
def ask_to_delete(game_id: str) -> Reply:
    need_host()
    code = services().ledger.seats.codes_of([game_id]).get(game_id)
    if code is None:
        return go_to(url_for(".games"))
    games = services().summaries.of_games([game_id])
    return render_template("host_delete.html", games=games, code=code)


@pages.post("/host/<game:game_id>/delete")
def delete(game_id: str) -> Reply:
    need_host()
    code = services().ledger.seats.codes_of([game_id]).get(game_id)
    # A game that was imported again has another code, and is not the one that was asked about.
    if code and code != request.form.get("code", code):
        return go_to(url_for(".ask_to_delete", game_id=game_id))
    with already_gone():
        services().ledger.delete(game_id)
    return go_to(url_for(".games"))
