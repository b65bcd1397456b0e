"""The Flask application."""

import logging
from contextlib import suppress

from flask import Flask, Response, after_this_request, request
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.routing import BaseConverter

from api import v1
from api.pages import add_pages
from api.pages.dead_ends import problem_page
from api.pages.device import A_LONG_TIME
from api.pages.forms.drafts import put_draft_back
from api.pages.forms.field_errors import form_problem
from api.pages.forms.refused_forms import form_again
from api.pages.replies import wants_page
from api.pages.static_files import static_address, unindent_styles
from api.services.hosting.proofs import CHALLENGE_HEADER, PROOF_HEADER, proof
from api.services.site import Services
from api.serving.bridge import ROUTE
from api.serving.file_types import fix_file_types
from api.serving.guards import SECURITY_HEADERS, need_own_host, need_own_origin
from api.serving.other_sites import is_let_in
from api.v1.docs import add_docs
from api.v1.endpoint import PREFIX, need_host
from api.web.bodies import json_reply, limit_for, problem_reply
from api.web.context import services, voice
from api.web.problems import problem_for
from domain.text import without_overrides

log = logging.getLogger("boardbank")


class GameId(BaseConverter):
    regex = "[0-9a-f]{16}"


class EditionId(BaseConverter):
    regex = "[0-9a-z-]{1,40}"


def create_app(site: Services) -> Flask:
    fix_file_types()
    app = Flask("api", static_url_path=static_address())
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = A_LONG_TIME
    app.extensions["boardbank"] = site
    app.url_map.converters |= {"game": GameId, "edition": EditionId}
    app.before_request(_guard)
    app.after_request(_add_headers)
    app.after_request(_keep_direction)
    app.after_request(put_draft_back)
    app.after_request(unindent_styles)
    app.register_error_handler(Exception, _answer_error)
    app.add_url_rule("/healthz", view_func=_health)
    app.add_url_rule("/metrics", view_func=_metrics)
    app.register_blueprint(v1.blueprint())
    add_docs(app)
    add_pages(app)
    return app


def _guard() -> None:
    settings, host = services().settings, request.headers.get("Host", "")
    need_own_host(settings, host)
    if request.method not in ("GET", "HEAD", "OPTIONS"):
        origin = request.headers.get("Origin")
        if not is_let_in(settings, request.path, origin):
            need_own_origin(settings, host, origin)
        if not request.path.startswith(PREFIX):
            request.max_content_length = request.max_form_memory_size = limit_for(request.path)


def _add_headers(response: Response) -> Response:
    present = set(response.headers.keys())
    response.headers.extend([pair for pair in SECURITY_HEADERS.items() if pair[0] not in present])
    request.environ[ROUTE] = request.url_rule.rule if request.url_rule else "none"
    return response


def _keep_direction(response: Response) -> Response:
    """A record keeps its notes as they were typed, so every page is cleaned on its way out."""
    if response.mimetype == "text/html":
        response.set_data(without_overrides(response.get_data(as_text=True)))
    return response


def _answer_error(error: Exception) -> Response:
    problem = problem_for(error, voice())
    if problem.status == 500:
        log.error("unexpected error in %s", request.url_rule, exc_info=error)
    elif not request.path.startswith("/api/"):
        # A form can be refused before it is read, and only now turn out to be too large.
        with suppress(RequestEntityTooLarge):
            problem = form_problem(error)
            if form := form_again(error, problem):
                return form
    return problem_page(problem) if wants_page() else problem_reply(problem)


def _add_proof(response: Response) -> Response:
    """Not for other devices, which could try guesses at the key against it with no limit."""
    challenge, (address, port) = request.headers.get(CHALLENGE_HEADER), request.server or ("", 0)
    if challenge and request.remote_addr in (address, "127.0.0.1"):
        key = services().settings.host_key
        response.headers[PROOF_HEADER] = proof(key, challenge, address, port or 0)
    return response


def _health() -> Response:
    after_this_request(_add_proof)
    services().ledger.store.ping()
    return json_reply({"status": "ok"})


def _metrics() -> Response:
    need_host()
    return Response(
        services().metrics.as_text(), content_type="text/plain; version=0.0.4; charset=utf-8"
    )
