"""Creating a game, and every field that it takes."""

import pytest

from api.schemas.creation import Options
from tests.api.helpers import problem, unchanged
from tests.support.client import API, HOST_KEY

OTHER_OPTIONS = {
    "starting_cash": 2000,
    "salary": 0,
    "judged": True,
    "jail_fine": 75,
    "first_player": "lot",
    "jail_pay_early": False,
    "jail_free_throws": 1,
    "jailed_can_deal": False,
    "jailed_collects_rent": False,
    "build_on_own_turn": True,
    "trade_mortgaged": False,
    "pay_with_deeds": True,
    "closing_auction": 2,
    "final_score": "cash",
    "free_parking_pot": True,
    "free_parking_seed": 100,
    "double_salary_on_go": True,
    "no_auctions": True,
    "second_approval": True,
    "show_risk": True,
    "no_buying_first_lap": True,
    "double_one_bonus": 500,
    "uneven_building": True,
    "unlimited_buildings": True,
    "income_tax_choice": True,
    "rent_must_be_claimed": True,
    "short_game": True,
    "time_limit_minutes": 90,
    "speed_die": True,
    "side_deals": True,
    "hide_cash": True,
    "show_chances": True,
}


def picked(found, *names):
    return tuple(found[name] for name in names)


def ann(**fields):
    return {"setup": {"players": [{"name": "Ann", **fields}]}}


def deeds(*placed):
    return {"setup": {"deeds": [{"owner": "Ann", **each} for each in placed]}}


@pytest.mark.parametrize("body", [{}, None])
def test_a_game_needs_no_token_and_no_fields(client, body):
    reply = client.post(f"{API}/games", body).expect(201)
    assert set(reply.json) == {"id", "banker_token", "join_code"}
    state = client.get(reply.headers["Location"], reply.json["banker_token"]).expect(200).json
    assert picked(state, "id", "version", "status") == (reply.json["id"], 1, "lobby")
    assert picked(state, "edition", "rules") == ("classic-us", "official")
    assert picked(state, "mode", "dice") == ("full", "table")
    assert picked(state, "players", "awaiting", "debts", "winners") == ([], None, [], [])
    assert state["bank"] == {"houses": 32, "hotels": 12, "pot": 0}
    squares = [deed["square"] for deed in state["deeds"]]
    assert (len(squares), squares) == (28, sorted(squares))


@pytest.mark.parametrize(
    ("edition", "rules", "cash"),
    [
        ("classic-us", "official", 1500),
        ("classic-uk", "official", 1500),
        ("superpoly", "superpoly", 300_000),
    ],
)
def test_an_edition_brings_its_own_rules_and_cash(client, edition, rules, cash):
    game = client.new_game(edition=edition)
    assert picked(game.state, "edition", "rules") == (edition, rules)
    assert game.cash == {"Ann": cash, "Bob": cash}
    assert game.get("/edition").expect(200).json["edition"]["id"] == edition


def test_an_option_wins_over_the_rules_which_win_over_the_edition(client):
    game = client.new_game(edition="superpoly", rules="bulgarian", options={"closing_auction": 1})
    found = picked(game.state["options"], "build_on_own_turn", "pay_with_deeds", "closing_auction")
    assert found == (True, False, 1)


def test_every_option_is_kept(client):
    assert set(OTHER_OPTIONS) == set(Options().fields)
    game = client.new_game(options=OTHER_OPTIONS)
    assert game.state["options"] == OTHER_OPTIONS
    assert game.cash == {"Ann": 3000, "Bob": 3000}
    assert game.state["bank"]["pot"] == 100


def test_bank_mode_takes_reports_and_no_throws(client):
    game = client.new_game(mode="bank")
    problem(game.act({"type": "roll", "player": "Ann"}), 409, "needs_full_mode")
    game.do("salary", "Bob")
    assert game.cash["Bob"] == 1700
    assert game.state["awaiting"] is None


def test_the_servers_dice_cannot_be_named(client):
    game = client.new_game(dice="server")
    with unchanged(game):
        problem(game.act({"type": "roll", "player": "Ann", "dice": [1, 2]}), 409, "server_dice")
    thrown = game.do("roll", "Ann")["events"][0]
    assert thrown["by_server"]
    assert set(thrown["dice"]) <= set(range(1, 7))


def test_players_keep_their_order_spelling_and_colours(each_client):
    names = ["Núria", "Иван", "李", "O'Hara %s ? {x}", '<b>"🎩"</b>', "x" * 40, "7", "Banker"]
    players = each_client.new_game(players=names, colours={"ИВАН": "red"}).state["players"]
    assert [player["name"] for player in players] == names
    assert players[1]["colour"] == "red"
    assert len({player["colour"] for player in players}) == 8


def test_setup_takes_over_a_position(each_client):
    prisoner = {"cash": 320, "position": 10, "in_jail": True, "jail_throws": 2, "release_cards": 1}
    placed = [
        {"square": 1, "owner": "Bob", "buildings": 5, "mortgaged": False},
        {"square": 3, "owner": "Bob", "buildings": 4, "mortgaged": False},
        {"square": 5, "owner": "Ann", "buildings": 0, "mortgaged": True},
    ]
    setup = {"players": [{"name": "Ann", **prisoner}], "deeds": placed, "pot": 70}
    game = each_client.new_game(setup=setup, options={"free_parking_pot": True})
    state = game.state
    assert prisoner.items() <= state["players"][0].items()
    assert picked(state["players"][1], "cash", "position") == (1500, 0)
    assert state["deeds"][:3] == placed
    assert state["bank"] == {"houses": 28, "hotels": 11, "pot": 70}
    assert game.get("/audit").json["ok"]


def test_setup_alone_can_name_the_players(client):
    setup = {"players": [{"name": "Bob"}, {"name": "Ann", "cash": 0}]}
    game = client.new_game(start=False, players=[], setup=setup)
    assert list(game.cash.items()) == [("Bob", 1500), ("Ann", 0)]


@pytest.mark.parametrize(("held", "awaited"), [(False, "auction"), (True, "roll")])
def test_setup_says_whether_the_closing_auction_was_held(client, game, held, awaited):
    squares = [deed["square"] for deed in game.state["deeds"]]
    owned = [{"square": square, "owner": "Bob"} for square in squares if square not in (1, 3, 5, 6)]
    late = client.new_game(rules="bulgarian", setup={"deeds": owned, "closing_auction_held": held})
    late.do("roll", "Ann", dice=[1, 2])
    assert late.do("buy", "Ann")["state"]["awaiting"]["what"] == awaited


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"edition": "../classic-us"}, "unknown_edition"),
        ({"rules": "mine"}, "invalid_request"),
        ({"mode": "half"}, "invalid_request"),
        ({"dice": "loaded"}, "invalid_request"),
        ({"players": list("ABCDEFGHI")}, "invalid_request"),
        ({"players": ["Ann", " "]}, "blank_name"),
        ({"players": ["Ann", "\u200b"]}, "blank_name"),
        ({"players": ["Ann", "B\nob"]}, "unprintable_name"),
        ({"players": ["Ann", "ANN"]}, "repeated_name"),
        ({"players": ["Ann", "Bank"]}, "reserved_name"),
        ({"players": ["Ann", " pot "]}, "reserved_name"),
        ({"colours": {"Cat": "red"}}, "unknown_player"),
        ({"colours": {"Ann": "tartan"}}, "invalid_request"),
        ({"options": {"free_parking_seed": 5}}, "seed_without_pot"),
        ({"options": {"starting_cash": 0}}, "invalid_request"),
        ({"setup": {"pot": 5}}, "pot_without_rule"),
        (ann(name="Cat"), "unknown_player"),
        (ann(cash=-1), "invalid_request"),
        (ann(position=40), "unknown_square"),
        (ann(position=30), "nobody_rests_there"),
        (ann(position=5, in_jail=True), "prisoner_elsewhere"),
        (ann(jail_throws=1), "throws_out_of_jail"),
        (ann(release_cards=3), "too_many_release_cards"),
        (deeds({"square": 0}), "not_a_deed"),
        (deeds({"square": 1}, {"square": 1}), "repeated_square"),
        (deeds({"square": 1, "owner": "Cat"}), "unknown_player"),
        (deeds({"square": 1, "owner": None, "mortgaged": True}), "unowned_but_used"),
        (deeds({"square": 5, "buildings": 1}), "not_a_street"),
        (deeds({"square": 1, "buildings": 1}), "built_without_group"),
        (deeds({"square": 1, "buildings": 2}, {"square": 3}), "built_unevenly"),
        (
            deeds({"square": 1, "buildings": 1}, {"square": 3, "mortgaged": True}),
            "built_beside_mortgage",
        ),
        (
            deeds(*({"square": n, "buildings": 4} for n in (6, 8, 9, 11, 13, 14, 16, 18, 19))),
            "over_supply",
        ),
    ],
)
def test_an_impossible_game_is_refused_and_not_stored(client, fields, code):
    newest = client.get(f"{API}/games?limit=1", HOST_KEY).json
    problem(client.post(f"{API}/games", {"players": ["Ann", "Bob"]} | fields, HOST_KEY), 422, code)
    assert client.get(f"{API}/games?limit=1", HOST_KEY).json == newest
