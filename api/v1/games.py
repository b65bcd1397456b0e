"""Creating a game, reading its state and acting in it."""

import re
from typing import TypedDict

from flask import g, request
from msgspec import Raw

from api.edition_files.writing import edition_data
from api.presentation.references import StoredEdition, StoredLine
from api.presentation.state import state_view
from api.presentation.state_types import State
from api.refusals import Malformed
from api.schemas import queries
from api.schemas.actions import ACTION, load_command
from api.schemas.creation import Creation
from api.services.new_games import load_new_game
from api.services.rematches import opened_for, rematch_once
from api.v1.endpoint import GAME, WithHeaders, checked_key, endpoint, opened_reply
from api.web.access import Visit
from api.web.bodies import read_json
from api.web.context import caller, sent_token, services
from domain.play.timeline import Timeline
from ledger.errors import Stale
from ledger.ledger import Opened
from ledger.randomness import ServerRandomness


class Edition(TypedDict):
    """The squares, cards and sums that the game is played with."""

    edition: StoredEdition


class Outcome(TypedDict):
    version: int
    events: list[StoredLine]
    state: State


@endpoint("POST", "/games", "anyone", body=Creation, status=201)
def create_game() -> WithHeaders[Opened]:
    """Create a game. With the host key it is not rate-limited."""
    services().admit_new_game(caller())
    body, ledger = read_json(), services().ledger
    new = load_new_game(body, ledger.editions)
    g.edition = new.created.edition
    group = ledger.groups.opened_by(body["group"]) if "group" in body else None
    return opened_reply(ledger.create(new, group=group))


@endpoint("POST", f"{GAME}/rematch", "banker", status=201)
def rematch(visit: Visit) -> WithHeaders[Opened]:
    """The same table from the start, where every token has the same place. A game has one."""
    rematch_id = rematch_once(services(), caller(), visit.game_id, visit.game)
    return opened_reply(opened_for(services(), rematch_id, sent_token() or ""))


@endpoint("GET", GAME, "table", query=queries.StateQuery)
def get_state(visit: Visit, at: int | None = None) -> WithHeaders[State]:
    """The state now, or as the table saw it after action `at`."""
    game = visit.game if at is None else visit.timeline.game_at(at)
    state = state_view(visit.game_id, visit.timeline, game)
    return WithHeaders(state, {"ETag": f'"{game.version}"'})


@endpoint("GET", f"{GAME}/edition", "table")
def get_edition(visit: Visit) -> Edition:
    """The board and the cards that this game is played with, amended deeds included."""
    return {"edition": edition_data(visit.game.amended_edition)}


@endpoint(
    "POST",
    f"{GAME}/actions",
    "table",
    body=ACTION,
    status=201,
    headers=("Idempotency-Key", "If-Match"),
)
def act(visit: Visit) -> WithHeaders[Outcome]:
    """Enter an action. It is stored whole, and durably, before the answer is sent."""
    actor = visit.actor
    command = load_command(read_json(), actor)
    key = checked_key(request.headers.get("Idempotency-Key"))
    outcome = visit.open_game.act(command, actor, ServerRandomness(), key, _check_if_match)
    reply: Outcome = {
        "version": outcome.game.version,
        "events": [Raw(line) for line in outcome.lines],
        "state": state_view(visit.game_id, visit.timeline, outcome.game),
    }
    return WithHeaders(reply, {"ETag": f'"{outcome.game.version}"'})


def _check_if_match(timeline: Timeline) -> None:
    header = request.headers.get("If-Match", "*").strip()
    if header == "*":
        return
    tags = [re.fullmatch(r'(?:W/)?("?)([0-9]{1,18})\1', tag.strip()) for tag in header.split(",")]
    if not all(tags):
        raise Malformed.BAD_IF_MATCH()
    if timeline.game.version not in {int(tag[2]) for tag in tags if tag}:
        raise Stale.GAME_MOVED_ON(number=timeline.game.version)
