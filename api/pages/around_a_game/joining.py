"""Getting into a game: by its code, by asking for a taken seat, or by a link that the banker made.

`back` is where the person was going when they found themselves shut out.
"""

from flask import Blueprint, render_template, request, url_for

from api.pages.device import own_token
from api.pages.replies import Reply, go_to, way_back
from api.schemas import queries
from api.services.seat_requests import Door
from api.services.seats import (
    has_seat_to_choose,
    invitation_for,
    need_open_door,
    offered_by_link,
    redeem_link,
)
from api.services.tournaments.access import admit_by_code
from api.web.context import address, caller, services
from ledger.access.joining import join
from ledger.access.seats import CODE_LENGTH, Invitation, bare_code

pages = Blueprint("joining", __name__)


@pages.post("/join")
def enter_code() -> Reply:
    code = request.form.get("code", "")
    if len(bare_code(code)) > CODE_LENGTH:
        tournament_id = admit_by_code(services(), caller(), code, own_token())
        return go_to(url_for("attending.own_day", tournament_id=tournament_id))
    invitation = invitation_for(services(), caller(), code)
    return go_to(_step(".choose_seat", invitation))


@pages.get("/j/<code>")
def choose_seat(code: str) -> Reply:
    invitation, ledger = invitation_for(services(), caller(), code), services().ledger
    game = ledger.open(invitation.game_id).timeline.game
    if not has_seat_to_choose(ledger.seats, invitation, game, own_token()):
        return _onward(invitation)
    return render_template("join.html", game=game, held=ledger.seats.held(invitation.game_id, game))


@pages.post("/j/<code>")
def take_seat(code: str) -> Reply:
    typed = {name: request.form[name] for name in ("name", "colour") if name in request.form}
    asked = queries.Joining().load({"code": "", **typed})
    invitation = invitation_for(services(), caller(), code)
    join(services().ledger, invitation, own_token(), asked["name"], asked["colour"])
    if asked["name"] is None:
        return _onward(invitation, "playing.board")
    _door(invitation).requests.withdraw(own_token())
    return _onward(invitation)


@pages.post("/j/<code>/ask")
def ask_for_seat(code: str) -> Reply:
    invitation, ledger = invitation_for(services(), caller(), code), services().ledger
    player = ledger.open(invitation.game_id).timeline.game.player(request.form.get("player", ""))
    need_open_door(ledger.seats, invitation, own_token(), player)
    services().throttle.count_seat_request(address())
    _door(invitation).ask_for(player)
    return go_to(_step(".wait_for_seat", invitation))


@pages.get("/j/<code>/ask")
def wait_for_seat(code: str) -> Reply:
    invitation, ledger = invitation_for(services(), caller(), code), services().ledger
    door, game = _door(invitation), ledger.open(invitation.game_id).timeline.game
    asked = door.own_request
    is_waiting = asked is not None and door.is_waiting(asked)
    # Read last, so that an agreement in between is not taken for a request that lapsed.
    grant = ledger.seats.grant(invitation.game_id, own_token())
    # A banker answers their own request on the game's screen.
    if grant and (grant.banker or (grant.seat_in(game) and not is_waiting)):
        return _onward(invitation)
    return render_template(
        "seats/waiting.html",
        asked=asked,
        is_waiting=is_waiting,
        is_for_a_judge=door.requests.are_for_a_judge(),
        minutes=door.minutes,
        seats_page=_step(".choose_seat", invitation),
        withdrawing=_step(".withdraw_request", invitation),
    )


@pages.post("/j/<code>/withdraw")
def withdraw_request(code: str) -> Reply:
    invitation = invitation_for(services(), caller(), code)
    _door(invitation).requests.withdraw(own_token())
    return go_to(_step(".choose_seat", invitation))


def _door(invitation: Invitation) -> Door:
    ledger = services().ledger
    return Door(ledger, invitation.game_id, ledger.open(invitation.game_id).timeline, own_token())


def _step(endpoint: str, invitation: Invitation) -> str:
    return url_for(endpoint, code=invitation.join_code, back=way_back("") or None)


def _onward(invitation: Invitation, page: str = "playing.play") -> Reply:
    """The code of one game opens no page of another."""
    home, back = url_for("playing.play", game_id=invitation.game_id), way_back("")
    if not back or (back.startswith("/g/") and not back.startswith(home)):
        return go_to(url_for(page, game_id=invitation.game_id))
    return go_to(back)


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
    redeem_link(services().ledger, game_id, secret, own_token())
    return go_to(url_for("playing.play", game_id=game_id))
