"""The banker's say over who sits where, and on which device."""

from flask import Blueprint, request, url_for

from api.context import services
from api.pages.device import own_token
from api.pages.links import site_root
from api.pages.replies import Reply, go_to, way_back
from api.pages.screen import Screen, game_page
from domain.state.pieces import Player
from ledger.seats import new_token

pages = Blueprint("seats", __name__)


@game_page(pages, "/seats")
def overview(screen: Screen) -> Reply:
    return screen.render("seats.html")


@game_page(pages, "/seats/lock", "POST")
def lock(screen: Screen) -> Reply:
    screen.visit.need_banker()
    services().ledger.seats.lock(screen.id, locked=request.form.get("locked") == "yes")
    return _back(screen)


@game_page(pages, "/seats/sit", "POST")
def sit(screen: Screen) -> Reply:
    services().ledger.seats.sit(screen.id, own_token(), _chosen(screen))
    return _back(screen)


@game_page(pages, "/seats/banker", "POST")
def hand_over(screen: Screen) -> Reply:
    services().ledger.seats.hand_bank_to(screen.id, _chosen(screen))
    return _back(screen)


@game_page(pages, "/seats/move", "POST")
def move(screen: Screen) -> Reply:
    player = _chosen(screen)
    return _show_link(screen, services().ledger.seats.move(screen.id, player), player)


@game_page(pages, "/seats/second-banker", "POST")
def second_banker(screen: Screen) -> Reply:
    screen.visit.need_banker()
    secret = new_token()
    services().ledger.seats.add_banker(screen.id, secret)
    return _show_link(screen, secret, None)


def _chosen(screen: Screen) -> Player:
    screen.visit.need_banker()
    return screen.game.player(request.form.get("player", ""))


def _back(screen: Screen) -> Reply:
    return go_to(way_back(screen.home()))


def _show_link(screen: Screen, secret: str, player: Player | None) -> Reply:
    link = site_root() + url_for("joining.offer_link", game_id=screen.id, secret=secret)
    return screen.render("seat_link.html", link=link, player=player)
