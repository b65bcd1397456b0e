"""Answering a form. Our script sends forms itself, and asks for JSON to keep what was typed."""

import re

from flask import redirect, request, url_for
from werkzeug.wrappers import Response as AnyResponse

from api.web.bodies import json_reply

Reply = AnyResponse | str


def wants_page() -> bool:
    return "text/html" in request.headers.get("Accept", "") and not request.path.startswith("/api/")


def go_to(location: str, **for_the_script: object) -> AnyResponse:
    if request.headers.get("Accept") == "application/json":
        return json_reply({"location": location, **for_the_script})
    return redirect(location, 303)


def way_back(default: str) -> str:
    """Only ever an address of this site."""
    asked = request.values.get("back", "")
    return asked if re.fullmatch(r"/(?![/\\])[!-~]*", asked) else default


def table_page(game_id: str) -> str:
    """A form says if it is on a laptop or a tablet, which becomes the table's shared screen."""
    is_wide = request.form.get("screen") == "wide"
    return url_for("playing.board" if is_wide else "playing.play", game_id=game_id)
