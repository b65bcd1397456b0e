import pytest

from api.services.tournaments.pasting import pasted_lines
from domain.tournaments.entrants import entrants_from
from tests.api.helpers import problem
from tests.support.client import API, HOST_KEY
from tests.support.phone import Phone
from tests.support.tournament import EIGHT, Cup, numbered


def test_the_rounds_are_drawn_in_advance_and_the_seed_is_on_the_record(client):
    cup, twin = (Cup(client, players=numbered(24), rounds=3, table_size=4, seed=42) for _ in "ab")
    state = cup.get("", cup.link).expect(200).json
    assert [len(each["tables"]) for each in state["rounds"]] == [6, 6, 6]
    assert (state["rounds"], state["seed"]) == (twin.state["rounds"], 42)
    assert sorted(row["name"] for row in state["standings"]) == sorted(numbered(24))
    [opening] = cup.get("/record").json["actions"]
    assert opening["sentences"] == ["The draw was made, with the seed 42"]


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"players": ["Ann", "Bob", " ANN"]}, "Line 3: ANN is already on line 1."),
        ({"players": ["Ann", " ", "Bob"]}, "Line 2: A name cannot be blank."),
        ({"players": ["Ann", "x" * 41]}, "Line 2: A name can have at most 40"),
        ({"players": ["Ann", "Bank"]}, "Line 2: “Bank” is reserved"),
        ({"players": numbered(513)}, "at most 512 players"),
        ({"players": ["Ann"]}, "at least 2 players"),
        ({"rounds": 21}, "20"),
        ({"table_size": 9}, "8"),
        ({"final_size": 1}, "A final needs at least two"),
        ({"points": [1, 2]}, "cannot earn more"),
        ({"points": [5, 4, 3, 2, 1]}, "at most 4 places"),
        ({"scoring": "own"}, "List the points"),
        ({"scoring": "place", "points": [3, 1]}, "counts only when"),
        ({"name": " "}, "cannot be blank"),
        ({"options": {"free_parking_seed": 5}}, "pot"),
        ({"tables": 2}, "tables"),
    ],
)
def test_what_cannot_be_run_is_refused_with_its_cause(client, asked, said):
    reply = client.post(f"{API}/tournaments", {"players": EIGHT} | asked, HOST_KEY)
    assert said in problem(reply, 422)["detail"]


@pytest.mark.sweep
def test_a_tournament_at_both_limits_starts(client):
    names = [f"{'Ж' * 36} {number}" for number in range(512)]
    cup = Cup(client, players=names, rounds=20)
    assert (
        len({each["game"] for each in cup.do("start_round", round=1)["rounds"][0]["tables"]}) == 128
    )
    problem(cup.act("add_player", name="One more"), 422, "too_many_entrants")
    typed = {"name:text": "Large", "players": "\n".join(names)}
    assert Phone(client).tap("/tournaments/new", "Make the draw", typed).startswith("/tournaments/")


@pytest.mark.parametrize(
    "pasted",
    [
        "Ann Lee\nBob\nCat",
        "\ufeff\r\n Ann  Lee \r\nBob\t\r\nCat\r\n\r\n",
        "Ann\tLee\rBob\rCat",
        "Ann\N{NO-BREAK SPACE}Lee\n\nBob\n\nCat",
        "1. Ann Lee\n2) Bob\n3\tCat",
        "- Ann Lee\n- Bob\n• Cat",
        "Ann Lee, Bob; Cat,",
        "1. Ann Lee\nBob\n• Cat",
        "Name\tE-mail\nAnn Lee\tann@example.org\nBob\t\nCat\tcat@example.org",
        "Players:\n\nAnn Lee\nBob\nCat",
    ],
)
def test_a_list_is_read_as_people_paste_it(pasted):
    assert entrants_from(pasted_lines(pasted)) == ["Ann Lee", "Bob", "Cat"]


@pytest.mark.parametrize(
    ("pasted", "said"),
    [
        ("\nAnn\nBob\n\nCat", "Line 4: A name cannot be blank"),
        ("\nAnn\n<b>\nann", "Line 4: ann is"),
    ],
)
def test_a_refused_list_comes_back_as_it_was_with_its_line(client, pasted, said):
    phone = Phone(client)
    form = phone.form("/tournaments/new", "Make the draw")
    page = phone.post(form.action, form.fields | {"name:text": "Cup", "players": pasted}).expect(
        422
    )
    assert said in page.text
    assert f">\n{pasted.replace('<b>', '&lt;b&gt;')}</textarea>" in page.text


def test_the_form_takes_points_as_they_are_typed(client):
    phone = Phone(client)
    typed = {
        "name:text": "Cup",
        "players": "Ann\nBob",
        "scoring:text": "own",
        "points:list": "7-4, 1",
    }
    path = phone.tap("/tournaments/new", "Make the draw", typed)
    assert client.get(API + path, phone.token).json["plan"]["points"] == [7, 4, 1]
