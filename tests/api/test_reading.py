"""Acting, and reading the state, the events, the history and the audit."""

from contextlib import closing

import pytest

from ledger.storage.address import open_store
from tests.api.helpers import BROWNS, problem, unchanged
from tests.support.client import API, HOST_KEY
from tests.support.tampering import replace_line

# Actions 3 to 8. Bob pays rent, and the gift to him is taken back.
OPENING = [
    {"type": "roll", "player": "Ann", "dice": [1, 2]},
    {"type": "buy", "player": "Ann"},
    {"type": "roll", "player": "Bob", "dice": [2, 1]},
    {"type": "transfer", "from": "bank", "to": "Bob", "amount": 777, "note": "за рожден ден"},
    {"type": "undo"},
    {"type": "roll", "player": "Ann", "dice": [3, 4]},
]


def play(client):
    game = client.new_game()
    return game, [game.act(action).expect(201).json for action in OPENING]


@pytest.fixture(scope="module")
def played(server):
    return play(server.client)[0]


def numbers(page):
    return [entry["action"] for entry in page["actions"]]


def test_an_action_answers_with_its_version_events_and_state(game):
    reply = game.act(OPENING[0]).expect(201)
    assert set(reply.json) == {"version", "events", "state"}
    assert reply.json["version"] == 3
    assert reply.json["state"] == game.state
    assert reply.json["state"]["awaiting"] == {"what": "buy", "player": "Ann", "square": 3}
    assert reply.json["events"] == [event for event in game.events() if event["action"] == 3]
    assert reply.headers["ETag"] == game.get().headers["ETag"] == '"3"'


def test_an_undo_puts_the_money_back_and_the_version_up(played):
    assert played.cash == {"Ann": 1444, "Bob": 1496}
    assert played.state["version"] == 8


def test_a_player_is_found_whatever_the_case(game):
    assert game.do("roll", "aNN", dice=[1, 2])["state"]["awaiting"]["player"] == "Ann"


def test_a_refusal_says_what_to_do(client):
    game = client.new_game(setup=BROWNS)
    with unchanged(game):
        refusal = problem(game.act({"type": "build", "player": "Ann", "squares": [1, 1]}), 409)
    assert refusal["detail"] == (
        "Baltic Avenue needs a house before Mediterranean Avenue gets a second."
    )


def test_an_ended_game_names_its_winner_and_takes_no_more_throws(game):
    state = game.do("resign", "Bob")["state"]
    assert (state["status"], state["winners"], state["awaiting"]) == ("ended", ["Ann"], None)
    problem(game.act(OPENING[0]), 409, "game_over")


def test_a_past_state_is_what_the_table_saw_even_if_it_was_undone(each_client):
    game, answers = play(each_client)
    for answer in answers:
        assert game.get(f"?at={answer['version']}").expect(200).json == answer["state"]
    assert game.get("?at=1").json["status"] == "lobby"
    problem(game.get("?at=9"), 422, "unknown_action")


def test_pages_of_events_join_up_whatever_their_size(each_client):
    game, _ = play(each_client)
    whole = game.events()
    assert [event["position"] for event in whole] == list(range(1, len(whole) + 1))
    for limit in (1, 7, len(whole) - 1, len(whole), 10**6):
        found, after = [], 0
        while after is not None:
            page = game.get(f"/events?after={after}&limit={limit}").expect(200).json
            assert 0 < len(page["events"]) <= limit
            found, after = found + page["events"], page["next"]
        assert found == whole
    for after in (len(whole), 10**9):
        assert game.get(f"/events?after={after}").json == {"events": [], "next": None}


def test_history_tells_each_action_in_sentences(played):
    page = played.get("/history").expect(200).json
    assert (numbers(page), page["next"]) == (list(range(1, 9)), None)
    assert "Ann bought Baltic Avenue" in page["actions"][3]["sentences"]
    assert "за рожден ден" in page["actions"][5]["sentences"][0]
    undone = {each["action"]: each["undone_by"] for each in page["actions"] if each["undone_by"]}
    assert undone == {6: 7}


def test_history_says_who_entered_an_action(game):
    game.join("Ann").do("roll", dice=[1, 2])
    entered = [entry["by"] for entry in game.get("/history?after=1").json["actions"]]
    assert entered == [{"role": "banker"}, {"role": "seat", "player": "Ann"}]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("player=Bob", [1, 5, 6]),
        ("player=bob", [1, 5, 6]),
        ("player=bank", [1, 4, 6]),
        ("player=pot", []),
        ("square=3", [3, 4, 5]),
        ("square=0", []),
        ("kind=roll", [3, 5, 8]),
        ("kind=rent", [5]),
        ("kind=undo", [7]),
        ("min_amount=777", [1, 6]),
        ("max_amount=60", [4, 5]),
        ("min_amount=5&max_amount=776", [4]),
        ("player=Bob&square=3&kind=roll", [5]),
    ],
)
def test_history_is_filtered(played, query, found):
    assert numbers(played.get(f"/history?{query}").expect(200).json) == found


@pytest.mark.parametrize(("order", "pages"), [("oldest", [[3, 5], [8]]), ("newest", [[8, 5], [3]])])
def test_filtered_history_is_paged_in_either_order(played, order, pages):
    query = f"/history?kind=roll&limit=2&order={order}"
    first = played.get(query).json
    second = played.get(f"{query}&after={first['next']}").json
    assert ([numbers(first), numbers(second)], second["next"]) == (pages, None)


def test_a_sound_game_passes_its_audit(played):
    audit = played.get("/audit").expect(200).json
    assert (audit["ok"], audit["findings"]) == (True, [])
    assert audit["verdicts"] == {"chain": True, "books": True, "rules": True}
    assert audit["head"] == played.events()[-1]["hash"]


def test_the_audit_names_an_event_that_was_changed_in_the_store(each_server):
    game, _ = play(each_server.client)
    [position] = [each["position"] for each in game.events() if each.get("amount") == 60]
    with closing(open_store(str(each_server.db))) as store:
        replace_line(store, game.id, position, b'"amount":60', b'"amount":6')
    audit = game.get("/audit").expect(200).json
    assert (audit["ok"], audit["verdicts"]["chain"]) == (False, False)
    assert audit["findings"][0]["position"] == position


def test_health_needs_no_token(each_client):
    assert each_client.get("/healthz").expect(200).json == {"status": "ok"}


def test_replies_are_neither_cached_nor_sniffed(client, game):
    for reply in (game.get(), client.get(game.path), client.get(f"{API}/games", HOST_KEY)):
        assert reply.headers["Cache-Control"] == "no-store"
        assert reply.headers["X-Content-Type-Options"] == "nosniff"


def test_history_finds_the_bank_whatever_the_case(client):
    client.new_game().get("/history?player=Bank").expect(200)


def test_balances_and_ownership_follow_the_game_its_undos_and_its_past(game):
    def holdings(query=""):
        state = game.get(query).json
        balances, ownership = (
            game.get(f"/{each}{query}").json for each in ("balances", "ownership")
        )
        assert ownership == {"version": state["version"], "deeds": state["deeds"]}
        assert balances["version"] == state["version"]
        owners = [deed["owner"] for deed in ownership["deeds"] if deed["owner"]]
        return {each["name"]: each["cash"] for each in balances["accounts"]}, owners

    before = {"Ann": 1500, "Bob": 1500, "bank": -3000, "pot": 0}, []
    bought = {"Ann": 1440, "Bob": 1500, "bank": -2940, "pot": 0}, ["Ann"]
    game.do("roll", "Ann", dice=[1, 2])
    assert holdings() == before
    game.do("buy", "Ann")
    assert holdings() == bought
    game.do("undo")
    assert (holdings(), holdings("?at=4"), holdings("?at=3")) == (before, bought, before)
    for route in ("/balances", "/ownership"):
        problem(game.get(f"{route}?at=6"), 422, "unknown_action")
