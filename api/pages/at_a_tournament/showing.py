"""What the whole room may see: the projector, the standings, the table cards and the record."""

import time
from collections.abc import Sequence
from math import ceil
from typing import TypeVar

from flask import Blueprint, request

from api.pages.hall import Hall, round_in_view, tournament_page
from api.pages.replies import Reply
from api.presentation.wording.tournaments import record_entries
from api.services.tournaments.results import timeline_if_whole
from api.web.context import services, voice

pages = Blueprint("showing", __name__)

T = TypeVar("T")

# What a projector has room for. With more, it shows a part at a time.
SEATS_SHOWN, TABLES_SHOWN, RANKS_SHOWN = 40, 9, 12
SECONDS_A_PART = 9
RECORD_SHOWN = 500


def _in_turn(items: Sequence[T], most: int) -> Sequence[T]:
    parts = ceil(len(items) / most) or 1
    size = ceil(len(items) / parts)
    start = int(time.time() / SECONDS_A_PART) % parts * size
    return items[start : start + size]


@tournament_page(pages, "/projector")
def projector(hall: Hall) -> Reply:
    state = hall.state(in_public=True)
    shown, timeline = round_in_view(state), None
    if shown.is_final and shown.tables[0].status in ("playing", "ended"):
        timeline = timeline_if_whole(services(), shown.tables[0].game or "")
    ranked = [row for row in state.standings if row.games]
    return hall.render(
        "projector",
        state=state,
        shown=shown,
        tables=_in_turn(shown.tables, min(TABLES_SHOWN, SEATS_SHOWN // hall.plan.table_size)),
        rows=ranked[:RANKS_SHOWN] if state.champions else _in_turn(ranked, RANKS_SHOWN),
        game=timeline and timeline.game,
    )


@tournament_page(pages, "/standings")
def standings(hall: Hall) -> Reply:
    state = hall.state()
    shown = state.round(request.args.get("round", type=int)) or state.round(state.current_round)
    season = services().ledger.seasons.of_tournament(hall.id)
    return hall.render("standings", state=state, shown=shown or state.rounds[0], season=season)


@tournament_page(pages, "/cards")
def cards(hall: Hall) -> Reply:
    state = hall.state()
    shown = state.round(request.args.get("round", type=int)) or round_in_view(state)
    return hall.render("cards", state=state, shown=shown)


@tournament_page(pages, "/record")
def record(hall: Hall) -> Reply:
    entries = record_entries(voice(), hall.tournament)
    return hall.render("record", entries=entries[::-1][:RECORD_SHOWN], count=len(entries))
