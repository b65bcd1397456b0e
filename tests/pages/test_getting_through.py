"""The address in the QR code, the lobby's help, and the icon on a home screen."""

import re
import struct
from urllib.parse import urljoin

import ifaddr
import pytest

from api.services.hosting.addresses import network_addresses
from tests.support.browser import HOST
from tests.support.laptop import adapters, laptop
from tests.support.phone import Phone
from tests.support.server import Server

VIRTUAL = [
    "Hyper-V Virtual Ethernet Adapter #2",
    "VirtualBox Host-Only Ethernet Adapter",
    "VMware Virtual Ethernet Adapter for VMnet8",
    "Microsoft Wi-Fi Direct Virtual Adapter #2",
    "TAP-Windows Adapter V9",
    "Tailscale Tunnel",
    "vEthernet (WSL)",
    *("bridge100", "vmenet0", "vnic1", "utun4", "docker0", "br-1f2e", "virbr0", "vboxnet0", "wg0"),
]
REAL = ["Intel(R) Wi-Fi 6 AX201 160MHz", "Realtek PCIe GbE Family Controller", "en0", "wlp2s0"]


def ranked(monkeypatch, addresses):
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters(addresses))
    return [each.adapter for each in network_addresses()]


@pytest.mark.parametrize("virtual", VIRTUAL)
def test_a_virtual_adapter_comes_after_any_real_one(monkeypatch, virtual):
    for real in REAL:
        assert ranked(monkeypatch, {virtual: "192.168.0.2", real: "10.9.0.5"}) == [real, virtual]


def test_a_network_of_the_computers_own_making_comes_last_whatever_its_name(monkeypatch):
    found = {"Адаптер": "192.168.56.1", "eth0": "10.0.0.9", "lo": "127.0.0.1", "x": "169.254.3.3"}
    assert ranked(monkeypatch, found) == ["eth0", "Адаптер"]


def test_a_virtual_switch_may_be_the_only_way_out(monkeypatch):
    inner, outer = "Hyper-V Virtual Ethernet Adapter", "Hyper-V Virtual Ethernet Adapter #2"
    assert ranked(monkeypatch, {inner: "192.168.0.1", outer: "192.168.1.8"}) == [outer, inner]


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    db = tmp_path_factory.mktemp("laptop") / "games.db"
    with Server(db, "--allow-host", HOST, program=laptop()) as running:
        yield running


def in_the_code(page):
    return re.search(r"enter this code at http://([^:]+):", page)[1]


def test_the_host_chooses_the_address_of_the_code(windows):
    game = windows.client.new_game(start=False)
    host, lobby = Phone(windows.client, game.token), f"/g/{game.id}"
    page = host.read(lobby)
    assert in_the_code(page) == "10.0.0.23"
    assert all(word in page for word in ("firewall", "Guest", "sleeping", "unlikely to work"))
    cable = f"http://192.168.1.40:{windows.port}"
    assert host.tap(lobby, f"{cable} Realtek PCIe GbE Family Controller") == lobby
    assert (
        in_the_code(host.read(lobby)) == in_the_code(host.read(f"{lobby}/seats")) == "192.168.1.40"
    )


def test_the_overlay_also_gets_a_link_that_outlasts_the_network(windows):
    game = windows.client.new_game()
    game.post("/watch-link").expect(201)
    page = Phone(windows.client, game.token).read(f"/g/{game.id}/overlay")
    assert re.findall(r'value="http://([^:]+):\d+/watch/', page) == ["10.0.0.23", "127.0.0.1"]


def test_an_address_that_the_computer_no_longer_has_is_forgotten(windows):
    game = windows.client.new_game(start=False)
    host = Phone(windows.client, game.token)
    host.cookies["boardbank_address"] = f"http://192.168.7.7:{windows.port}"
    assert in_the_code(host.read(f"/g/{game.id}")) == "10.0.0.23"


def test_a_phone_is_shown_no_address_but_the_one_that_it_came_by(windows):
    game = windows.client.new_game(start=False)
    for token, is_helped in ((game.token, True), (game.join("Ann").token, False)):
        headers = {"Host": f"{HOST}:{windows.port}", "Cookie": f"boardbank={token}"}
        page = windows.client.get(f"/g/{game.id}", None, headers).text
        assert (in_the_code(page), "192.168." in page) == (HOST, False)
        assert ("cannot get through" in page) == is_helped


def test_the_lobby_says_when_the_server_keeps_phones_out(client):
    game = client.new_game(start=False)
    assert "start it again without --host" in Phone(client, game.token).read(f"/g/{game.id}")


@pytest.mark.sweep
def test_the_lobby_says_when_the_computer_is_on_no_network(tmp_path):
    with Server(tmp_path / "games.db", program=laptop({})) as server:
        game = server.client.new_game(start=False)
        assert "is on no network" in Phone(server.client, game.token).read(f"/g/{game.id}")


def size_of(client, path):
    image = client.get(path).expect(200)
    assert image.headers.get_content_type() == "image/png"
    return "{}x{}".format(*struct.unpack(">II", image.body[16:24]))


def test_a_phone_finds_a_name_and_icons_for_its_home_screen(client):
    links = dict(re.findall(r'<link rel="([\w-]+)" href="([^"]+)"', client.get("/").text))
    manifest = client.get(links["manifest"]).expect(200)
    assert manifest.headers.get_content_type() == "application/manifest+json"
    client.get(manifest.json["start_url"]).expect(200)
    icons = {each["src"]: each["sizes"] for each in manifest.json["icons"]}
    assert {src: size_of(client, urljoin(links["manifest"], src)) for src in icons} == icons
    assert set(icons.values()) == {"192x192", "512x512"}
    assert size_of(client, links["apple-touch-icon"]) == "180x180"
