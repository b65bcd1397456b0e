"""Who may export, and what they get from a real server."""

import os
import re
import subprocess
import sys

import pytest

from tests.api.helpers import NO_GAME, problem
from tests.support.client import API, HOST_KEY
from tests.support.club import Club
from tests.support.manual import example
from tests.support.phone import Phone
from tests.support.server import Server
from tests.support.tidy import cells, files_in, rows_in, tables_in


@pytest.fixture
def club(client):
    return Club(client)


def test_only_the_organiser_and_the_host_export_a_group(client, club):
    game, path = club.plays("Ann", "Bob"), f"{club.path}/export"
    problem(client.get(path), 401, "group_link_needed")
    problem(client.get(path, club.link), 403, "organiser_only")
    for stranger in (game.token, Club(client).organiser):
        problem(client.get(path, stranger), 404, "no_such_group")
    problem(client.get(f"{API}/groups/{NO_GAME}/export", HOST_KEY), 404, "no_such_group")
    problem(client.get(f"{API}/export", club.organiser), 401, "host_key_needed")
    for token in (club.organiser, HOST_KEY):
        client.request("HEAD", path, None, token).expect(200)


def test_the_hosts_cookie_reads_but_does_not_write(client, club):
    cookies = {"Cookie": f"boardbank=a-device; boardbank_host={HOST_KEY}"}
    for path in (f"{API}/export", f"{club.path}/export"):
        client.request("HEAD", path, headers=cookies).expect(200)
    problem(client.get(f"{API}/export", headers={"Cookie": "boardbank_host=guess"}), 401)
    problem(client.get(f"{club.path}/export", club.link, cookies), 403)
    problem(client.post(f"{club.path}/recover", headers=cookies), 401)


def test_the_pages_link_to_it_with_the_separator_of_the_language(client, club):
    club.plays("Ann", "Bob")
    organiser = Phone(client, club.organiser)
    organiser.headers["Accept-Language"] = "es"
    for page, path in ((f"/groups/{club.id}", club.path), ("/host", API)):
        [link] = re.findall(r'href="([^"]+)" download', organiser.read(page))
        assert link == f"{path}/export?separator=semicolon"
    member = Phone(client)
    member.get(f"/groups/{club.id}/link/{club.link}").expect(303)
    assert "/export" not in member.read(f"/groups/{club.id}")


def test_an_unknown_table_is_refused_with_those_that_there_are(client, club):
    refusal = problem(client.get(f"{club.path}/export?table=cards", club.organiser), 422)
    assert "payments" in refusal["detail"]


@pytest.mark.sweep
def test_a_browser_downloads_one_table_and_head_tells_the_same(client, club):
    club.plays("Ann", "Bob")
    path = f"{club.path}/export?table=players&separator=semicolon"
    reply = client.get(path, headers={"Cookie": f"boardbank={club.organiser}"}).expect(200)
    assert cells(rows_in(reply.body, ";"), "player won") == ["Ann,1", "Bob,0"]
    assert reply.headers["Content-Type"] == "text/csv; charset=utf-8"
    assert f"boardbank-group-{club.id}-players.csv" in reply.headers["Content-Disposition"]
    head = client.get(path, headers={"Cookie": f"boardbank_host={HOST_KEY}"}).expect(200)
    assert head.body == reply.body
    head = client.request("HEAD", path, None, club.organiser).expect(200)
    for each in (head, reply):
        del each.headers["Date"], each.headers["Transfer-Encoding"]
    assert head.headers.items() == reply.headers.items()


@pytest.mark.sweep
def test_two_workers_export_a_store_with_no_secret_in_it(db):
    with Server(db, "--workers", "2") as server:
        club = Club(server.client)
        games = [club.plays("Ann", "Bob"), server.client.new_game()]
        reply = server.client.get(f"{API}/export", HOST_KEY).expect(200)
        assert server.stop() == 0
    assert reply.headers["Content-Type"] == "application/zip"
    assert cells(tables_in(reply.body)["games"], "game_id group_id") == [
        f"{games[0].id},{club.id}",
        f"{games[1].id},",
    ]
    everything = b"".join(files_in(reply.body).values()).decode()
    secrets = [each for game in games for each in (game.token, game.join_code)]
    assert not [each for each in (*secrets, club.link, club.organiser) if each in everything]
    assert "Traceback" not in server.output


@pytest.mark.sweep
def test_the_manuals_pandas_runs(client, club):
    for first, second, dice in (
        ("Ann", "NA", [1, 2]),
        ("Annie", "NA", [2, 3]),
        ("NA", "Ann", [2, 3]),
    ):
        game = client.new_game(players=[first, second], group=club.link)
        game.do("roll", first, dice=dice)
        game.do("buy", first)
        game.do("roll", second, dice=dice)
        game.do("resign", second)
    club.merge("Annie", "Ann").expect(200)
    script = example("statistics.md", "python")
    env = {"GROUP_URL": f"http://127.0.0.1:{client.port}{club.path}", "TOKEN": club.organiser}
    ran = subprocess.run(
        [sys.executable, "-c", script],
        env=os.environ | env | {"no_proxy": "*"},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert ran.returncode == 0, ran.stderr
    assert [" ".join(line.split()) for line in ran.stdout.splitlines()] == [
        *("won rent_received", "counted_as", "Ann 2 29", "NA 1 25"),
        *("earned", "square_name", "Reading Railroad 50", "Baltic Avenue 4"),
    ]
