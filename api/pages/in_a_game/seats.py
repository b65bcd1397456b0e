"""Who sits where, and on which device. Whatever shuts a device out asks first."""

from flask import Blueprint, g, request, url_for

from api.pages.device import own_token
from api.pages.intentions import intended_secret
from api.pages.links import secret_again, site_root
from api.pages.replies import Reply, go_to, way_back
from api.pages.screen import Screen, game_page
from api.services.seats import Seating
from api.web.context import services
from domain.state.pieces import Player

pages = Blueprint("seats", __name__)


@game_page(pages, "/seats")
def overview(screen: Screen) -> Reply:
    return screen.render("seats.html", held=services().ledger.seats.held(screen.id, screen.game))


@game_page(pages, "/seats/lock", "POST")
def lock(screen: Screen) -> Reply:
    screen.visit.need_banker()
    services().ledger.seats.lock(screen.id, locked=request.form.get("locked") == "yes")
    return _back(screen)


@game_page(pages, "/seats/sit", "POST")
def sit(screen: Screen) -> Reply:
    screen.visit.need_banker()
    services().ledger.seats.sit(screen.id, own_token(), _chosen(screen))
    return _back(screen)


@game_page(pages, "/seats/give-back")
def ask_to_give_back(screen: Screen) -> Reply:
    if screen.me is None:
        return _to_overview(screen)
    return screen.render("seats/give_back.html", player=screen.me)


@game_page(pages, "/seats/give-back", "POST")
def give_back(screen: Screen) -> Reply:
    services().ledger.seats.stand_up(screen.id, own_token(), _chosen(screen))
    if not _seating(screen).may_choose_another_seat():
        return _to_overview(screen)
    return go_to(url_for("joining.choose_seat", code=screen.invitation.join_code))


@game_page(pages, "/seats/banker")
def ask_to_hand_over(screen: Screen) -> Reply:
    if not screen.is_banker:
        return _to_overview(screen)
    return screen.render("seats/hand_over.html", player=_seating(screen).heir_to_bank(_named()))


@game_page(pages, "/seats/banker", "POST")
def hand_over(screen: Screen) -> Reply:
    _seating(screen).hand_bank_to(_named())
    return _to_overview(screen)


@game_page(pages, "/seats/move")
def ask_to_move(screen: Screen) -> Reply:
    if not screen.is_banker:
        return _to_overview(screen)
    player, seats = _seating(screen).player_to_move(_named()), services().ledger.seats
    return screen.render(
        "seats/move.html",
        player=player,
        holder=seats.held(screen.id, screen.game).get(player.name),
        holder_mark=seats.holder_mark(screen.id, player),
    )


@game_page(pages, "/seats/move", "POST")
def move(screen: Screen) -> Reply:
    has_moved = _seating(screen).move_unless_overtaken(
        _named(),
        intended_secret(_purpose(screen)),
        asker=own_token(),
        holder_shown=request.form.get("holder"),
        with_bank=request.form.get("bank") != "stays",
    )
    if has_moved:
        return _to_link(screen)
    question = screen.url(".ask_to_move", player=_chosen(screen).name, overtaken="yes")
    return go_to(question, asks=True)


@game_page(pages, "/seats/second-banker", "POST")
def second_banker(screen: Screen) -> Reply:
    _seating(screen).offer_bank(intended_secret(_purpose(screen)))
    return _to_link(screen)


@game_page(pages, "/seats/link")
def show_link(screen: Screen) -> Reply:
    secret = secret_again(_purpose(screen))
    return screen.render(
        "seats/link.html",
        link=site_root() + url_for("joining.offer_link", game_id=screen.id, secret=secret),
        offered=services().ledger.seats.grant(screen.id, secret),
        user=services().ledger.seats.user_of(screen.id, secret),
        player=screen.game.find_player(request.args.get("player", "")),
        bank_stays=request.args.get("bank") == "stays",
    )


def _purpose(screen: Screen) -> str:
    """The same for a form and for the page that shows its link."""
    return f"link {screen.id} {request.values.get('bank')} {request.values.get('player')}"


def _to_link(screen: Screen) -> Reply:
    asked = {name: request.values.get(name) for name in ("player", "bank")}
    return go_to(screen.url(".show_link", intention=g.intention, **asked))


def _seating(screen: Screen) -> Seating:
    return Seating(services().ledger, screen.id, screen.game, screen.visit.grant)


def _named() -> str:
    return request.values.get("player", "")


def _chosen(screen: Screen) -> Player:
    return screen.game.player(_named())


def _back(screen: Screen) -> Reply:
    return go_to(way_back(screen.home()))


def _to_overview(screen: Screen) -> Reply:
    return go_to(screen.url(".overview"))
