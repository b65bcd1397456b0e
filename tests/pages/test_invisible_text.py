"""A game that the first release wrote, with names that look alike and notes that turn round."""

import gzip
from pathlib import Path

import pytest

from projections.standings import Roll
from tests.support.client import API, HOST_KEY, RemoteGame
from tests.support.phone import Phone
from tests.support.server import boardbank

STORED = Path(__file__).parents[1] / "stored" / "invisible-text.jsonl.gz"
NAMES = ["Ann", "Ann\u200b", "bank\u200b", "\u3164"]


@pytest.fixture
def game(client):
    export = gzip.decompress(STORED.read_bytes())
    made = client.post(f"{API}/games/import", export, HOST_KEY).expect(201).json
    game = RemoteGame(client, made["id"], made["banker_token"], made["join_code"])
    yield game
    client.request("DELETE", f"{game.path}?confirm={game.id}", None, HOST_KEY).expect(200)


def test_each_player_can_still_be_joined_and_paid_and_none_is_the_bank(game):
    before = game.cash
    for amount, name in enumerate(NAMES, 10):
        game.do("transfer", **{"from": "bank", "to": name, "amount": 2 * amount})
        game.join(name).do("transfer", **{"from": name, "to": "bank", "amount": amount})
    assert [game.cash[name] - before[name] for name in NAMES] == [10, 11, 12, 13]
    assert game.get("/audit").json["ok"]


def test_no_direction_override_reaches_a_page(client, game):
    game.do("transfer", **{"from": "bank", "to": "Ann", "amount": 1, "note": "a\u202db"})
    pages = [
        Phone(client, game.token).read(f"/g/{game.id}{tail}")
        for tail in ("", "/board", "/history", "/actions/3", "/actions/4", "/statement", "/audit")
    ]
    text = "".join([*pages, game.get("/export?format=html").text])
    assert "pay back" in text
    assert "not so" in text
    assert not set("\u202d\u202e\u2067") & set(text)
    assert "pay \u202eback" in game.get("/export").text


def test_no_direction_override_reaches_a_sentence_or_an_export(game, tmp_path):
    game.do("transfer", **{"from": "Ann", "to": "bank", "amount": 9000, "note": "a\u202edebt"})
    (tmp_path / "game.jsonl").write_bytes(game.get("/export").body)
    for text in (
        str([action["sentences"] for action in game.get("/history").json["actions"]]),
        str([line["text"] for line in game.get("/statement?player=Ann").json["lines"]]),
        game.get("/export?format=csv").text,
        game.get("/export?format=beancount").text,
        boardbank("replay", tmp_path / "game.jsonl").stdout,
    ):
        assert "pay back" in text
        assert "u202e" not in ascii(text)


def test_names_that_look_alike_at_one_table_stay_two_players_in_the_standings(client, game):
    group = client.post(f"{API}/groups", {"name": "Sundays"}, HOST_KEY).expect(201).json
    path, organiser = f"{API}/groups/{group['id']}", group["organiser_token"]
    game.post("/group", {"group": group["link_token"]}).expect(200)
    game.do("end")

    def names_after_merging(name, into):
        table = client.post(f"{path}/merge", {"name": name, "into": into}, organiser).expect(200)
        return {row["name"] for row in table.json["players"]}

    assert {row["name"] for row in client.get(path, organiser).json["players"]} == set(NAMES)
    assert names_after_merging("Ann\u200b", "Annie") == {"Ann", "Annie", *NAMES[2:]}
    assert names_after_merging("Ann\u200b", "Ann") == {"Ann", *NAMES[2:]}
    assert names_after_merging("Ann\u200b", None) == set(NAMES)


def test_a_groups_merged_names_outlive_their_invisible_characters(ledger):
    groups = ledger.groups
    group = groups.create("Sundays", "organiser")
    for row in (("bo\u200bb", "Robert"), ("ann\u200b", "Ann"), ("bank\u200b", "Cat")):
        ledger.store.write(("INSERT INTO boardbank_group_names VALUES (?, ?, ?)", (group.id, *row)))
    who = Roll(groups.merged_names(group))
    names = ("Ann", "Ann\u200b", "Bo\u200bb", "bank\u200b")
    assert [who(name) for name in names] == ["Ann", "Ann", "Robert", "Cat"]
    for key in groups.merged_names(group):
        groups.merge(group, key, None)
    assert groups.merged_names(group) == {}
