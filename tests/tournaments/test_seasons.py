import csv
import io
from datetime import date

import pytest
from openpyxl import load_workbook

from domain.tournaments.seasons import Season
from projections.competitions.season import season_table
from projections.summary import Result, Summary
from tests.api.helpers import problem
from tests.support.club import Club
from tests.support.phone import Phone
from tests.support.tournament import SEASON, Cup, new_season


@pytest.fixture
def club(client):
    return Club(client)


def season_of(club, **fields):
    return f"{club.path}/seasons/{new_season(club.client, club.id, club.organiser, **fields)}"


def table_of(club, path):
    rows = club.client.get(path, club.link).expect(200).json["standings"]
    return [tuple(row.values()) for row in rows]


def test_games_earn_points_by_place_and_a_tournament_once_by_rank(client, club):
    path = season_of(club, points=[6, 3, 0], tournament_points=[10, 4])
    club.plays("Ann", "Bob", "Cat")
    # Of two, the first has the top step and half of the next: (6 + 6 + 3) / 3.
    club.plays("BOB", "Ann")
    cup = Cup(client, players=["Cat", "Dan", "Eve", "Fay"], rounds=2, final_size=0)
    chosen = {"group": club.id, "season": path[-16:], "organiser_token": club.link}
    client.post(f"{cup.path}/season", chosen, cup.organiser).expect(403)
    cup.play(1)
    client.post(f"{cup.path}/season", chosen | {"organiser_token": club.organiser}, cup.organiser)
    assert client.get(path, club.link).json["awaited"] == ["Spring Cup"]
    assert table_of(club, path) == [
        (1, "Bob", 8, 1, 2, 0),
        (2, "Ann", 7, 1, 2, 0),
        (3, "Cat", 0, 0, 1, 0),
    ]

    cup.play(2)
    assert table_of(club, path)[:4] == [
        (1, "Cat", 10, 1, 1, 1),
        (2, "Bob", 8, 1, 2, 0),
        (3, "Ann", 7, 1, 2, 0),
        (4, "Dan", 4, 0, 0, 1),
    ]
    assert club.rows["Dan"]["games"] == 2
    cup.type_in(2, 1)
    assert club.rows["Dan"]["games"] == 1
    client.request("DELETE", f"{cup.path}/season", None, cup.organiser).expect(200)
    assert (len(table_of(club, path)), "Dan" in club.rows) == (3, False)


def test_a_game_counts_by_the_day_on_which_it_ended_where_the_club_is():
    def game(at):
        return Summary(at, result=Result({"Ann": 1, "Bob": 2}, {}, None, 1, "$", {}, 1, at, []))

    january = Season("", "", date(2027, 1, 1), date(2027, 1, 31), "Europe/Sofia")
    times = ("2026-12-31T21:59Z", "2026-12-31T22:00Z", "2027-01-31T21:59Z", "2027-01-31T22:00Z")
    table = season_table(january, [game(at) for at in times], {}, [], set())
    assert [each.id for each in table.results if each.player == "Ann"] == list(times[1:3])


def test_the_exports_keep_a_name_as_text(client, club):
    path = season_of(club)
    club.plays("=1+1", "Núria")
    rows = list(
        csv.reader(io.StringIO(client.get(f"{path}/export", club.link).body.decode("utf-8-sig")))
    )
    assert [row[:3] for row in rows[1:]] == [["1", "'=1+1", "3.5"], ["2", "Núria", "1.5"]]
    book = load_workbook(io.BytesIO(client.get(f"{path}/export?format=xlsx", club.link).body))
    assert (book["standings"]["B2"].value, book["standings"]["B2"].data_type) == ("=1+1", "s")
    assert book["results"]["A2"].is_date


@pytest.mark.parametrize(
    "fields",
    [
        {"ends": "1999-12-31"},
        {"starts": "soon"},
        {"time_zone": "../x"},
        {"points": [1, 2]},
        {"name": ""},
    ],
)
def test_a_season_that_cannot_be_is_refused(client, club, fields):
    problem(client.post(f"{club.path}/seasons", SEASON | fields, club.organiser), 422)


def test_only_the_organiser_keeps_seasons_and_only_the_group_sees_them(client, club):
    path = season_of(club)
    club.plays("Ann", "Bob")
    client.post(f"{club.path}/seasons", SEASON, club.link).expect(403)
    client.request("DELETE", path, None, club.link).expect(403)
    client.get(path, Club(client).organiser).expect(404)
    client.request("PUT", path, SEASON | {"ends": "2000-12-31"}, club.organiser).expect(200)
    assert table_of(club, path) == []
    client.request("DELETE", path, None, club.organiser).expect(200)
    problem(client.get(path, club.link), 404, "no_such_season")


def test_the_organiser_chooses_how_a_merged_name_is_spelt(client, club):
    def spell(name, spelling):
        body = {"name": name, "spelling": spelling}
        return client.post(f"{club.path}/spelling", body, club.organiser)

    path = season_of(club)
    club.plays("nuria", "bob")
    club.plays("Nuri", "Bob")
    club.merge("Nuri", "nuria").expect(200)
    for spelling in ("Nuri", "Núria P.", "NÚRIA P."):
        spell("nuria", spelling).expect(200)
        assert {name: row["games"] for name, row in club.rows.items()} == {spelling: 2, "bob": 2}
    spell("bob", "Bob").expect(200)
    assert [row[1] for row in table_of(club, path)] == ["NÚRIA P.", "Bob"]
    problem(spell("Bob", "nuri"), 409, "spelling_taken")
    assert "Part “bob”" not in Phone(client, club.organiser).read(f"/groups/{club.id}")
    club.merge("Nuri", None).expect(200)
    assert set(club.rows) == {"NÚRIA P.", "Nuri", "Bob"}


def test_a_player_who_only_played_on_paper_can_be_respelt(client, club):
    path, cup = season_of(club), Cup(client, players=["ann", "bob"], rounds=1, final_size=0)
    chosen = {"group": club.id, "season": path[-16:], "organiser_token": club.organiser}
    client.post(f"{cup.path}/season", chosen, cup.organiser).expect(200)
    cup.do("start_round", round=1)
    cup.type_in(1, 1)
    Phone(client, club.organiser).tap(f"/groups/{club.id}", "Spell it so", {"spelling": "Anna"})
    assert [row[1] for row in table_of(club, path)] == ["Anna", "bob"]
