"""The host's page: every game, and a way back into any of them."""

from flask import Blueprint, render_template, request, url_for

from api.context import address, services
from api.pages.device import HOST_COOKIE, is_host, own_token, remember
from api.pages.replies import Reply, go_to
from api.problems import Unknown
from api.schemas import queries
from api.v1.host import games_page

pages = Blueprint("host", __name__)

GAMES_A_PAGE = 30


@pages.get("/host")
def games() -> Reply:
    if "key" in request.args:
        return _sign_in(request.args["key"])
    if not is_host():
        return render_template("host_key.html")
    after = queries.GamesQuery().load(request.args.to_dict())["after"]
    return render_template("host.html", **games_page(after, GAMES_A_PAGE))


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
    seats.add_banker(seats.door_of(game_id).game_id, own_token())
    return go_to(url_for("playing.play", game_id=game_id))


@pages.get("/host/<game:game_id>/delete")
def ask_to_delete(game_id: str) -> Reply:
    need_host()
    services().ledger.seats.door_of(game_id)
    return render_template("host_delete.html", games=services().summaries.of_games([game_id]))


@pages.post("/host/<game:game_id>/delete")
def delete(game_id: str) -> Reply:
    need_host()
    services().ledger.delete(game_id)
    return go_to(url_for(".games"))
