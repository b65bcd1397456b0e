"""What the tests of the API share."""

import http.client
import re
import socket
import sys
from contextlib import contextmanager

import msgspec

from api.presentation.problem_document import Problem
from tests.support.client import API, HOST_KEY, Reply
from tests.support.tournament import Cup, new_season

GIFT = {"type": "transfer", "from": "bank", "to": "Ann", "amount": 1}
BROWNS = {"deeds": [{"square": 1, "owner": "Ann"}, {"square": 3, "owner": "Ann"}]}
NO_GAME = "0" * 16


def problem(reply, status, code=None):
    """The reply's problem document, which must be well formed and have this status."""
    reply.expect(status)
    assert reply.headers["Content-Type"] == "application/problem+json", reply.text
    assert msgspec.convert(reply.json, Problem) == reply.json, reply.text
    assert reply.json["status"] == status, reply.text
    assert reply.json["detail"].strip(), reply.text
    assert code in (None, reply.json["code"]), reply.text
    return reply.json


@contextmanager
def unchanged(game):
    before = game.state
    yield
    assert game.state == before, "the game changed"


def route(endpoint):
    return f"{endpoint.method} {endpoint.path}"


def path_of(endpoint, game_id):
    """Any parameter but an id becomes 1."""
    return API + re.sub(r"<.*?>", "1", re.sub("<game:.*?>", game_id, endpoint.path))


def path_and_token(endpoint, game):
    """A path of the route, and a token that opens it."""
    host_key = HOST_KEY if endpoint.access == "host" else None
    if "<game:tournament_id>" in endpoint.path:
        cup = Cup(game.client)
        cup.do("start_round", round=1)
        cup.type_in(1, 1)
        path = endpoint.path.replace("<game:tournament_id>", cup.id)
        return API + path, host_key or cup.organiser
    if "<game:group_id>" in endpoint.path:
        group = game.client.post(f"{API}/groups", {"name": "Sundays"}, HOST_KEY).json
        game.post("/group", {"group": group["link_token"]}).expect(200)
        path = endpoint.path.replace("<game:group_id>", group["id"])
        if "season" in path:
            season = new_season(game.client, group["id"], group["organiser_token"])
            path = path.replace("<game:season_id>", season)
        return API + path, host_key or group["organiser_token"]
    if "<edition" in endpoint.path:
        saved = game.client.post(f"{API}/editions", {"base": "classic-us"}, HOST_KEY).json
        path = endpoint.path.replace("<edition:edition_id>", saved["id"])
        return API + path, host_key or saved["token"]
    token = HOST_KEY if endpoint.access in ("anyone", "host") else game.token
    return path_of(endpoint, game.id), token


def raw(client, request):
    """Send bytes that `http.client` would refuse to."""
    with socket.create_connection(("127.0.0.1", client.port), timeout=60) as connection:
        connection.sendall(request)
        with http.client.HTTPResponse(connection) as response:
            response.begin()
            return Reply(response.status, response.headers, response.read())


def head_of(method, path, token, *headers):
    lines = [f"{method} {path} HTTP/1.1", "Host: 127.0.0.1", f"Authorization: Bearer {token}"]
    return "\r\n".join([*lines, *headers, "", ""]).encode()


def serve_with(*settings):
    """A `program` for `Server`, with constants changed: `("module", "NAME", value)`."""
    changes = [f"import {module}; {module}.{name} = {value!r}" for module, name, value in settings]
    return sys.executable, "-c", "; ".join([*changes, "import api.cli; api.cli.main()"]), "serve"
