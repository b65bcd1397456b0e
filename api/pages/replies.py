"""Answering a form. Our script sends forms itself, and asks for JSON to keep what was typed."""

import re

from flask import Response, redirect, render_template, request
from werkzeug.wrappers import Response as AnyResponse

from api.web.bodies import json_reply
from api.web.problems import Problem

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


def problem_page(problem: Problem) -> Response:
    page = render_template("problem.html", problem=problem)
    # A page that could not be read tries again by itself. A form would be sent twice.
    again = {"Refresh": "2"} if problem.status == 503 and request.method == "GET" else {}
    return Response(page, problem.status, problem.headers | again)
