"""The host's way back into games, groups and editions."""

import re
import time
from dataclasses import replace

import pytest

from api.services.hosting import passes
from api.services.hosting.host import editions_page, groups_page
from domain.editions.builtin import built_in
from tests.api.helpers import NO_GAME, problem
from tests.support.client import API, HOST_KEY
from tests.support.phone import Phone
from tests.support.table import refused

BOX = {"base": "classic-us", "name": "Grandma's box"}


@pytest.fixture
def lost(client):
    """A game in a group, on a saved edition."""
    group = client.post(f"{API}/groups", {"name": "<b>Sundays"}, HOST_KEY).expect(201).json
    edition = client.post(f"{API}/editions", BOX, HOST_KEY).expect(201).json
    return client.new_game(edition=edition["id"], group=group["link_token"]), group, edition


def organises(client, group, token):
    merging = {"name": "Anne", "into": "Ann"}
    return client.post(f"{API}/groups/{group['id']}/merge", merging, token).status == 200


def may_change(client, edition, token):
    return client.request("PUT", f"{API}/editions/{edition['id']}", BOX, token).status == 200


def test_a_recovered_game_brings_its_group_and_edition_and_takes_them_from_nobody(client, lost):
    game, group, edition = lost
    token = client.post(f"{game.path}/recover", None, HOST_KEY).expect(201).json["banker_token"]
    assert organises(client, group, token)
    assert organises(client, group, group["organiser_token"])
    assert may_change(client, edition, token)
    assert may_change(client, edition, edition["token"])
    assert not may_change(client, edition, game.token)


def test_the_api_lists_and_recovers_groups_and_editions(client, lost):
    _, group, edition = lost
    [listed] = client.get(f"{API}/groups?limit=1", HOST_KEY).expect(200).json["groups"]
    assert (listed["id"], listed["name"], listed["games"]) == (group["id"], "<b>Sundays", 1)
    [listed] = client.get(f"{API}/saved-editions?limit=1", HOST_KEY).json["editions"]
    assert (listed["id"], listed["name"]) == (edition["id"], BOX["name"])
    again = client.post(f"{API}/groups/{group['id']}/recover", None, HOST_KEY).expect(201).json
    assert again["link_token"] == group["link_token"]
    assert organises(client, group, again["organiser_token"])
    again = client.post(f"{API}/editions/{edition['id']}/recover", None, HOST_KEY).expect(201).json
    assert may_change(client, edition, again["token"])
    for missing in (f"groups/{NO_GAME}", f"editions/{NO_GAME}", "editions/classic-us"):
        problem(client.post(f"{API}/{missing}/recover", None, HOST_KEY), 404)


def test_the_hosts_page_reclaims_each_and_nobody_else_can(client, lost):
    _, group, edition = lost
    host, guest = Phone(client), Phone(client)
    del guest.cookies["boardbank_host"]
    assert "&lt;b&gt;Sundays" in host.get("/host").text
    assert "Sundays" not in guest.read("/host")
    assert "Running tables" in host.read(host.tap("/host", "Open as organiser"))
    assert "Change it" in host.read(host.tap("/host", "Open as its maker"))
    for path in (f"groups/{group['id']}", f"editions/{edition['id']}"):
        guest.post(f"/host/{path}/recover", {}).expect(401)


def test_a_pass_signs_in_until_it_runs_out(client, monkeypatch):
    def signs_in(given):
        reply = client.get(f"/host?pass={given}", headers={"Accept": "text/html"})
        return reply.status == 303 and "boardbank_host" in reply.headers["Set-Cookie"]

    good = passes.new_pass(HOST_KEY)
    assert signs_in(good)
    assert not signs_in(re.sub(r"^\d+", str(int(time.time()) + 10**6), good))
    assert not signs_in(passes.new_pass("another key"))
    monkeypatch.setattr(passes, "PASS_MINUTES", -1)
    assert not signs_in(passes.new_pass(HOST_KEY))


def test_groups_and_editions_are_paged_and_a_deleted_edition_leaves_no_holder(ledger):
    box = replace(built_in("superpoly"), name="Ours")
    groups = {ledger.groups.create(f"Club {number}", "organiser").id for number in range(3)}
    editions = {ledger.editions.add(box, "maker").id for _ in range(3)}
    for page_of, kind, made in (
        (groups_page, "groups", groups),
        (editions_page, "editions", editions),
    ):
        first = page_of(ledger, None, 2)
        second = page_of(ledger, first.next, 2)
        assert sorted(each.id for each in vars(first)[kind] + vars(second)[kind]) == sorted(made)
        assert second.next is None
    doomed = editions.pop()
    ledger.editions.add_maker(doomed, "host")
    with refused("not_your_edition"):
        ledger.editions.delete(doomed, "stranger")
    ledger.editions.delete(doomed, "host")
    assert ledger.store.query("SELECT * FROM boardbank_edition_holders") == []
    assert len(ledger.editions.made_by("maker")) == 2
