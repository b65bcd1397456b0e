"""A form that the browser itself sent, and that was refused, is shown again as it was filled in."""

from contextvars import Context
from io import BytesIO
from urllib.parse import unquote_to_bytes, urlencode, urlsplit

from flask import Response, current_app, request
from werkzeug.wrappers import Response as AnyResponse

from api.pages.forms.field_errors import FormError, about_the_form, form_errors, is_called
from api.pages.forms.refilling import Refill, Sent
from api.pages.replies import form_page, wants_json, wants_page
from api.web.context import is_reading
from api.web.problems import Problem

# After any other status the form may have been stored, or this device may not see its page.
SURELY_REFUSED = (409, 412, 422, 429)
NOT_PASSED_ON = ("werkzeug.request", "CONTENT_LENGTH", "CONTENT_TYPE")


def form_again(error: Exception, problem: Problem) -> Response | None:
    """None if no form was filled in, or if its page no longer has it."""
    errors = form_errors(error)
    if is_reading():
        # Not `wants_page`, since such a page also fetches itself to be redrawn.
        if wants_json() or not any(each["field"] for each in errors):
            return None
        return _shown_again(_without_the_errors(errors), errors, problem)
    is_plainly_refused = (
        problem.status in SURELY_REFUSED and request.mimetype != "multipart/form-data"
    )
    if not wants_page() or not (errors or is_plainly_refused):
        return None
    return _shown_again(form_page(), errors or [about_the_form(problem.detail)], problem)


def with_errors(html: str, errors: list[FormError], address: str) -> str | None:
    """The page of that address, with this request's form in it."""
    sent, page = Sent(request.form or request.args), Refill(html, address)
    sent.update(dict.fromkeys(request.files, ""))
    form = page.form_that_sent(sent, request.path)
    if form is None:
        return None
    page.fill_in(form, sent)
    page.show(form, errors)
    if request.method == "POST":
        page.anchor_forms()
    return page.html()


def _shown_again(address: str, errors: list[FormError], problem: Problem) -> Response | None:
    page = _fetch(address)
    if page.status_code != 200 or page.mimetype != "text/html":
        return None
    html = with_errors(page.get_data(as_text=True), errors, address)
    if html is None:
        return None
    cookies = [("Set-Cookie", line) for line in page.headers.getlist("Set-Cookie")]
    return Response(html, problem.status, [*problem.headers.items(), *cookies])


def _without_the_errors(errors: list[FormError]) -> str:
    """Or the button's action, which could not be tried without them."""
    kept = [
        (name, typed)
        for name, typed in request.args.items(multi=True)
        if name != "do" and not any(is_called(name, each["field"]) for each in errors)
    ]
    return f"{request.path}?{urlencode(kept)}"


def _fetch(address: str) -> AnyResponse:
    """As this device would get it. An empty context keeps this request's `g` out of that one."""
    parts = urlsplit(address)
    environ = {name: x for name, x in request.environ.items() if name not in NOT_PASSED_ON} | {
        "REQUEST_METHOD": "GET",
        "PATH_INFO": unquote_to_bytes(parts.path).decode("latin-1"),
        "QUERY_STRING": parts.query,
        # An error there is then only a status, and leads to no further page.
        "HTTP_ACCEPT": "application/json",
        "wsgi.input": BytesIO(),
    }
    return Context().run(AnyResponse.from_app, current_app.wsgi_app, environ, buffered=True)
