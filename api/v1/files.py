"""Taking a game away, and bringing one in."""

from flask import Response, render_template

from api.i18n.voice import Voice
from api.presentation.exports.formats import FORMATS, JSONL, Format
from api.schemas import queries
from api.services.gamefiles import import_game
from api.v1.endpoint import GAME, WithHeaders, endpoint, opened_reply
from api.web.access import Visit
from api.web.bodies import download, read_body
from api.web.context import caller, services, tell_moments_of, voice
from domain.play.timeline import Timeline
from domain.state.game import Game
from ledger.ledger import Opened
from projections.stats.report import report_on


def _report_page(voice: Voice, timeline: Timeline, game: Game) -> str:
    tell_moments_of(timeline)
    return render_template(
        "report/standalone.html", game=game, report=report_on(timeline, game), screen=None
    )


EXPORTS = FORMATS | {"html": Format("text/html; charset=utf-8", _report_page)}
MEDIA_TYPES = (JSONL, *(each.content_type.partition(";")[0] for each in EXPORTS.values()))
ExportQuery = queries.file_format("ExportQuery", "jsonl", EXPORTS)


@endpoint("GET", f"{GAME}/export", "table", query=ExportQuery, files=MEDIA_TYPES)
def export_game(visit: Visit, format: str) -> Response:
    """The whole game as `jsonl`, its payments, or its report. None holds a secret."""
    name = f"boardbank-{visit.game_id}.{format}"
    if format == "jsonl":
        rows = services().ledger.store.all_rows(visit.game_id)
        return download(b"".join(bytes(row.state) + b"\n" for row in rows), name, JSONL)
    game, (content_type, write) = visit.game, EXPORTS[format]
    return download(write(voice(), visit.timeline, game), name, content_type)


@endpoint("POST", "/games/import", "anyone", body=(JSONL,), status=201)
def import_file() -> WithHeaders[Opened]:
    """Check a `jsonl` export, and carry the game on here under the same id."""
    services().admit_new_game(caller())
    return opened_reply(import_game(services().ledger, read_body()))
