"""Every form around a game does its work once, and answers a repeat as it did the first time."""

import re
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from werkzeug.datastructures import FileStorage

from api.edition_files.writing import WRITERS
from domain.editions.builtin import BUILT_IN, built_in
from tests.support.client import API, HOST_KEY, RemoteGame
from tests.support.phone import Phone

NAMES = {"name": ["Ann", "Bob"], "colour": ["red", "blue"]}
SHEET = WRITERS["csv"].write(built_in("classic-uk"), "en")


@pytest.fixture
def phone(client):
    return Phone(client)


def twice(phone, form, typed=None):
    first = phone.send(form, typed)
    assert phone.send(form, typed) == first
    return first


def at_once(phone, form, typed=None):
    with ThreadPoolExecutor(4) as pool:
        [place] = set(pool.map(lambda _: phone.send(form, typed), range(4)))
    return place


def games_on(phone):
    return re.findall(r'href="(/g/\w+)"', phone.read("/"))


def editions_of(phone):
    listed = phone.client.get(f"{API}/editions", phone.token).json["editions"]
    return [each["name"] for each in listed[len(BUILT_IN) :]]


def file(content, name="london.csv"):
    return {"file": FileStorage(BytesIO(content), name)}


def test_a_new_game_is_made_once_and_other_names_make_another(phone):
    form = phone.form("/new", "Set the table")
    first = at_once(phone, form, NAMES)
    assert (phone.send(form, NAMES), games_on(phone)) == (first, [first])
    assert "Cat" in phone.read(phone.send(form, NAMES | {"name": ["Ann", "Cat"]}))
    phone.tap("/new", "Set the table", NAMES)
    assert len(games_on(phone)) == 3


def test_another_device_cannot_reach_a_game_by_its_intention(client, phone):
    form = phone.form("/new", "Set the table")
    assert Phone(client).send(form, NAMES) != phone.send(form, NAMES)


def test_a_take_over_is_made_once_even_from_a_page_loaded_again(phone):
    path = phone.tap("/new", "Take over a game that began on paper", NAMES)
    typed = {f"placed[{n}].{what}:number": "7" for n in (0, 1) for what in ("cash", "position")}
    made = {phone.tap(path, "Take over from here", typed) for _ in range(2)}
    assert games_on(phone) == [*made]


def test_a_group_is_founded_once(phone):
    form = phone.form("/groups", "Create")
    first = at_once(phone, form, {"name": "Sundays"})
    second = twice(phone, form, {"name": "Mondays"})
    assert set(re.findall(r'href="(/groups/\w+)"', phone.read("/groups"))) == {first, second}


def test_an_organisers_link_is_made_once_and_shown_to_its_maker_alone(client, phone):
    group = phone.tap("/groups", "Create", {"name": "Sundays"})
    shown = twice(phone, phone.form(group, "Make a link for an organiser"))
    link = phone.link_on(shown)
    assert phone.link_on(shown) == link
    assert link.rpartition("/")[2] not in shown
    other = Phone(client)
    other.get(shown).expect(404)
    other.get(link).expect(303)
    assert "Running tables" in other.read(group)


def test_a_game_is_left_out_after_a_question(phone):
    group = phone.tap("/groups", "Create", {"name": "Sundays"})
    phone.tap("/new", "Set the table", NAMES | {"group:text": group.rpartition("/")[2]})
    question = re.search(r'href="([^"]+)">Leave out', phone.read(group))[1]
    assert "Only its banker can put it back" in phone.read(question)
    assert "Ann and Bob" in phone.read(group)
    assert twice(phone, phone.form(question, "Yes, leave it out")) == group
    assert "Ann and Bob" not in phone.read(group)


def test_an_upload_is_saved_once(phone):
    shown = twice(phone, phone.form("/editions", "Upload"), file(SHEET))
    assert phone.tap("/editions", "Upload", file(SHEET)) == shown
    assert editions_of(phone) == ["London"]


def test_another_file_in_the_same_form_is_another_edition(phone):
    form = phone.form("/editions", "Upload")
    phone.send(form, file(SHEET))
    phone.send(form, file(SHEET, "leeds.csv"))
    assert sorted(editions_of(phone)) == ["Leeds", "London"]


def test_the_editor_saves_one_copy_and_then_changes_it(phone):
    editor = "/editions/classic-us/edit?copy="
    form = phone.form(editor, "Save")
    saved = at_once(phone, form, {"name": "Girona"})
    previewed = phone.post(editor, form.fields | {"name": "Vic", "do": "full"}).expect(200).text
    assert phone.send(phone.form(editor, "Save", previewed)) == saved
    assert editions_of(phone) == ["Vic"]
    assert phone.tap(editor, "Save", {"name": "Reus"}) != saved
    assert twice(phone, phone.form(saved, "Yes, delete it")) == "/editions"
    assert editions_of(phone) == ["Reus"]


def test_an_import_answers_a_repeat_but_not_another_import(client, phone):
    game = client.new_game()
    export = game.get("/export").body
    deleting = phone.form(f"/host/{game.id}/delete", "Yes, delete it")
    assert twice(phone, deleting) == "/host"
    form = phone.form("/import", "Import a game")
    assert phone.send(form, file(export)) == f"/g/{game.id}"
    RemoteGame(client, game.id, phone.token).do("roll", "Ann", dice=[1, 2])
    assert phone.send(form, file(export)) == f"/g/{game.id}"
    again = phone.form("/import", "Import a game")
    assert "already here" in phone.post("/import", again.fields | file(export)).expect(409).text
    # The old question was about the game that was deleted, so it is asked again.
    assert phone.send(deleting) == f"/host/{game.id}/delete"
    assert client.get(game.path, HOST_KEY).json["version"] == 3


def test_joining_by_name_seats_one_player_even_once_locked(client, phone):
    game = client.new_game(start=False)
    form = phone.form(f"/j/{game.join_code}", "Take a seat")
    seated = at_once(phone, form, {"name": "Cat"})
    game.post("/seats/lock", {"locked": True}).expect(200)
    assert phone.send(form, {"name": "Cat"}) == seated
    assert list(game.cash) == ["Ann", "Bob", "Cat"]
    phone.post(form.action, {"name": "Ann"}).expect(409)


@pytest.mark.parametrize(
    ("tail", "button", "offer"),
    [
        ("/seats/move?player=Ann", "Yes, move the seat", "Play as Ann on this device"),
        ("/seats", "Add a screen for the banker", "Be the banker on this device"),
    ],
)
def test_a_link_is_made_once_and_used_once(client, phone, tail, button, offer):
    game = client.new_game()
    banker = Phone(client, game.token)
    form = banker.form(f"/g/{game.id}{tail}", button)
    shown = at_once(banker, form)
    link = banker.link_on(shown)
    assert banker.link_on(shown) == link
    assert link.rpartition("/")[2] not in shown

    using = phone.form(link, offer)
    assert at_once(phone, using) == f"/g/{game.id}"
    phone.get(link).expect(303)
    assert banker.send(form) == shown
    assert ("now has Ann's seat" if "Ann" in tail else "now a banker's too") in banker.read(shown)
    Phone(client, game.join("Bob").token).post(link, {}).expect(404)
    RemoteGame(client, game.id, phone.token).do("roll", "Ann", dice=[1, 2])


def test_a_replaced_link_is_not_made_again_by_its_old_form(client):
    game = client.new_game()
    banker, question = Phone(client, game.token), f"/g/{game.id}/seats/move?player=Ann"
    old = banker.form(question, "Yes, move the seat")
    banker.send(old)
    link = banker.link_on(banker.tap(question, "Yes, move the seat"))
    assert "used or replaced" in banker.read(banker.send(old))
    assert "Play as Ann" in Phone(client).read(link)


def test_the_bank_is_handed_over_after_a_question(client):
    game = client.new_game()
    bob, banker = game.join("Bob"), Phone(client, game.token)
    form = banker.form(f"/g/{game.id}/seats/banker?player=Bob", "Yes, hand it over")
    bob.get("/seats").expect(403)
    twice(banker, form)
    bob.get("/seats").expect(200)
    game.get("/seats").expect(403)
