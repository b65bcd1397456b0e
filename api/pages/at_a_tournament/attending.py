"""A player's phone: one code for the day, and then their table in every round."""

from contextlib import suppress

from flask import Blueprint, request, url_for

from api.pages.device import own_token, this_device
from api.pages.hall import Hall, tournament_page
from api.pages.replies import Reply, go_to, way_back
from api.pages.screen import Screen
from api.presentation.tournament import in_play
from api.services.tournaments import phones
from api.services.tournaments.access import admit_by_code
from api.services.tournaments.results import timeline_if_whole
from api.web.context import services
from domain.refusals import Refusal
from ledger.access.seats import hash_of_token, mark_of

pages = Blueprint("attending", __name__)


@pages.app_template_global()
def tournament_page_for(screen: Screen) -> str | None:
    """None too for a device that came to the table by the game's own code."""
    ledger = services().ledger
    tournament_id = screen.visit.grant.office and ledger.tournaments.of_game(screen.id)
    if not tournament_id or not ledger.passes.admits(tournament_id, own_token()):
        return None
    is_official = screen.actor and screen.actor.is_official
    page = "running.overview" if is_official else "attending.own_day"
    return url_for(page, tournament_id=tournament_id)


@pages.app_template_global()
def gave_way_to_paper(screen: Screen) -> bool:
    tournaments = services().ledger.tournaments
    tournament_id = screen.visit.grant.office and tournaments.of_game(screen.id)
    # A table can play on without its tournament's record.
    with suppress(Refusal):
        for each in tournaments.get(tournament_id).schedule.played if tournament_id else ():
            if screen.id in each.games:
                return screen.id not in each.games_that_count
    return False


@pages.get("/t/<code>")
def scan(code: str) -> Reply:
    tournament_id = admit_by_code(services(), this_device(), code, own_token())
    return go_to(url_for(".own_day", tournament_id=tournament_id))


@tournament_page(pages, "/me")
def own_day(hall: Hall) -> Reply:
    """Every phone asks for it again and again, so it opens no game but the player's own."""
    player, current = hall.held.player, hall.schedule.current
    if player is None or player >= len(hall.schedule.names):
        return hall.render("who", phones=services().ledger.passes.phones(hall.id))
    table = current.table_of(player) if current else None
    timeline = None
    if current and table and table not in current.typed_results:
        timeline = timeline_if_whole(services(), current.game_at(table))
    is_playing = timeline and timeline.game.status != "ended"
    return hall.render(
        "own_day",
        player=player,
        has_game=timeline is not None,
        play=in_play(timeline, for_official=False) if timeline and is_playing else None,
        phone=mark_of(hash_of_token(own_token())),
    )


@tournament_page(pages, "/me", "POST")
def claim(hall: Hall) -> Reply:
    phones.claim(services(), hall.held, request.form.get("player", ""), own_token())
    return go_to(hall.url(".own_day"))


@tournament_page(pages, "/free", "POST")
def free(hall: Hall) -> Reply:
    shown = zip(request.form.getlist("player"), request.form.getlist("phone"), strict=False)
    for name, phone in shown:
        phones.free(services(), hall.held, name, phone)
    return go_to(way_back(hall.url(".own_day")))


@tournament_page(pages, "/table")
def own_table(hall: Hall) -> Reply:
    """If another phone has taken the seat by the game's own code, this one can ask for it."""
    seats, game_id = services().ledger.seats, phones.go_to_table(services(), hall.held, own_token())
    grant = seats.grant(game_id, own_token())
    if grant and grant.player:
        return go_to(url_for("playing.play", game_id=game_id))
    return go_to(url_for("joining.choose_seat", code=seats.invitation_of(game_id).join_code))
