"""Taking a game away, and bringing one in."""

from flask import Response, render_template

from api.presentation.exports.formats import CSV, FORMATS, JSONL, payments_csv
from api.schemas import queries
from api.services.gamefiles import import_game
from api.v1.endpoint import GAME, WithHeaders, endpoint, opened_reply
from api.web.access import Visit
from api.web.bodies import download, read_body
from api.web.context import caller, services, tell_moments_of, voice
from ledger.ledger import Opened
from projections.analysis.positions import shows_chances
from projections.stats.report import report_on

HTML = "text/html; charset=utf-8"
CONTENT_TYPES = (*(each.content_type for each in FORMATS.values()), HTML)
MEDIA_TYPES = (JSONL, *(each.partition(";")[0] for each in CONTENT_TYPES))
ExportQuery = queries.file_format("ExportQuery", "jsonl", [*FORMATS, "html"])


def _report_page(visit: Visit) -> str:
    """With the analysis, if that has been worked out."""
    timeline, game = visit.timeline, visit.game
    tell_moments_of(timeline)
    analysis = services().analyst.ready_analysis(visit.open_game, game.version)
    return render_template(
        "report/standalone.html",
        timeline=timeline,
        game=game,
        report=report_on(timeline, game),
        analysis=analysis if shows_chances(game) else None,
        screen=None,
    )


@endpoint("GET", f"{GAME}/export", "table", query=ExportQuery, files=MEDIA_TYPES)
def export_game(visit: Visit, format: str, separator: str) -> Response:
    """The whole game as `jsonl`, its payments, or its report. None holds a secret."""
    name = f"boardbank-{visit.game_id}.{format}"
    if format == "jsonl":
        rows = services().ledger.store.all_rows(visit.game_id)
        return download(b"".join(bytes(row.state) + b"\n" for row in rows), name, JSONL)
    if format == "html":
        return download(_report_page(visit), name, HTML)
    # The voice knows the squares' names only once the game is open.
    timeline = visit.timeline
    if format == "csv":
        return download(payments_csv(voice(), timeline, visit.game, separator), name, CSV)
    content_type, write = FORMATS[format]
    return download(write(voice(), timeline, visit.game), name, content_type)


@endpoint("POST", "/games/import", "anyone", body=(JSONL,), status=201)
def import_file() -> WithHeaders[Opened]:
    """Check a `jsonl` export, and carry the game on here under the same id."""
    services().admit_new_game(caller())
    return opened_reply(import_game(services().ledger, read_body()))
