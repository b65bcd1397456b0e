"""The scripts and styles, which a phone may keep for good."""

import hashlib
import re
from functools import cache
from pathlib import Path

from flask import Response, request

STATIC = Path(__file__).parents[1] / "static"


def static_address() -> str:
    """It changes with the files."""
    digest = hashlib.sha256()
    for path in sorted(STATIC.rglob("*.*")):
        digest.update(path.read_bytes())
    return f"/static/{digest.hexdigest()[:10]}"


@cache
def _unindented(styles: str) -> str:
    return re.sub(r"(?m)^\s+", "", re.sub(r"(?s)/\*.*?\*/", "", styles))


def unindent_styles(response: Response) -> Response:
    """Their comments and indentation are for their readers, and are a seventh of their weight."""
    if (
        request.endpoint == "static"
        and response.status_code == 200
        and response.mimetype == "text/css"
    ):
        response.direct_passthrough = False
        response.set_data(_unindented(response.get_data(as_text=True)))
        del response.headers["Accept-Ranges"]
    return response
