"""What was assumed in reading a file, on its way from the upload to the edition's page.

It is about the file and not the edition, so a short-lived cookie holds it, and not the store.
"""

import base64
import zlib
from collections.abc import Sequence

from flask import request

from api.edition_files.remarks import Remark
from api.pages.device import MAX_COOKIE, remember
from api.web.context import voice
from domain.text import Plural

WARNINGS_COOKIE = "boardbank_warnings"
AN_HOUR = 3600
MAX_WARNINGS = 100


def keep_warnings(path: str, warnings: Sequence[Remark]) -> None:
    lines = [" ".join(each.text(voice()).split()) for each in warnings[:MAX_WARNINGS]]
    while len(packed := _packed(lines, len(warnings) - len(lines))) > MAX_COOKIE:
        lines.pop()
    remember(WARNINGS_COOKIE, packed, AN_HOUR, path)


def _packed(lines: list[str], left_out: int) -> str:
    said = Plural("{count} more remark is not shown.", "{count} more remarks are not shown.")
    rest = [voice().say(said, count=left_out)] if left_out else []
    text = "\n".join(lines + rest).encode(errors="replace")
    return base64.urlsafe_b64encode(zlib.compress(text)).decode()


def kept_warnings() -> list[str]:
    packed = request.cookies.get(WARNINGS_COOKIE, "")[:MAX_COOKIE]
    try:
        return zlib.decompress(base64.urlsafe_b64decode(packed)).decode().splitlines()
    except (ValueError, zlib.error):
        return []
