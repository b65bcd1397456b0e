"""The link that only watches."""

from contextlib import closing

import pytest

from ledger.ledger import Ledger
from ledger.storage.address import open_store
from tests.api.helpers import GIFT, problem, unchanged
from tests.support.client import RemoteGame
from tests.support.phone import Phone
from tests.support.server import boardbank


def link_of(game):
    return game.post("/watch-link").expect(201).json


def withdraw(game):
    game.client.request("DELETE", f"{game.path}/watch-link", None, game.token).expect(200)


def stream_by(link, game):
    """With no header, as `EventSource` opens it."""
    query = link["stream"].removeprefix(f"{game.path}/stream")
    return RemoteGame(game.client, game.id, None).stream(query=query)


def test_it_reads_its_own_game_and_does_nothing_else(each_client):
    game = each_client.new_game()
    link = link_of(game)
    watcher = RemoteGame(each_client, game.id, link["token"])
    assert watcher.state == game.state
    with unchanged(game):
        problem(watcher.act(GIFT), 403, "watching_only")
    problem(watcher.get("/seats"), 403, "banker_only")
    problem(watcher.post("/watch-link"), 403, "banker_only")
    problem(each_client.get(each_client.new_game().path, link["token"]), 403, "other_games_token")
    assert game.join_code not in each_client.get(link["overlay"]).expect(200).text
    assert link["token"] not in game.get("/export").text
    assert link_of(game) == link


def test_it_cannot_be_turned_into_a_devices_own_place(client, game):
    link, phone = link_of(game), Phone(client)
    phone.post(f"/g/{game.id}/link/{link['token']}", {}).expect(404)
    client.get(link["overlay"]).expect(200)


def test_withdrawing_ends_its_stream_before_the_next_action(each_client):
    game = each_client.new_game()
    link = link_of(game)
    with stream_by(link, game) as stream:
        game.act(GIFT).expect(201)
        assert stream.action()["version"] == 3
        withdraw(game)
        game.act(GIFT).expect(201)
        assert stream.action() is None
    withdraw(game)
    assert link_of(game)["token"] != link["token"]
    problem(each_client.get(link["stream"]), 401, "token_unknown")
    problem(each_client.get(game.path, link["token"]), 401, "token_unknown")
    assert "no longer shows" in each_client.get(link["overlay"]).expect(404).text


@pytest.mark.parametrize("withdrawn_in", [0, 1])
def test_it_follows_a_rematch_and_is_withdrawn_from_both_games(client, game, withdrawn_in):
    link = link_of(game)
    games = [game, RemoteGame(client, game.post("/rematch").json["id"], game.token)]
    assert f"{games[1].path}/stream" in client.get(link["overlay"]).text
    assert link_of(games[1])["token"] == link["token"]
    withdraw(games[withdrawn_in])
    for each in games:
        problem(client.get(each.path, link["token"]), 401)


def test_an_address_takes_no_token_that_can_act(client, game):
    for token in (game.token, game.join("Ann").token, "", "%00", "watch-%00"):
        problem(client.get(f"{game.path}/stream?watch={token}"), 422)
    problem(client.get(f"{game.path}/stream?watch={link_of(game)['token']}%0A"), 401)
    for secret in ("%00", "%ff", game.token):
        client.get(f"/watch/{secret}").expect(404)


def test_a_form_that_comes_late_leaves_a_newer_link_alone(client, game):
    phone, page = Phone(client, game.token), f"/g/{game.id}/overlay"
    phone.tap(page, "Make the link")
    old, withdrawing = phone.link_on(page), phone.form(page, "Withdraw the link")
    phone.send(withdrawing)
    phone.tap(page, "Make the link")
    phone.send(withdrawing)
    client.get(old).expect(404)
    client.get(phone.link_on(page)).expect(200)


def test_the_overlay_keeps_hidden_cash_hidden_and_speaks_the_links_language(client):
    game = client.new_game(options={"hide_cash": True, "starting_cash": 777})
    address = link_of(game)["overlay"]
    page = client.get(f"{address}?language=bg").text
    assert ('lang="bg"' in page, "•••" in page, "$777" in page) == (True, True, False)
    game.do("change_rules", options={"hide_cash": False})
    assert "$777" in client.get(address).text


@pytest.mark.sweep
def test_a_backup_keeps_it_and_a_restore_does_not_bring_it_back(server, game, tmp_path):
    link, backup = link_of(game), tmp_path / "backup.db"
    boardbank("backup", backup, "--db", server.db)
    with closing(open_store(str(backup))) as store:
        assert Ledger(store).watch_links.of(game.id) == link["token"]
    withdraw(game)
    assert "Games:" in boardbank("restore", backup, "--db", server.db).stdout
    server.client.get(link["overlay"]).expect(404)
