"""Explaining, asking what if, and the audit's list."""

import pytest

from tests.api.helpers import problem, unchanged

YELLOWS = [{"square": square, "owner": "Bob"} for square in (26, 27, 29)]


@pytest.fixture
def game(client):
    setup = {"deeds": YELLOWS, "players": [{"name": "Ann", "position": 20}]}
    return client.new_game(setup=setup)


def what_if(game, number, instead):
    with unchanged(game):
        return game.post("/what-if", {"action": number, "instead": instead})


def test_an_action_says_who_entered_it_and_how_its_sum_came_about(game):
    game.join("Ann").do("roll", dice=[2, 4])
    action = game.get("/actions/3").expect(200).json
    assert action["by"] == {"role": "seat", "player": "Ann"}
    assert action["events"][2]["amount"] == 44
    assert action["explanation"][-1] == {
        "text": "Ann paid Bob $44: Atlantic Avenue, whole group",
        "amount": 44,
        "working": [{"text": "Rent with no buildings, whole group: $22 × 2", "amount": 44}],
        "rule": "An unbuilt street pays double if its owner has the whole group.",
    }


@pytest.mark.parametrize("number", [0, -1, 99, 10**30])
def test_an_action_that_does_not_exist_is_nonsense(game, number):
    problem(game.get(f"/actions/{number}"), 422, "unknown_action")


@pytest.mark.parametrize(
    ("creation", "whose"),
    [
        ({"rules": "bulgarian"}, "the Bulgarian rules"),
        ({"options": {"jailed_collects_rent": False}}, "this table's rules"),
    ],
)
def test_a_rent_that_was_not_due_is_explained(client, creation, whose):
    setup = {
        "deeds": [{"square": 3, "owner": "Bob"}],
        "players": [{"name": "Bob", "in_jail": True}],
    }
    game = client.new_game(setup=setup, **creation)
    game.do("roll", "Ann", dice=[1, 2])
    line = game.get("/actions/3").json["explanation"][-1]
    assert line["text"].startswith("No rent: Bob was in jail")
    assert line["rule"] == f"Under {whose}, a prisoner collects no rent."


def test_a_statement_and_a_title_leave_out_what_was_undone(game):
    game.do("roll", "Ann", dice=[3, 4])
    game.do("undo")
    game.do("roll", "Ann", dice=[2, 4])
    game.do("mortgage", "Bob", square=26)
    lines = game.get("/statement?player=bob").json["lines"]
    assert [(line["change"], line["balance"]) for line in lines] == [
        (1500, 1500),
        (44, 1544),
        (130, 1674),
    ]
    assert [line["text"] for line in game.get("/title?square=26").json["lines"]] == [
        "Atlantic Avenue belongs to Bob",
        "Ann paid Bob $44: Atlantic Avenue, whole group",
        "Bob mortgaged Atlantic Avenue (+$130)",
    ]


def test_a_what_if_replays_the_later_actions_and_drafts_the_correction(game):
    game.do("roll", "Ann", dice=[1, 1])
    game.do("card", "Ann", card="speeding")
    game.do("roll", "Ann", dice=[1, 3])
    reply = what_if(game, 4, {"type": "card", "player": "Ann", "card": "chairman"}).json
    assert (reply["cash_difference"], reply["stopped_at"]) == ({"Ann": -35, "Bob": 50}, None)
    game.act(reply["correction"] | {"reason": "It was the other card"}).expect(201)
    assert game.cash == {"Ann": 1500 - 50 - 44, "Bob": 1500 + 50 + 44}


def test_a_draft_posted_as_it_is_books_each_sum_and_leaves_nothing_due(game):
    game.do("roll", "Ann", dice=[2, 4])
    instead = {"type": "roll", "player": "Ann", "dice": [3, 4]}
    game.act(what_if(game, 3, instead).json["correction"] | {"reason": "A 3"}).expect(201)
    earned = {deed["squares"][0]: deed["earned"] for deed in game.get("/stats").json["deeds"]}
    assert (earned[26], earned[27]) == (0, 44)
    again = what_if(game, 3, instead).json
    assert (again["corrected_by"], again["cash_difference"]) == ([4], {"Ann": 0, "Bob": 0})
    problem(game.act(again["correction"] | {"reason": "Again"}), 422, "empty_correction")


def test_a_what_if_stops_at_the_first_action_that_could_no_longer_happen(game):
    game.do("roll", "Ann", dice=[1, 2])
    game.do("buy", "Ann")
    game.do("transfer", **{"from": "Ann", "to": "Bob", "amount": 5})
    game.do("mortgage", "Ann", square=23)
    reply = what_if(game, 4, None).json
    assert (reply["cash_difference"], reply["stopped_at"]) == ({"Ann": 220, "Bob": 0}, 6)
    assert reply["stopped_because"] == "Ann does not own Indiana Avenue."
    assert [(d["square"], d["was"]["owner"], d["would_be"]["owner"]) for d in reply["deeds"]] == [
        (23, "Ann", None)
    ]


def test_a_what_if_names_no_winner_and_refuses_what_could_not_have_been(game):
    game.do("roll", "Ann", dice=[2, 4])
    reply = what_if(game, 3, {"type": "resign", "player": "Bob"})
    assert "win" not in reply.expect(200).text
    problem(what_if(game, 3, {"type": "buy", "player": "Bob"}), 409, "awaiting_roll")
    problem(what_if(game, 1, None), 409)
    problem(what_if(game, 9, None), 422)


def test_a_what_if_may_name_the_dice_that_the_server_did_not_throw(client):
    game = client.new_game(dice="server")
    game.do("roll", "Ann")
    reply = what_if(game, 3, {"type": "roll", "player": "Ann", "dice": [1, 3]}).expect(200).json
    assert game.cash["Ann"] + reply["cash_difference"]["Ann"] == 1300


def test_the_audit_lists_a_changed_throw_with_who_changed_it_and_who_gained(game):
    ann = game.join("Ann")
    for dice in ([2, 4], [4, 2]):
        ann.do("roll", dice=dice)
        ann.do("undo")
    ann.do("roll", dice=[1, 1])
    game.do("card", "Ann", effect={"kind": "collect", "amount": 5})
    game.do("transfer", **{"from": "bank", "to": "Bob", "amount": 5})
    game.do("correct", reason="Why not", turn="Bob")
    changed, *others = game.get("/audit").json["notable"]
    assert (changed["kind"], changed["action"], changed["first_entered"]) == ("luck_changed", 7, 5)
    assert (changed["by"], changed["gains"]) == ({"role": "seat", "player": "Ann"}, {"Ann": 44})
    kinds = ["undo", "undo", "card_by_effect", "free_payment", "ruling"]
    assert [each["kind"] for each in others] == kinds
