"""Standings that are worked out here by hand."""

import csv
import io

import pytest
from openpyxl import load_workbook

from projections.competitions.points import by_place, by_rank
from tests.support.tournament import Cup

NINE = ["Dan", "Gus", "Ivy", "Ann", "Eve", "Cat", "Bob", "Hal", "Fay"]
PAPER = [("Eve", 3000, 1), ("Fay", 1200, 2), ("Gus", 800, 3), ("Hal", 0, 4), ("Ivy", 0, 5)]


def column(state, name):
    return {row["name"]: row[name] for row in state["standings"]}


def two_rounds(client):
    cup = Cup(client, players=NINE, seating="standings", final_size=3)
    assert cup.seating(1) == [["Ann", "Bob", "Cat", "Dan"], ["Eve", "Fay", "Gus", "Hal", "Ivy"]]
    cup.do("start_round", round=1)
    # Ann and Bob share 4 and 3 points, and the win.
    cup.finish(1, 1, {"Ann": 2000, "Bob": 2000, "Cat": 1400, "Dan": 900})
    # 4, 3, 2, 1 stretched over five places are 4, 3.25, 2.5, 1.75, 1.
    scores = [{"name": name, "net_worth": worth, "place": place} for name, worth, place in PAPER]
    cup.do("enter_result", round=1, table=2, players=scores)
    cup.do("drop_player", name="Eve")
    cup.do("start_round", round=2)
    assert [sorted(each) for each in cup.seating(2)] == [
        ["Ann", "Bob", "Fay", "Gus"],
        ["Cat", "Dan", "Hal", "Ivy"],
    ]
    cup.finish(2, 1, {"Gus": 2500, "Bob": 1000, "Ann": 1000, "Fay": 700})
    cup.finish(2, 2, {"Cat": 2100, "Hal": 1600, "Ivy": 1300, "Dan": 1000})
    return cup


def test_a_small_tournament_with_a_tie_a_drop_out_and_a_paper_table(client):
    cup = two_rounds(client)
    state = cup.state
    fields = ("rank", "name", "by_round", "points", "wins", "net_worth")
    rows = [tuple(row[name] for name in fields) for row in state["standings"]]
    assert rows[:2] == [(1, "Gus", [2.5, 4], 6.5, 1, 3300), (2, "Cat", [2, 4], 6, 1, 3500)]
    assert sorted(rows[2:4]) == [(3, name, [3.5, 2.5], 6, 0.5, 3000) for name in ("Ann", "Bob")]
    assert rows[4:] == [
        (5, "Hal", [1.75, 3], 4.75, 0, 1600),
        (6, "Fay", [3.25, 1], 4.25, 0, 1900),
        (7, "Eve", [4, None], 4, 1, 3000),
        (8, "Ivy", [1, 2], 3, 0, 1300),
        (9, "Dan", [1, 1], 2, 0, 1900),
    ]
    # Ann met Bob, Cat, Dan, then Bob, Fay, Gus: (6 + 6 + 2 + 6 + 4.25 + 6.5) / 6, to the even.
    assert column(state, "opponents")["Ann"] == 5.12
    assert [name for name, is_out in column(state, "dropped").items() if is_out] == ["Eve"]

    lucky, unlucky = rows[2][1], rows[3][1]
    assert cup.do("start_round", round=3)["final"]["tables"][0]["players"] == ["Gus", "Cat", lucky]
    cup.finish(3, 1, {lucky: 1900, "Cat": 1200, "Gus": 1200})
    state = cup.state
    assert (state["status"], state["champions"]) == ("ended", [lucky])
    ranks = list(column(state, "rank").items())
    assert ranks[:5] == [(lucky, 1), ("Gus", 2), ("Cat", 3), (unlucky, 4), ("Hal", 5)]

    cup.do("change_plan", tie_breaks=["opponents"], points=[10, 6, 3])
    # Of five places the fourth takes 0.15 of the third step and 0.05 of the last: 3 * 0.75.
    assert column(cup.state, "by_round")["Hal"] == [2.25, 6]


def test_points_by_net_worth_are_shares_of_the_table(client):
    cup = Cup(client, players=NINE, scoring="net_worth", rounds=1, final_size=0)
    cup.do("start_round", round=1)
    cup.finish(1, 1, {"Ann": 3000, "Bob": 1500, "Cat": 1000, "Dan": 500})
    state = cup.type_in(1, 2, {"Eve": 500, "Fay": 200, "Gus": 200, "Hal": 100, "Ivy": 0})
    assert column(state, "points") == {
        **{"Ann": 200, "Bob": 100, "Cat": 66.67, "Dan": 33.33},
        **{"Eve": 250, "Fay": 100, "Gus": 100, "Hal": 50, "Ivy": 0},
    }
    assert state["champions"] == ["Eve"]


@pytest.mark.parametrize("scale", [(4, 3, 2, 1), (25, 12, 6, 2), (1, 0, 0, 0), (9, 5, 3, 2, 1, 0)])
@pytest.mark.parametrize("players", range(2, 9))
def test_a_table_of_any_size_hands_out_the_same_for_each_player(scale, players):
    for places in (list(range(1, players + 1)), [1, 1, *range(3, players + 1)]):
        earned = by_place(scale, places)
        assert sum(earned) / players == pytest.approx(100 * sum(scale) / len(scale), abs=0.5)
        assert earned == sorted(earned, reverse=True)


def test_a_shared_rank_shares_its_points():
    assert by_rank((10, 6, 3), [1, 2, 2, 2, 5]) == [1000, 300, 300, 300, 0]


def test_the_exports_hold_the_standings_and_every_seat(client):
    cup = two_rounds(client)
    text = cup.get("/export?separator=semicolon", cup.link).expect(200).body.decode("utf-8-sig")
    first = next(csv.DictReader(io.StringIO(text), delimiter=";"))
    assert [first[x] for x in ("name", "points", "round_1", "round_2")] == [
        "Gus",
        "6,5",
        "2,5",
        "4",
    ]
    book = load_workbook(io.BytesIO(cup.get("/export?format=xlsx").expect(200).body))
    seats = list(book["results"].values)
    assert len(seats) == 1 + 9 + 8
    assert seats[6][:8] == (1, 2, 2, "Fay", "typed", 2, 1200, 3.25)
