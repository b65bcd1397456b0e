"""Rounds, clocks, comings and goings, and results that change."""

from datetime import UTC, datetime

import pytest

from tests.api.helpers import problem
from tests.support.client import API, HOST_KEY
from tests.support.phone import Phone
from tests.support.tournament import EIGHT, Cup, numbered


@pytest.fixture
def cup(client):
    return Cup(client)


def clocks(cup, number=1):
    """The round's own, and then each table's."""
    of = cup.state["rounds"][number - 1]
    return [of["clock"], *(table["play"]["clock"] for table in of["tables"])]


def minutes_left(clock):
    if clock["paused"]:
        return round(clock["seconds_left"] / 60)
    return round(
        (datetime.fromisoformat(clock["ends_at"]) - datetime.now(UTC)).total_seconds() / 60
    )


def test_one_action_makes_every_game_with_its_name_its_starter_and_the_same_clock(cup):
    cup.do("start_round", round=1)
    for table, names in enumerate(cup.seating(1), 1):
        state = cup.game(1, table).state
        assert state["name"] == f"Table {table} · Round 1 · Spring Cup"
        assert [player["name"] for player in state["players"]] == names
        assert state["awaiting"] == {"what": "roll", "player": names[0]}
        assert state["ends_at"].replace("+00:00", "Z") == cup.state["rounds"][0]["clock"]["ends_at"]
    problem(cup.act("start_round", round=1), 409, "round_begun")
    assert "1, 2" in problem(cup.act("start_round", round=2), 409, "results_missing")["detail"]
    problem(cup.act("start_round", round=3), 409, "round_not_next")
    problem(cup.act("start_round", round=4), 422, "unknown_round")


def test_the_clock_is_ordered_for_the_round_or_for_one_table_and_once_for_a_key(cup):
    cup.do("start_round", round=1)
    for _ in range(2):
        cup.do("add_time", key="all", round=1, minutes=5)
        cup.do("add_time", key="one", round=1, table=2, minutes=3)
    problem(cup.act("pause", key="all", round=1), 422, "key_reused")
    cup.do("pause", round=1, table=1)
    cup.do("pause", round=1)
    assert [(x["paused"], minutes_left(x)) for x in clocks(cup)] == [
        (True, 95),
        (True, 95),
        (True, 98),
    ]
    cup.do("resume", round=1)
    assert [(x["paused"], minutes_left(x)) for x in clocks(cup)] == [
        (False, x) for x in (95, 95, 98)
    ]


def test_when_time_is_called_everybody_has_as_many_turns_unless_time_is_added(cup):
    cup.do("start_round", round=1)
    game, names = cup.game(1, 1), cup.seating(1)[0]
    game.do("roll", names[0], dice=[4, 6])
    cup.do("call_time", round=1)
    for name in names[1:]:
        assert game.state["status"] == "playing"
        game.do("roll", name, dice=[4, 6])
    ended, other = cup.do("add_time", round=1, minutes=7)["rounds"][0]["tables"]
    assert (ended["status"], [each["points"] for each in ended["result"]]) == ("ended", [2.5] * 4)
    assert (other["play"]["time_up"], minutes_left(other["play"]["clock"])) == (False, 7)


def test_the_overview_has_each_tables_round_leader_and_challenges(client):
    cup = Cup(client, options={"hide_cash": True})
    cup.do("start_round", round=1)
    game, first = cup.game(1, 1), cup.seating(1)[0][0]
    game.do("transfer", amount=5, **{"from": "bank", "to": first})
    game.do("challenge", first, action=3, note="Why?")
    play = cup.tables(1)[0]["play"]
    assert (play["round"], play["leader"], cup.tables(1)[0]["challenges"]) == (1, first, 1)
    assert cup.get("", cup.link).json["rounds"][0]["tables"][0]["play"]["leader"] is None
    game.do("end")
    assert cup.tables(1)[0]["challenges"] == 1
    assert "ended with a challenge still open" in Phone(client, cup.organiser).read(cup.page)


def test_a_game_that_nobody_entered_gives_no_result_when_its_time_is_up(client):
    cup = Cup(client, mode="bank")
    cup.do("start_round", round=1)
    cup.game(1, 1).do("salary", cup.seating(1)[0][0])
    state = cup.do("call_time", round=1)
    assert [table["status"] for table in state["rounds"][0]["tables"]] == ["ended", "unplayed"]
    assert state["next_round"] is None
    assert cup.type_in(1, 2)["next_round"] == 2
    pages = (Phone(client, cup.organiser).read(f"/g/{cup.game(1, table).id}") for table in (1, 2))
    assert ["no longer counts" in page for page in pages] == [False, True]


def test_a_form_does_not_overwrite_a_result_that_its_sender_has_not_seen(client, cup):
    cup.do("start_round", round=1)
    judge, page = Phone(client, cup.judge()), f"{cup.page}/rounds/1/tables/1"
    form = judge.form(page, "Enter the result")
    typed = {f"players[{seat}].net_worth:number": worth for seat, worth in enumerate((0, 7, 0, 9))}
    typed |= {"players[0].place:number": 4, "players[2].place:number": 3}
    cup.type_in(1, 1)
    assert "typed in meanwhile" in judge.post(form.action, form.fields | typed).expect(409).text
    judge.tap(page, "Enter the result", typed)
    assert [each["name"] for each in cup.tables(1)[0]["result"]] == [
        cup.seating(1)[0][x] for x in (3, 1, 2, 0)
    ]


def test_latecomers_and_drop_outs_redraw_only_what_has_not_begun(client):
    cup = Cup(client, players=numbered(20), rounds=3)
    first = cup.do("start_round", round=1)["rounds"][0]
    cup.do("add_player", name="Zoe")
    cup.do("rename_player", name="zoe", to="Zoë")
    state = cup.do("drop_player", name="Player 1")
    assert state["rounds"][0] == first
    for each in state["rounds"][1:]:
        seated = [name for table in each["tables"] for name in table["players"]]
        assert sorted(seated) == sorted([*numbered(20)[1:], "Zoë"])
    problem(cup.act("add_player", name="PLAYER 2"), 409, "entrant_exists")
    problem(cup.act("rename_player", name="Player 2", to="Two"), 409, "name_on_record")
    assert "Player 1" in cup.do("add_player", name="player 1")["players"]
    assert cup.get("/audit").json == {"ok": True, "findings": [], "draw_follows_the_seed": True}


def test_a_latecomer_whom_a_judge_sits_at_a_running_table_scores_there(cup):
    cup.do("start_round", round=1)
    cup.do("add_player", name="Zoe")
    for name in ("Zoe", "A stranger"):
        cup.game(1, 1).do("add_player", name=name)
    cup.finish(1, 1, dict.fromkeys(EIGHT, 1500) | {"Zoe": 1600, "A stranger": 1700})
    result = cup.tables(1)[0]["result"]
    assert (len(result), result[0]["name"], result[0]["place"]) == (5, "Zoe", 1)


def test_a_start_is_called_off_only_until_somebody_plays(client, cup):
    drawn, ann = cup.seating(1), cup.phone("Ann")
    cup.do("start_round", key="tap", round=1)
    gone = cup.game(1, 1)
    cup.do("pause", round=1)
    cup.do("call_off_round", round=1)
    assert cup.do("start_round", key="tap", round=1)["status"] == "waiting"
    assert cup.seating(1) == drawn
    client.get(gone.path, HOST_KEY).expect(404)
    assert Phone(client, ann).get(f"/g/{gone.id}").expect(303).headers["Location"] == cup.page
    cup.do("start_round", round=1)
    cup.game(1, 2).do("roll", drawn[1][0], dice=[4, 6])
    assert "Table 2" in problem(cup.act("call_off_round", round=1), 409)["detail"]
    assert cup.game(1, 1).state["status"] == "playing"


def test_the_plan_changes_only_for_what_has_not_begun(cup):
    cup.play(1)
    for change in ({"table_size": 2}, {"rounds": 2}):
        cup.act("change_plan", **change).expect(409)
    state = cup.do("change_plan", rounds=1, final_size=2, final_minutes=30)
    assert (len(state["rounds"]), state["next_round"]) == (1, 2)
    final = cup.do("start_round", round=2)["final"]
    assert (len(final["tables"][0]["players"]), minutes_left(final["clock"])) == (2, 30)
    problem(cup.act("change_plan", rounds=3), 409, "plan_is_played")
    problem(cup.act("add_player", name="Zoe"), 409, "entries_closed")


def test_results_follow_an_undone_ending_and_a_ruling_and_say_that_the_cut_has_changed(client):
    cup = Cup(client, rounds=1, final_size=2)
    cup.play(1)
    (winner, *_, last), (other, *_) = map(sorted, cup.seating(1))
    assert sorted(cup.do("seat_round", round=2)["final"]["tables"][0]["players"]) == sorted(
        [winner, other]
    )
    organiser, game = Phone(client, cup.organiser), cup.game(1, 1, cup.judge())

    game.do("undo")
    assert "Table 1 · Round 1 has no result any more" in organiser.read(cup.page)
    problem(cup.act("start_round", round=2), 409, "results_missing")
    game.do("correct", reason="Rent", payments=[{"payer": winner, "payee": last, "amount": 500}])
    game.do("end")
    outdated = cup.state["outdated_seating"]
    assert (outdated["would_be_in"], outdated["would_be_out"]) == ([last], [winner])
    for page in ("", "/standings", "/projector"):
        assert f"{last} would be in the final in place of {winner}" in organiser.read(
            cup.page + page
        )

    organiser.tap(cup.page, "Make the cut again")
    assert (cup.state["outdated_seating"], set(cup.seating(2)[0])) == (None, {last, other})
    cup.do("start_round", round=2)
    cup.type_in(1, 1)
    assert cup.state["outdated_seating"]["has_begun"]
    assert cup.do("withdraw_result", round=1, table=1)["outdated_seating"] is None


def test_when_a_finalist_drops_out_the_next_moves_up(client):
    cup = Cup(client, rounds=1, final_size=3)
    cup.play(1)
    order = [row["name"] for row in cup.do("seat_round", round=2)["standings"]]
    assert f"{order[2]} and {order[3]} are level" in Phone(client, cup.organiser).read(cup.page)
    state = cup.do("drop_player", name=order[0])
    assert (state["final"]["tables"][0]["players"], state["outdated_seating"]) == (order[1:4], None)


@pytest.mark.parametrize(
    ("worths", "places", "code"),
    [
        ((9, 8, 7), (), "incomplete_result"),
        ((9, 8, 0, 0), (), "places_needed"),
        ((0, 0, 0, 0), (1, 2, 3, 4), "nobody_worth_anything"),
        ((9, 8, 7, 6), (2, 1), "place_does_not_fit"),
        ((9, 8, 0, 0), (1, 2, 3, 5), "place_does_not_fit"),
    ],
)
def test_a_result_that_cannot_be_is_refused(cup, worths, places, code):
    cup.do("start_round", round=1)
    players = [{"name": x, "net_worth": y} for x, y in zip(cup.seating(1)[0], worths, strict=False)]
    for player, place in zip(players, places, strict=False):
        player["place"] = place
    problem(cup.act("enter_result", round=1, table=1, players=players), 422, code)


def test_a_table_whose_game_was_deleted_is_found_by_the_audit_and_mended_by_typing(client, cup):
    cup.do("start_round", round=1)
    game_id = cup.game(1, 2).id
    client.request("DELETE", f"{API}/games/{game_id}?confirm={game_id}", None, HOST_KEY).expect(200)
    assert cup.do("pause", round=1)["rounds"][0]["tables"][1]["status"] == "lost"
    assert "Type its result in." in Phone(client, cup.organiser).read(cup.page)
    assert "Table 2 of round 1 has neither" in cup.get("/audit").json["findings"][0]
    cup.type_in(1, 2)
    assert cup.get("/audit").json["ok"]
