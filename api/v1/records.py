"""Reading a game's record: its events, its history and its audit."""

from typing import Any

from msgspec import Raw

from api.presentation.history import history_entry
from api.presentation.wording.story import what_decided
from api.refusals import WrongMethod
from api.schemas import queries, replies
from api.services.records import search_in
from api.v1.endpoint import GAME, endpoint
from api.web.access import Visit
from api.web.audit import audit_of
from api.web.context import services, voice
from domain.plain import Json
from projections.history import find
from projections.paper import pack_up
from projections.stats.report import report_on


@endpoint("GET", f"{GAME}/events", "table", query=queries.EventsQuery, reply=replies.Events)
def list_events(visit: Visit, after: int, limit: int) -> Json:
    """The stored events in order, after the position `after`."""
    rows = services().ledger.store.rows(visit.game_id, after, limit + 1)
    return {
        "events": [Raw(row.state) for row in rows[:limit]],
        "next": rows[limit - 1].originator_version if len(rows) > limit else None,
    }


@endpoint("GET", f"{GAME}/history", "table", query=queries.HistoryQuery, reply=replies.History)
def list_history(visit: Visit, after: int | None, limit: int, order: str, **filters: Any) -> Json:
    """The actions as sentences, in the language of `Accept-Language`."""
    search = search_in(visit.game, filters)
    page = find(visit.timeline, search, after, limit, newest_first=order == "newest")
    speaker = voice()
    return {
        "actions": [history_entry(speaker, visit.timeline, action) for action in page.actions],
        "next": page.actions[-1].number if page.more else None,
    }


@endpoint("GET", f"{GAME}/stats", "table", reply=replies.Stats)
def get_stats(visit: Visit) -> Json:
    """The report of a finished or a running game. What was not recorded is null."""
    report = report_on(visit.timeline, visit.game)
    return vars(report) | {"story": what_decided(voice(), visit.game, report)}


@endpoint("GET", f"{GAME}/pack-up", "table", query=queries.PackUpQuery, reply=replies.PackUp)
def get_pack_up(visit: Visit, of_each: int | None) -> Json:
    """Everybody's cash, counted out in the edition's notes."""
    return vars(pack_up(visit.game, of_each))


@endpoint("GET", f"{GAME}/audit", "table", reply=replies.Audit)
def audit_game(visit: Visit) -> Json:
    """Read the game afresh from the store and give three verdicts: chain, books and rules."""
    return audit_of(visit.game_id)


@endpoint(
    "GET",
    f"{GAME}/stream",
    "table",
    query=queries.StreamQuery,
    reply=("text/event-stream",),
    headers=("Last-Event-ID",),
)
def stream_game(visit: Visit, after: int = 0) -> None:
    """Server-sent events: one message for each action, whose id is its number."""
    # A GET is answered before Flask, by `api.serving.stream`. Only a HEAD gets here.
    raise WrongMethod.METHOD_NOT_ALLOWED()
