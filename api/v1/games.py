"""Creating a game, reading its state and acting in it."""

import re

from flask import Response, g, request
from msgspec import Raw

from api.edition_files.writing import edition_data
from api.presentation.state import state_view
from api.refusals import Malformed
from api.schemas import queries, replies
from api.schemas.actions import ACTION, load_command
from api.schemas.creation import Creation
from api.services.new_games import load_new_game
from api.v1.endpoint import GAME, endpoint, opened_reply
from api.web.access import Visit
from api.web.bodies import json_reply, read_json
from api.web.context import caller, services
from domain.plain import Json
from domain.play.timeline import Timeline
from ledger.errors import Stale
from ledger.randomness import ServerRandomness

MAX_KEY = 255


@endpoint("POST", "/games", "anyone", body=Creation, reply=replies.Opened, status=201)
def create_game() -> Response:
    """Create a game. With the host key it is not rate-limited."""
    services().admit_new_game(caller())
    body, ledger = read_json(), services().ledger
    new = load_new_game(body, ledger.editions)
    g.edition = new.created.edition
    group = ledger.groups.opened_by(body["group"]) if "group" in body else None
    return opened_reply(ledger.create(new, group=group))


@endpoint("GET", GAME, "table", query=queries.StateQuery, reply=replies.State)
def get_state(visit: Visit, at: int | None = None) -> Response:
    """The state now, or as the table saw it after action `at`."""
    game = visit.game if at is None else visit.timeline.game_at(at)
    state = state_view(visit.game_id, visit.timeline, game)
    return json_reply(state, headers={"ETag": f'"{game.version}"'})


@endpoint("GET", f"{GAME}/edition", "table", reply=replies.Edition)
def get_edition(visit: Visit) -> Json:
    """The board and the cards that this game is played with, amended deeds included."""
    return {"edition": edition_data(visit.game.amended_edition)}


@endpoint(
    "POST",
    f"{GAME}/actions",
    "table",
    body=ACTION,
    reply=replies.Outcome,
    status=201,
    headers=("Idempotency-Key", "If-Match"),
)
def act(visit: Visit) -> Response:
    """Enter an action. It is stored whole, and durably, before the answer is sent."""
    actor = visit.actor
    command = load_command(read_json(), actor)
    key = checked_key(request.headers.get("Idempotency-Key"))
    outcome = visit.open_game.act(command, actor, ServerRandomness(), key, _check_if_match)
    reply = {
        "version": outcome.game.version,
        "events": [Raw(line) for line in outcome.lines],
        "state": state_view(visit.game_id, visit.timeline, outcome.game),
    }
    return json_reply(reply, 201, {"ETag": f'"{outcome.game.version}"'})


def checked_key(key: str | None) -> str | None:
    if key is not None and not (0 < len(key) <= MAX_KEY and key.isascii() and key.isprintable()):
        raise Malformed.BAD_KEY(limit=MAX_KEY)
    return key


def _check_if_match(timeline: Timeline) -> None:
    header = request.headers.get("If-Match", "*").strip()
    if header == "*":
        return
    tags = [re.fullmatch(r'(?:W/)?("?)([0-9]{1,18})\1', tag.strip()) for tag in header.split(",")]
    if not all(tags):
        raise Malformed.BAD_IF_MATCH()
    if timeline.game.version not in {int(tag[2]) for tag in tags if tag}:
        raise Stale.GAME_MOVED_ON(number=timeline.game.version)
