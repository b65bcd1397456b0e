"""Saved editions through the API."""

from dataclasses import replace
from urllib.parse import urlencode

from api.edition_files.writing import WRITERS
from domain.editions.builtin import BUILT_IN, built_in
from tests.api.helpers import problem
from tests.support.boards import board_of
from tests.support.client import API, HOST_KEY
from tests.support.sheets import SHEETS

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
    assert names[len(BUILT_IN) :] == ["Casa"]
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


def test_a_sheets_columns_kinds_and_scale_are_said_in_the_query(client):
    def sent(name, query=""):
        return client.post(f"{EDITIONS}?{query}", (SHEETS / name).read_bytes(), HOST_KEY)

    wanted = sent("reference.csv").expect(201).json["edition"]["squares"]
    errors = problem(sent("unknown-header.csv"), 422, "bad_edition")["errors"]
    assert "“Hauspreis”" in errors[0]["message"]
    said = urlencode([("column", each["guess"]) for each in errors if "guess" in each])
    for query in (said, "accept_guesses=true"):
        assert sent("unknown-header.csv", query).expect(201).json["edition"]["squares"] == wanted
    problem(sent("reference.csv", "column=price"), 422, "bad_edition")
    problem(sent("reference.csv", "scale=lots"), 422, "bad_edition")
    assert (
        sent("reference.csv", "kind=chest%3Dchance").json["edition"]["squares"][2]["kind"]
        == "chance"
    )

    offer = sent("millions.csv").json["warnings"][0]
    assert (offer["field"], offer["guess"]) == ("scale", "10000")
    assert sent("millions.csv", "scale=10000").json["edition"]["salary"] == 2_000_000


def test_without_a_base_only_superpolys_prices_change_it(client):
    def read_back(name, query=""):
        sheet = WRITERS["csv"].write(built_in(name), "en")
        edition = client.post(f"{EDITIONS}?{query}", sheet, HOST_KEY).expect(201).json["edition"]
        return edition["rules"], edition["currency"], edition["salary"], edition.get("derived")

    assert read_back("superpoly") == ("superpoly", "€", 40_000, True)
    assert read_back("superpoly", "base=classic-us") == ("official", "$", 200, None)
    assert read_back("classic-uk") == ("official", "$", 200, None)
