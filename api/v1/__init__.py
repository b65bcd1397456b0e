"""The JSON API under /api/v1."""

from flask import Blueprint

from api.v1 import (
    analysis,
    disputes,
    editions,
    exports,
    files,
    games,
    groups,
    holdings,
    host,
    records,
    seasons,
    seats,
    tournaments,
    watching,
)
from api.v1.endpoint import PREFIX, Endpoint
from api.v1.unchanged import unless_unchanged

ENDPOINTS: list[Endpoint] = [
    value
    for module in (
        games,
        holdings,
        records,
        analysis,
        disputes,
        files,
        seats,
        watching,
        groups,
        seasons,
        tournaments,
        exports,
        editions,
        host,
    )
    for value in vars(module).values()
    if isinstance(value, Endpoint)
]


def blueprint() -> Blueprint:
    routes = Blueprint("v1", __name__, url_prefix=PREFIX)
    for each in ENDPOINTS:
        routes.add_url_rule(each.path, each.name, each.serve, methods=[each.method])
    routes.after_request(unless_unchanged)
    return routes
