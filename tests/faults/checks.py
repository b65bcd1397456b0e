"""What must hold once the faults are over. Each check yields what it finds wrong."""

import json

import msgspec

from api.presentation.state import state_view
from api.services.gamefiles import read_sound_game
from domain.refusals import Refusal
from tests.faults.tournament_checks import standings_on
from tests.support.client import API, HOST_KEY
from tests.support.server import boardbank


def of_a_table(table, servers):
    events = table.game.events()
    yield from table.findings
    yield from _stored_exactly_once(table, events)
    if [event for action in table.heard for event in action["events"]] != events:
        yield "Its stream did not bring each action once and in order."
    if not table.game.get("/audit").json["ok"]:
        yield "Its audit fails."
    yield from _same_state_everywhere(table, servers)


def _stored_exactly_once(table, events):
    closings = [event for event in events if event["type"] == "action_recorded"][1:]
    acknowledged = [(key, version) for key, version, _ in table.acknowledged]
    if [(closing["key"], closing["action"]) for closing in closings] != acknowledged:
        yield "The acknowledged actions are not stored exactly once and in order."
    elif [e for *_, found in table.acknowledged for e in found] != [
        e for e in events if e["action"] > 1
    ]:
        yield "The stored events are not those that were acknowledged."


def _same_state_everywhere(table, servers):
    try:
        replayed = read_sound_game(table.game.get("/export").body).timeline
    except Refusal:
        yield "Its export cannot be replayed."
        return
    if replayed.game != table.bots.timeline.game:
        yield "It stands differently from the bots' own copy."
    rebuilt = json.loads(msgspec.json.encode(state_view(table.game.id, replayed, replayed.game)))
    if any(table.game.through(server.client).state != rebuilt for server in servers):
        yield "A server's state is not the one rebuilt from the events."


def _listed_games(client):
    """Every page, since the tournaments' games push the tables' off the first."""
    page = client.get(f"{API}/games", HOST_KEY).expect(200).json
    yield from page["games"]
    while page["next"]:
        page = client.get(f"{API}/games?after={page['next']}", HOST_KEY).expect(200).json
        yield from page["games"]


def of_the_store(cluster, group, tournaments):
    def derived():
        server = cluster.servers[0]
        return (
            list(_listed_games(server.client)),
            server.client.get(f"{API}/groups/{group['id']}", group["link_token"]).expect(200).json,
            [standings_on(server, notes) for notes in tournaments],
        )

    yield from cluster.findings
    before = derived()
    if boardbank("rebuild", "--db", cluster.url).returncode or derived() != before:
        yield "The list of games or the standings differ from a rebuild."
    for server in cluster.servers:
        if "Traceback" in server.output:
            yield f"A server logged an error: {server.output[-2000:]}"
