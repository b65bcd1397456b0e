"""Getting into a game: by its code, or by a link that the banker made."""

from flask import Blueprint, render_template, request, url_for

from api.pages.device import own_token
from api.pages.replies import Reply, go_to
from api.schemas import queries
from api.v1.seats import invitation_for
from api.web.context import services
from ledger.errors import Missing, Taken
from ledger.joining import join

pages = Blueprint("joining", __name__)


@pages.post("/join")
def enter_code() -> Reply:
    invitation = invitation_for(request.form.get("code", ""))
    return go_to(url_for(".choose_seat", code=invitation.join_code))


@pages.get("/j/<code>")
def choose_seat(code: str) -> Reply:
    invitation, ledger = invitation_for(code), services().ledger
    game = ledger.open(invitation.game_id).timeline.game
    grant = ledger.seats.grant(invitation.game_id, own_token())
    if grant and (grant.seat_in(game) or invitation.locked):
        return go_to(url_for("playing.play", game_id=invitation.game_id))
    if invitation.locked:
        raise Taken.JOINING_LOCKED()
    return render_template("join.html", game=game, held=ledger.seats.held(invitation.game_id, game))


@pages.post("/j/<code>")
def take_seat(code: str) -> Reply:
    typed = {name: request.form[name] for name in ("name", "colour") if name in request.form}
    asked, invitation = queries.Joining().load({"code": "", **typed}), invitation_for(code)
    join(services().ledger, invitation, own_token(), asked["name"], asked["colour"])
    page = "playing.board" if asked["name"] is None else "playing.play"
    return go_to(url_for(page, game_id=invitation.game_id))


@pages.get("/g/<game:game_id>/link/<secret>")
def offer_link(game_id: str, secret: str) -> Reply:
    """Opening a link must not use it up: a camera or a chat program may look at it first."""
    ledger = services().ledger
    offered, own = ledger.seats.grant(game_id, secret), ledger.seats.grant(game_id, own_token())
    if offered is None:
        if not ledger.seats.was_used_by(game_id, secret, own_token()):
            raise Missing.LINK_USED()
        return go_to(url_for("playing.play", game_id=game_id))
    seat = own.seat_in(ledger.open(game_id).timeline.game) if own else None
    return render_template("link.html", grant=offered, seat=seat)


@pages.post("/g/<game:game_id>/link/<secret>")
def use_link(game_id: str, secret: str) -> Reply:
    services().ledger.seats.redeem(game_id, secret, own_token())
    return go_to(url_for("playing.play", game_id=game_id))
