"""A request that succeeds, for each route that answers in JSON."""

from api.v1 import ENDPOINTS
from tests.api.helpers import path_and_token
from tests.support.client import API, HOST_KEY
from tests.support.tournament import EIGHT, SEASON, new_season

IN_JSON = [each for each in ENDPOINTS if each.reply and not each.is_streamed]


def real_call(client, endpoint):
    """The arguments for `client.request`, about a new game in which rent has just been paid."""
    game = client.new_game()
    ann = game.join("Ann")
    ann.do("roll", dice=[1, 2])
    ann.do("buy")
    game.do("roll", "Bob", dice=[2, 1])
    group = client.post(f"{API}/groups", {"name": "Sundays"}, HOST_KEY).json
    edition = {"base": "classic-uk", "name": "Our box"}
    bodies = {
        "create_game": {"players": ["Ann", "Bob"], "options": {"free_parking_pot": True}},
        "act": {"type": "roll", "player": "Ann", "dice": [2, 4]},
        "join_game": {"code": game.join_code, "name": "Bob"},
        "lock_joining": {"locked": True},
        "move_seat": {"player": "Ann"},
        "hand_over_bank": {"player": "Ann"},
        "ask_what_if": {"action": 5, "instead": {"type": "roll", "player": "Bob", "dice": [1, 3]}},
        "ask_chances_after": {
            "action": {"type": "trade", "player": "Ann", "to": "Bob", "give": {"cash": 5}}
        },
        "create_group": {"name": "Fridays"},
        "merge_names": {"name": "Anne", "into": "Ann"},
        "put_in_group": {"group": group["link_token"]},
        "spell_name": {"name": "Ann", "spelling": "Ann K."},
        "create_season": SEASON,
        "change_season": SEASON | {"points": [10, 6, 3, 1]},
        "create_tournament": {"name": "Spring Cup", "players": EIGHT, "rounds": 2, "seed": 7},
        "act_in_tournament": {"type": "add_time", "round": 1, "minutes": 5},
        "claim_name": {"name": "Ann"},
        "invite_judge": {"name": "Judy"},
        "join_season": {
            "group": group["id"],
            "season": new_season(client, group["id"], group["organiser_token"]),
            "organiser_token": group["organiser_token"],
        },
        "save_edition": edition,
        "change_edition": edition,
        "import_file": game.get("/export").body,
    }
    queries = {
        "get_statement": "?player=Ann",
        "get_title": "?square=3",
        "list_events": "?after=9&limit=2",
        "list_history": "?order=newest",
        "free_name": "?name=Ann",
        "dismiss_judge": "?name=Judy",
        "delete_game": f"?confirm={game.id}",
    }
    if endpoint.name == "import_file":
        client.request("DELETE", game.path + queries["delete_game"], None, HOST_KEY).expect(200)
    if "group_id" in endpoint.path:
        game.do("end")
    path, token = path_and_token(endpoint, game)
    if endpoint.name == "explain_action":
        path = f"{game.path}/actions/5"
    if endpoint.name == "dismiss_judge":
        client.post(path, bodies["invite_judge"], token).expect(201)
    if endpoint.name == "delete_tournament":
        path += f"?confirm={path.rpartition('/')[2]}"
    body = bodies[endpoint.name] if endpoint.body else None
    return endpoint.method, path + queries.get(endpoint.name, ""), body, token
