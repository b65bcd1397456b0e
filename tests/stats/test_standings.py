"""Groups, and the tables that are derived for them."""

import pytest

from api.services.summaries import Summaries
from domain.bank.ending import End
from domain.commands import BANKER
from domain.rulings.going_back import Undo
from ledger.randomness import ServerRandomness
from tests.api.helpers import problem
from tests.support.client import API, HOST_KEY
from tests.support.club import Club
from tests.support.server import boardbank
from tests.support.simple_bots import BotGame


@pytest.fixture
def club(client):
    return Club(client)


def test_standings_count_games_wins_places_and_head_to_head(club):
    club.plays("Ann", "Bob", "Cy")
    club.plays("ANN", "Cy", "bob")
    club.plays("Bob", "Ann")
    club.client.new_game(players=["Dee", "Ann"], group=club.link)
    rows = club.rows
    assert [(n, r["games"], r["wins"]) for n, r in sorted(rows.items())] == [
        ("Ann", 3, 2),
        ("Bob", 3, 1),
        ("Cy", 2, 0),
    ]
    assert rows["Ann"]["average_place"] == pytest.approx(4 / 3)
    assert rows["Ann"]["ahead_of"] == {"Bob": 2, "Cy": 2}
    first, second, third = (rating for _, rating in rows["Ann"]["ratings"])
    assert 1000 < first < second > third
    assert rows["Ann"]["rating"] > rows["Cy"]["rating"]
    records = club.client.get(club.path, club.link).json["records"]
    assert ("winning_streak", "Ann", 2) in [(r["kind"], r["player"], r["value"]) for r in records]


def test_standings_follow_an_undone_ending(club):
    game = club.plays("Ann", "Bob")
    assert club.rows["Ann"]["wins"] == 1
    game.do("undo")
    assert club.rows == {}
    game.do("resign", "Ann")
    assert (club.rows["Ann"]["wins"], club.rows["Bob"]["wins"]) == (0, 1)


def test_only_the_organiser_merges_spellings_and_can_part_them_again(club):
    for name in ("Nuria", "Núria", "Nuri"):
        club.plays(name, "Bob")
    problem(club.merge("Nuria", "Núria", club.link), 403)
    club.merge("Nuri", "Nuria").expect(200)
    club.merge("Nuria", "Núria").expect(200)
    assert {name: row["games"] for name, row in club.rows.items()} == {"Núria": 3, "Bob": 3}
    problem(club.merge("Núria", "Nuri"), 422, "same_player")
    club.merge("Nuri", None).expect(200)
    assert club.rows["Núria"]["games"] == 2


def test_a_groups_link_shows_nothing_of_other_groups_or_of_its_games_records(client, club):
    other, game = Club(client), club.plays("Ann", "Bob")
    for tail in ("", "/games"):
        problem(client.get(club.path + tail), 401)
        for token in (other.link, other.organiser, game.token):
            problem(client.get(club.path + tail, token), 404)
    assert other.rows == {}
    problem(client.get(game.path, club.link), 401)
    problem(client.post(f"{API}/games", {"group": "guess"}, HOST_KEY), 404)


def group_of_games(ledger):
    group = ledger.groups.create("Club", "token")
    ids = []
    for seed in range(3):
        table = BotGame(seed)
        table.play(40)
        ids.append(table.store_in(ledger, group=group).id)
    return group, ids


def test_results_are_kept_at_the_ending_and_catch_up_after_a_crash(open_ledger):
    serving, crashing, reading = open_ledger(), open_ledger(), open_ledger()
    Summaries(serving)
    group, ids = group_of_games(serving)
    for game_id in ids:
        serving.open(game_id).act(End(), BANKER, ServerRandomness())
    # This process keeps no summaries, like one that died straight after its append.
    crashing.open(ids[0]).act(Undo(), BANKER, ServerRandomness())

    opened, really_open = [], reading.open
    reading.open = lambda game_id: opened.append(game_id) or really_open(game_id)
    statuses = {game.id: game.status for game in Summaries(reading).of_group(group.id)}
    assert [statuses[game_id] for game_id in ids] == ["playing", "ended", "ended"]
    assert opened == ids[:1]


def test_a_rebuild_changes_nothing_that_was_right_and_mends_what_was_not(db, ledger):
    summaries = Summaries(ledger)
    _, ids = group_of_games(ledger)
    ledger.open(ids[0]).act(End(), BANKER, ServerRandomness())
    before = summaries.of_games(ids)
    ledger.store.write(
        ("UPDATE boardbank_summaries SET summary = replace(summary, 'Ann', 'X')", ())
    )
    assert summaries.of_games(ids) != before
    assert "Games rebuilt: 3." in boardbank("rebuild", "--db", db).stdout
    assert summaries.of_games(ids) == before


def test_a_shared_place_is_rated_above_those_behind_it(club):
    cash = {"Ann": 900, "Bob": 900, "Cy": 800, "Dee": 700}
    setup = {"players": [{"name": name, "cash": sum_} for name, sum_ in cash.items()]}
    club.client.new_game(players=list(cash), setup=setup, group=club.link).do("end")
    ann, bob, cy, dee = (club.rows[name]["rating"] for name in cash)
    assert ann == bob > cy > dee


def test_ending_an_old_game_again_moves_it_only_if_its_result_differs(club):
    old = club.plays("Ann", "Bob")
    club.plays("Bob", "Ann")
    before = club.client.get(club.path, club.link).json
    old.do("undo")
    old.do("resign", "Bob")
    assert club.client.get(club.path, club.link).json == before
    assert club.client.get(f"{club.path}/games", club.link).json["games"][-1]["id"] == old.id
    old.do("undo")
    old.do("resign", "Ann")
    records = club.client.get(club.path, club.link).json["records"]
    assert max(record["at"] for record in records) > max(each["at"] for each in before["records"])
