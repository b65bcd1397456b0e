"""Another game for the same table, and leading its phones there."""

from flask import Blueprint, url_for

from api.pages.device import own_token, this_device
from api.pages.replies import Reply, go_to
from api.pages.screen import Screen, game_page
from api.services.rematches import rematch_once
from api.web.context import services
from ledger.errors import Stale
from projections.summary import Summary

pages = Blueprint("rematch", __name__)


@pages.app_template_global()
def rematch_after(screen: Screen) -> Summary | None:
    next_id = screen.game.status == "ended" and services().ledger.rematches.of(screen.id)
    return next(iter(services().summaries.of_games([next_id])), None) if next_id else None


@pages.app_template_global()
def may_create_games() -> bool:
    return services().is_open_to(this_device())


@game_page(pages, "/rematch", "POST")
def create(screen: Screen) -> Reply:
    screen.visit.need_banker()
    # Somebody has undone the ending since this screen was drawn.
    if screen.game.status != "ended":
        raise Stale.SCREEN_WAS_BEHIND()
    return _lead_to(screen, rematch_once(services(), this_device(), screen.id, screen.game))


@game_page(pages, "/rematch")
def follow(screen: Screen) -> Reply:
    next_id = services().ledger.rematches.of(screen.id)
    return _lead_to(screen, next_id) if next_id else go_to(screen.home())


def _lead_to(screen: Screen, next_id: str) -> Reply:
    """A phone that came to the old game only after the rematch was made has yet to join."""
    seats = services().ledger.seats
    if not seats.grant(next_id, own_token()) and screen.visit.grant.may_invite_to(screen.game):
        return go_to(url_for("joining.choose_seat", code=seats.invitation_of(next_id).join_code))
    return go_to(url_for("playing.board" if screen.shared else "playing.play", game_id=next_id))
