"""A form that leads to a question is still filled in for whoever comes back to it.

Its fields wait in a cookie, since the browser's Back asks for the form's plain address. They are
forgotten once a tap is entered, or any third page is opened.
"""

import base64
import zlib
from typing import NamedTuple
from urllib.parse import urlsplit

import msgspec
from flask import Response, request

from api.limits import ACTION_LIMIT
from api.pages.device import MAX_COOKIE, remember
from api.pages.forms.refilling import Refill, Sent
from api.pages.replies import SENT_FROM, wants_page

DRAFT_COOKIE = "boardbank_draft"
DRAFT_SECONDS = 30 * 60
# All that a form of buttons sends.
NOT_FILLED_IN = {"do", "version", "opened", "back", "confirmed", SENT_FROM}


class Draft(NamedTuple):
    """The paths of the form's page, of where it was sent, and of the question that followed."""

    page: str
    target: str
    question: str
    fields: list[tuple[str, str]]


def keep_draft(page: str, question: str) -> None:
    sent = request.form or request.args
    if sent.keys() <= NOT_FILLED_IN:
        return
    fields = list(sent.items(multi=True))
    draft = Draft(urlsplit(page).path, request.path, urlsplit(question).path, fields)
    packed = base64.urlsafe_b64encode(zlib.compress(msgspec.json.encode(draft))).decode()
    if len(packed) < MAX_COOKIE:
        remember(DRAFT_COOKIE, packed, DRAFT_SECONDS)
    else:
        forget_draft()


def forget_draft() -> None:
    if DRAFT_COOKIE in request.cookies:
        remember(DRAFT_COOKIE, "", 0)


def put_draft_back(response: Response) -> Response:
    """Only into a page that is opened. One that redraws itself keeps its form as it stands."""
    is_opened = request.method == "GET" and response.status_code == 200 and wants_page()
    if DRAFT_COOKIE not in request.cookies or not is_opened or response.mimetype != "text/html":
        return response
    draft = _kept_draft()
    if draft and (request.path == draft.question or _refill(response, draft)):
        return response
    response.delete_cookie(DRAFT_COOKIE)
    return response


def _refill(response: Response, draft: Draft) -> bool:
    if request.path != draft.page:
        return False
    page, sent = Refill(response.get_data(as_text=True), request.path), Sent(draft.fields)
    form = page.form_that_sent(sent, draft.target)
    # A form that has just been refused holds something newer.
    if form is None or "data-refilled" in form.attributes:
        return False
    page.fill_in(form, sent)
    response.set_data(page.html())
    return True


def _kept_draft() -> Draft | None:
    try:
        packed = base64.urlsafe_b64decode(request.cookies[DRAFT_COOKIE])
        return msgspec.json.decode(
            zlib.decompressobj().decompress(packed, ACTION_LIMIT), type=Draft
        )
    except (ValueError, zlib.error, msgspec.DecodeError):
        return None
