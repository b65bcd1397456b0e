"""Getting into a game: by its code, or by a link that the banker made."""

from flask import Blueprint, render_template, request, url_for

from api.pages.device import own_token
from api.pages.replies import Reply, go_to
from api.schemas import queries
from api.services.seats import has_seat_to_choose, invitation_for, offered_by_link
from api.web.context import caller, services
from ledger.access.joining import join

pages = Blueprint("joining", __name__)


@pages.post("/join")
def enter_code() -> Reply:
    invitation = invitation_for(services(), caller(), request.form.get("code", ""))
    return go_to(url_for(".choose_seat", code=invitation.join_code))


@pages.get("/j/<code>")
def choose_seat(code: str) -> Reply:
    invitation, ledger = invitation_for(services(), caller(), code), services().ledger
    game = ledger.open(invitation.game_id).timeline.game
    if not has_seat_to_choose(ledger.seats, invitation, game, own_token()):
        return go_to(url_for("playing.play", game_id=invitation.game_id))
    return render_template("join.html", game=game, held=ledger.seats.held(invitation.game_id, game))


@pages.post("/j/<code>")
def take_seat(code: str) -> Reply:
    typed = {name: request.form[name] for name in ("name", "colour") if name in request.form}
    asked = queries.Joining().load({"code": "", **typed})
    invitation = invitation_for(services(), caller(), code)
    join(services().ledger, invitation, own_token(), asked["name"], asked["colour"])
    page = "playing.board" if asked["name"] is None else "playing.play"
    return go_to(url_for(page, game_id=invitation.game_id))


@pages.get("/g/<game:game_id>/link/<secret>")
def offer_link(game_id: str, secret: str) -> Reply:
    """Opening a link must not use it up: a camera or a chat program may look at it first."""
    ledger = services().ledger
    offered = offered_by_link(ledger.seats, game_id, secret, own_token())
    if offered is None:
        return go_to(url_for("playing.play", game_id=game_id))
    own = ledger.seats.grant(game_id, own_token())
    seat = own.seat_in(ledger.open(game_id).timeline.game) if own else None
    return render_template("link.html", grant=offered, seat=seat)


@pages.post("/g/<game:game_id>/link/<secret>")
def use_link(game_id: str, secret: str) -> Reply:
    services().ledger.seats.redeem(game_id, secret, own_token())
    return go_to(url_for("playing.play", game_id=game_id))
