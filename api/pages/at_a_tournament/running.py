"""The day, as the organiser and the judges see it."""

import hashlib

from flask import Blueprint, request

from api.pages.forms.reading import filled_in
from api.pages.hall import Hall, round_in_view, tournament_page
from api.pages.replies import Reply, go_to, way_back
from api.schemas.tournaments import load_tournament_action
from api.services.tournaments import acting
from api.services.tournaments.access import need_official
from api.web.context import services, voice
from domain.play.judging import OF_THE_CLOCK
from domain.tournaments.actions import EnterResult
from ledger.access.seats import mark_of

pages = Blueprint("running", __name__)


@pages.app_template_global()
def clock_mark(hall: Hall, game_id: str) -> str:
    """It changes with each order to that table's clock, and not with its play."""
    actions = hall.day.running[game_id].actions
    return f"table-{sum(isinstance(each.command, OF_THE_CLOCK) for each in actions)}"


@tournament_page(pages, "")
def overview(hall: Hall) -> Reply:
    if not hall.is_official:
        return go_to(hall.home)
    state, phones = hall.state(), services().ledger.passes.phones(hall.id)
    with_phones = {name for player, name in enumerate(hall.schedule.names) if player in phones}
    return hall.render("overview", state=state, shown=round_in_view(state), with_phones=with_phones)


@tournament_page(pages, "/act", "POST", need_official)
def act(hall: Hall) -> Reply:
    """The same tap on the same situation counts once, even from two judges' phones."""
    action = load_tournament_action(filled_in())
    if isinstance(action, EnterResult):
        acting.need_no_result_since(hall.tournament, request.form.get("shown", 0, type=int), action)
    tap = f"{request.form.get('shown')} {action}".encode(errors="replace")
    acting.act(services(), hall.held, action, hashlib.sha256(tap).hexdigest()[:24], voice())
    return go_to(way_back(hall.home))


@tournament_page(pages, "/rounds/<int:number>/tables/<int:table>", needs=need_official)
def one_table(hall: Hall, number: int, table: int) -> Reply:
    hall.schedule.begun_round(number).table(table)
    of = hall.state().all_rounds[number - 1]
    return hall.render("table", round=of, table=of.tables[table - 1])


@tournament_page(pages, "/players", needs=need_official)
def players(hall: Hall) -> Reply:
    phones = services().ledger.passes.phones(hall.id)
    marks = {player: mark_of(key) for player, key in phones.items()}
    return hall.render("players", phones=marks, seated=hall.schedule.have_sat)
