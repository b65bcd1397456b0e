"""A game's payments and figures, as files for other programs."""

from collections.abc import Callable
from typing import NamedTuple

from api.i18n.voice import Voice
from api.presentation.exports.double_entry import as_beancount
from api.presentation.exports.spreadsheets import as_csv, as_workbook
from api.presentation.exports.tables import deed_rows, payment_rows, player_rows, side_deal_rows
from domain.play.timeline import Timeline
from domain.state.game import Game
from projections.stats.report import report_on

JSONL = "application/x-ndjson"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
CSV = "text/csv; charset=utf-8"


class Format(NamedTuple):
    content_type: str
    write: Callable[[Voice, Timeline, Game], bytes | str]


def payments_csv(voice: Voice, timeline: Timeline, game: Game, separator: str = "comma") -> bytes:
    return as_csv(payment_rows(voice, timeline, game), separator)


def _workbook(voice: Voice, timeline: Timeline, game: Game) -> bytes:
    report = report_on(timeline, game)
    sheets = {
        "payments": payment_rows(voice, timeline, game),
        "deeds": deed_rows(game, report),
        "players": player_rows(report),
    }
    if report.side_deals:
        sheets["side_deals"] = side_deal_rows(voice, report)
    return as_workbook(sheets)


FORMATS = {
    "csv": Format(CSV, payments_csv),
    "xlsx": Format(XLSX, _workbook),
    "beancount": Format("text/plain; charset=utf-8", as_beancount),
}
