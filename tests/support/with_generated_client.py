"""A game through `bank`, the client that was generated from the OpenAPI document, and no other."""

import io
import json
import sys
from collections import Counter
from pathlib import Path

from bank import AuthenticatedClient, models
from bank.api.disputes import explain_action
from bank.api.files import import_file
from bank.api.games import act, create_game, get_edition, get_state
from bank.api.host import delete_game
from bank.api.records import audit_game, get_stats, list_events
from bank.types import File

PORT, HOST_KEY, OPTIONS = sys.argv[1:]
LIKES = (
    *(models.RollAction, models.CardAction, models.BuyAction, models.DeclineAction),
    *(models.MortgageAction, models.BankruptAction),
)


def client_with(token):
    return AuthenticatedClient(f"http://127.0.0.1:{PORT}/api/v1", token)


def next_action(state):
    player = next(each for each in state.players if each.name == state.awaiting.player)
    actions = [move.action for move in player.actions if move.cost <= player.cash]
    return next(each for kind in LIKES for each in actions if isinstance(each, kind))


def play(game_id, banker):
    action = models.StartAction(models.StartActionType.START, first="Ann")
    while not (state := act.sync(game_id, client=banker, body=action).state).winners:
        action = next_action(state)
    refused = act.sync(game_id, client=banker, body=action)
    assert (type(refused), refused.status) == (models.Problem, 409)
    return state


def events_of(game_id, banker):
    after = 0
    while after is not None:
        page = list_events.sync(game_id, client=banker, after=after, limit=50)
        yield from page.events
        after = page.next_


def need_payments_to_add_up(events, state):
    cash = Counter()
    for event in events:
        if isinstance(event, models.PaidEvent):
            cash.update({event.payer: -event.amount, event.payee: event.amount})
    assert all(cash[player.name] == player.cash for player in state.players)
    assert isinstance(events[0], models.GameCreatedEvent)
    assert isinstance(events[-1].command, models.BankruptCommand)


def need_every_type_of_event_to_be_read():
    stored = json.loads(Path("events.json").read_text())
    for event, read in zip(
        stored, models.Events.from_dict({"events": stored, "next": None}).events, strict=True
    ):
        assert type(read).__name__.lower() == event["type"].replace("_", "") + "event"
        assert (read.to_dict(), read.additional_properties) == (event, {})


def main():
    host, options = client_with(HOST_KEY), models.Options.from_dict(json.loads(OPTIONS))
    creation = models.Creation(players=["Ann", "Bob"], options=options)
    made = create_game.sync(client=host, body=creation)
    banker = client_with(made.banker_token)
    state = play(made.id, banker)
    need_payments_to_add_up(list(events_of(made.id, banker)), state)
    need_every_type_of_event_to_be_read()
    assert get_state.sync_detailed(made.id, client=banker, if_none_match="*").status_code == 304
    assert get_edition.sync(made.id, client=banker).edition.squares[39].price == 400
    assert isinstance(explain_action.sync(made.id, 3, client=banker).command, models.RollCommand)
    assert get_stats.sync(made.id, client=banker).version == state.version
    assert audit_game.sync(made.id, client=banker).ok

    export = banker.get_httpx_client().get(f"/games/{made.id}/export").content
    delete_game.sync(made.id, client=host, confirm=made.id)
    assert import_file.sync(client=host, body=File(io.BytesIO(export))).id == made.id
    print(f"{state.winners[0]} won after {state.version} actions")


main()
