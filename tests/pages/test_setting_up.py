"""The set-up form's name, suggested names and handicaps, with no script."""

import re

import pytest

from tests.support.client import RemoteGame
from tests.support.phone import Phone

NAMES = {"name": ["Ann", "", "Mia", ""]}
MIA = {"handicap.2.starting_cash": "2,000", "handicap.2.salary": "0"}


@pytest.fixture
def phone(client):
    return Phone(client)


def sums(phone, lobby):
    state = RemoteGame(phone.client, lobby.rpartition("/")[2], phone.token).state
    return {each["name"]: (each["cash"], each["salary"]) for each in state["players"]}


def suggested(phone, path="/new"):
    return re.findall(r'name="known" value="([^"]*)"', phone.read(path))


def test_a_handicap_goes_to_the_player_in_its_row_and_is_not_remembered(phone):
    lobby = phone.tap("/new", "Set the table", NAMES | MIA)
    assert sums(phone, lobby) == {"Ann": (1500, 200), "Mia": (2000, 0)}
    assert "starting cash $2,000" in phone.read(lobby)
    assert sums(phone, phone.tap("/new", "Set the table", NAMES))["Mia"] == (1500, 200)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"handicap.1.salary": "300"}, "Player 2 has a handicap but no name"),
        ({"handicap.0.salary": "lots"}, "lots"),
        ({"handicap.0.starting_cash": "0"}, "1"),
        ({"name:text": "x" * 41}, "40"),
    ],
)
def test_a_slip_is_named_and_makes_no_game(phone, typed, cause):
    form = phone.form("/new", "Set the table")
    page = phone.post("/new", form.fields | NAMES | typed).expect(422).text
    assert cause in re.search(r'class="field-error"[^>]*>(.*?)</p>', page, re.S)[1]
    assert "Games on this device" not in phone.read("/")


def test_handicaps_that_were_typed_beside_another_board_are_asked_about(phone):
    question = phone.tap("/new", "Set the table", NAMES | MIA | {"edition:text": "superpoly"})
    assert "Mia" in phone.read(question)
    usual = sums(phone, phone.tap(question, "No, use the board's own sums"))
    assert usual["Mia"] == usual["Ann"]
    assert sums(phone, phone.tap(question, "Yes, use these sums"))["Mia"] == (2000, 0)


def test_a_game_from_paper_has_the_counted_cash_and_the_handicaps_salary(phone):
    position = phone.tap("/new", "Take over a game that began on paper", NAMES | MIA)
    typed = {f"placed[{n}].{what}:number": "7" for n in (0, 1) for what in ("cash", "position")}
    lobby = phone.tap(position, "Take over from here", typed)
    assert sums(phone, lobby) == {"Ann": (7, 200), "Mia": (7, 0)}


def test_a_games_name_is_text_in_every_list_and_can_be_changed_or_cleared(phone):
    group = phone.tap("/groups", "Create", {"name": "Sundays"})
    asked = NAMES | {"name:text": "<i>Rain", "group:text": group.rpartition("/")[2]}
    lobby = phone.tap("/new", "Set the table", asked)
    for path in ("/", "/host", group, f"{group}/tables", lobby):
        assert "&lt;i&gt;Rain" in phone.get(path).text, path
    phone.tap(lobby, "Save", {"name:text": "Snow"})
    assert "Snow" in phone.read("/")
    phone.tap(lobby, "Save", {"name:text": " "})
    assert "Snow" not in phone.read("/")


def test_an_organisers_tables_keep_the_curtain(client, phone):
    group = phone.tap("/groups", "Create", {"name": "Sundays"})
    game = client.new_game(
        group=phone.link_on(group).rpartition("/")[2], options={"hide_cash": True}
    )
    assert "$1,500" not in phone.read(f"{group}/tables")
    game.do("undo")
    assert "$1,500" in phone.read(f"{group}/tables")


def test_names_are_suggested_from_the_device_and_its_groups_and_fill_the_empty_rows(client, phone):
    assert suggested(phone) == []
    group = phone.tap("/groups", "Create", {"name": "Sundays"})
    link = phone.link_on(group).rpartition("/")[2]
    client.new_game(players=["Anne", "Zoe", "MIA"], group=link)
    phone.post(f"{group}/merge", {"name": "Anne", "into": "Ann"}).expect(303)
    phone.tap("/new", "Set the table", NAMES)
    assert suggested(phone) == ["Ann", "Mia", "Zoe"]
    assert suggested(phone, f"/new?group={group.rpartition('/')[2]}") == ["Ann", "Zoe", "MIA"]
    form = phone.form("/new", "Set the table")
    lobby = phone.send(form, NAMES | {"known": ["Ann", "Zoe"]})
    assert phone.send(form, {"name": ["Ann", "Zoe", "Mia", ""]}) == lobby
    assert list(sums(phone, lobby)) == ["Ann", "Zoe", "Mia"]
