"""Saved editions through the API, and the editor's form."""

from dataclasses import replace

import pytest

from api.edition_files.draft import Draft
from api.edition_files.writing import WRITERS
from domain.editions.builtin import BUILT_IN, built_in
from tests.api.helpers import problem
from tests.support.boards import board_of
from tests.support.client import API, HOST_KEY

EDITIONS = f"{API}/editions"


def test_changing_or_deleting_an_edition_never_changes_a_game_that_used_it(client):
    saved = client.post(EDITIONS, board_of(24)).expect(201).json
    path, token = f"{EDITIONS}/{saved['id']}", saved["token"]
    game = client.new_game(edition=saved["id"])
    before = game.get("/edition").json
    assert before["edition"] == saved["edition"]

    client.request("PUT", path, board_of(52), token).expect(200)
    assert (
        len(client.new_game(edition=saved["id"]).get("/edition").json["edition"]["squares"]) == 52
    )
    client.request("DELETE", path, None, token).expect(200)
    problem(client.get(path), 404, "no_such_edition")
    problem(client.post(f"{API}/games", {"edition": saved["id"]}, HOST_KEY), 422, "unknown_edition")
    assert game.get("/edition").json == before


def test_only_its_maker_lists_or_changes_an_edition(client):
    sheet = WRITERS["csv"].write(built_in("superpoly"), "ca")
    mine = client.post(f"{EDITIONS}?base=superpoly&name=Casa", sheet).expect(201).json
    theirs = client.post(EDITIONS, board_of(24), "made-up").expect(201).json
    assert theirs["token"] != "made-up"
    names = [each["name"] for each in client.get(EDITIONS, mine["token"]).json["editions"]]
    assert names[3:] == ["Casa"]
    for edition_id in (mine["id"], "classic-us"):
        for method in ("PUT", "DELETE"):
            path = f"{EDITIONS}/{edition_id}"
            problem(client.request(method, path, board_of(24)), 401)
            problem(client.request(method, path, board_of(24), theirs["token"]), 403)


def test_an_unplayable_edition_is_refused_with_every_fault(client):
    data = board_of(24)
    data["squares"][10]["kind"] = "free_parking"
    data["squares"][1]["mortgage"] = 61
    for reply in (
        client.post(EDITIONS, data, HOST_KEY),
        client.post(f"{API}/games", {"edition": data}, HOST_KEY),
    ):
        errors = problem(reply, 422, "bad_edition")["errors"]
        assert [error["field"] for error in errors] == ["squares", "squares.1.mortgage"]


def test_saved_editions_are_kept_on_each_store(open_ledger):
    saved = open_ledger().editions.add(built_in("superpoly"), "token")
    assert open_ledger().editions.made_by("token") == [replace(built_in("superpoly"), id=saved.id)]


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_editor_gives_back_what_it_was_given(name):
    draft = Draft.of_edition(built_in(name))
    assert (draft.read(), draft.faults) == (replace(built_in(name), id="own", derived=False), {})


@pytest.mark.parametrize(
    ("start", "multiplier", "end"),
    [("classic-us", "200", "superpoly"), ("superpoly", "0,005", "classic-us")],
)
def test_the_multiplier_reaches_every_sum(start, multiplier, end):
    draft = Draft.of_edition(built_in(start))
    draft.general["multiplier"] = multiplier
    found, wanted = draft.read(), built_in(end)
    assert (found.salary, found.chance.cards, found.chest.cards) == (
        wanted.salary,
        wanted.chance.cards,
        wanted.chest.cards,
    )
    for ours, theirs in zip(found.squares, wanted.squares, strict=True):
        assert replace(ours, name=theirs.name, group=theirs.group) == theirs


def test_cards_follow_their_squares_and_a_removed_target_is_a_fault():
    draft = Draft.of_edition(built_in("classic-us"))
    for change in ("remove squares 2", "down squares 4", "remove squares 38"):
        draft.change(change)
    edition = draft.read()
    targets = [edition.squares[card.effect.square].name for card in edition.chance.cards[1:4]]
    assert targets == ["Reading Railroad", "St. Charles Place", "Illinois Avenue"]
    assert list(draft.faults) == ["chance.4.square"]
