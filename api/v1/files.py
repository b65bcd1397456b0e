"""Taking a game away, and bringing one in."""

from flask import Response

from api.presentation.exports.formats import FORMATS, JSONL
from api.schemas import queries, replies
from api.services.gamefiles import import_game
from api.v1.endpoint import GAME, endpoint
from api.v1.games import count_new_game, opened_reply
from api.web.access import Visit
from api.web.bodies import read_body
from api.web.context import services, voice

MEDIA_TYPES = (JSONL, *(each.content_type.partition(";")[0] for each in FORMATS.values()))


def download(content: bytes | str, name: str, content_type: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=headers, content_type=content_type)


@endpoint("GET", f"{GAME}/export", "table", query=queries.ExportQuery, reply=MEDIA_TYPES)
def export_game(visit: Visit, format: str) -> Response:
    """The whole game as `jsonl`, its payments, or its report. None holds a secret."""
    name = f"boardbank-{visit.game_id}.{format}"
    if format == "jsonl":
        rows = services().ledger.store.all_rows(visit.game_id)
        return download(b"".join(bytes(row.state) + b"\n" for row in rows), name, JSONL)
    game, (content_type, write) = visit.game, FORMATS[format]
    return download(write(voice(), visit.timeline, game), name, content_type)


@endpoint("POST", "/games/import", "anyone", body=(JSONL,), reply=replies.Opened, status=201)
def import_file() -> Response:
    """Check a `jsonl` export, and carry the game on here under the same id."""
    count_new_game()
    return opened_reply(import_game(services().ledger, read_body()))
