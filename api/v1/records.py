"""Reading a game's record: its events, its history and its audit."""

from typing import Any, TypedDict

from msgspec import Raw

from api.presentation.audit import Audit
from api.presentation.history import HistoryEntry, history_entry
from api.presentation.messages import StreamMessage
from api.presentation.references import StoredLine
from api.presentation.report import Stats, stats_view
from api.refusals import Unrouted
from api.schemas import queries
from api.services.records import search_in
from api.v1.endpoint import GAME, endpoint
from api.web.access import Visit
from api.web.audit import audit_of
from api.web.context import services, voice
from projections.history import find
from projections.paper import PackUp, pack_up
from projections.stats.report import report_on


class Events(TypedDict):
    events: list[StoredLine]
    next: int | None


class History(TypedDict):
    actions: list[HistoryEntry]
    next: int | None


@endpoint("GET", f"{GAME}/events", "table", query=queries.EventsQuery)
def list_events(visit: Visit, after: int, limit: int) -> Events:
    """The stored events in order, after the position `after`."""
    rows = services().ledger.store.rows(visit.game_id, after, limit + 1)
    return {
        "events": [Raw(row.state) for row in rows[:limit]],
        "next": rows[limit - 1].originator_version if len(rows) > limit else None,
    }


@endpoint("GET", f"{GAME}/history", "table", query=queries.HistoryQuery)
def list_history(
    visit: Visit, after: int | None, limit: int, order: str, **filters: Any
) -> History:
    """The actions as sentences, in the language of `Accept-Language`."""
    search = search_in(visit.game, filters)
    page = find(visit.timeline, search, after, limit, newest_first=order == "newest")
    speaker = voice()
    return {
        "actions": [history_entry(speaker, visit.timeline, action) for action in page.actions],
        "next": page.actions[-1].number if page.more else None,
    }


@endpoint("GET", f"{GAME}/stats", "table")
def get_stats(visit: Visit) -> Stats:
    """The report of a finished or a running game. What was not recorded is null."""
    report = report_on(visit.timeline, visit.game)
    return stats_view(voice(), visit.game, report)


@endpoint("GET", f"{GAME}/pack-up", "table", query=queries.PackUpQuery)
def get_pack_up(visit: Visit, of_each: int | None) -> PackUp:
    """Everybody's cash, counted out in the edition's notes."""
    return pack_up(visit.game, of_each)


@endpoint("GET", f"{GAME}/audit", "table")
def audit_game(visit: Visit) -> Audit:
    """Read the game afresh from the store and give three verdicts: chain, books and rules."""
    return audit_of(visit.game_id)


@endpoint(
    "GET",
    f"{GAME}/stream",
    "table",
    query=queries.StreamQuery,
    files=("text/event-stream",),
    headers=("Last-Event-ID",),
    is_streamed=True,
)
def stream_game(visit: Visit, **asked: Any) -> StreamMessage:
    """Server-sent events: a `StreamMessage` for each action, whose id is its number."""
    # It is only declared here. `api.serving.stream` answers it, before Flask.
    raise Unrouted.NOT_FOUND()
