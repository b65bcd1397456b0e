"""Answering a form. Our script sends forms itself, and asks for JSON to keep what was typed."""

import re

from flask import redirect, request, url_for
from werkzeug.wrappers import Response as AnyResponse

from api.web.bodies import json_reply

Reply = AnyResponse | str

# The hidden field with the address of the page that a form is on.
SENT_FROM = "sent_from"


def wants_page() -> bool:
    return "text/html" in request.headers.get("Accept", "") and not request.path.startswith("/api/")


def wants_json() -> bool:
    return request.headers.get("Accept") == "application/json"


def go_to(location: str, **for_the_script: object) -> AnyResponse:
    if wants_json():
        return json_reply({"location": location, **for_the_script})
    return redirect(location, 303)


def way_back(default: str) -> str:
    return _of_this_site(request.values.get("back", "")) or default


def sent_from() -> str | None:
    return _of_this_site(request.values.get(SENT_FROM, ""))


def form_page() -> str:
    """The page that this form was on. One that does not say is mostly sent to its own page."""
    referrer = (request.referrer or "").partition(f"//{request.host}")[2]
    return sent_from() or _of_this_site(referrer) or request.full_path.removesuffix("?")


def _of_this_site(address: str) -> str | None:
    return address if re.fullmatch(r"/(?![/\\])[!-~]*", address) else None


def table_page(game_id: str) -> str:
    """A form says if it is on a laptop or a tablet, which becomes the table's shared screen."""
    is_wide = request.form.get("screen") == "wide"
    return url_for("playing.board" if is_wide else "playing.play", game_id=game_id)
