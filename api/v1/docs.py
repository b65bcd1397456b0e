"""The OpenAPI document and a page that shows it, with nothing fetched from elsewhere."""

from importlib.resources import files

from flask import Blueprint, Flask, Response, render_template

from api.v1.endpoint import PREFIX
from api.v1.unchanged import unless_unchanged
from api.web.bodies import json_reply

# Swagger UI sets styles on its elements, and draws its icons from data URLs.
DOCS_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "frame-ancestors 'none'"
)


def add_docs(app: Flask) -> None:
    assets = str(files("flask_swagger_ui") / "dist")
    docs = Blueprint("docs", __name__, assets, "/docs/assets", url_prefix=PREFIX)
    docs.add_url_rule("/openapi.json", view_func=_document)
    docs.add_url_rule("/docs", view_func=_page)
    docs.add_url_rule("/docs/", view_func=_page)
    app.register_blueprint(docs)


def _document() -> Response:
    # Only programmers ask for it, so nobody else waits for apispec to load.
    from api.v1.openapi.document import document

    return unless_unchanged(json_reply(document()))


def _page() -> Response:
    page = render_template("api_docs.html")
    return Response(page, headers={"Content-Security-Policy": DOCS_POLICY})
