"""When `boardbank serve` opens the host's page. A script that notes the link is the browser."""

import os
import pty
import sys
from urllib.parse import urlsplit

import pytest

from api.cli.browser import has_somebody_at_the_screen, is_hosted
from api.services.hosting.addresses import local_url
from api.services.hosting.settings import Settings
from tests.support.client import HOST_KEY
from tests.support.server import Server
from tests.support.waiting import wait_for


@pytest.fixture
def terminal():
    screen, line = pty.openpty()
    yield screen, line
    os.close(screen)
    os.close(line)


def test_a_laptop_is_led_to_the_hosts_page_with_no_key_in_the_link(tmp_path, terminal, monkeypatch):
    (screen, line), browser, opened = terminal, tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}.part"; mv "{opened}.part" "{opened}"\n')
    browser.chmod(0o700)
    monkeypatch.delenv("SSH_CONNECTION", raising=False)
    desk = {"BROWSER": str(browser), "DISPLAY": "none", "BOARDBANK_BROWSER": "yes"}
    with Server(tmp_path / "games.db", env=desk, terminal=line) as server:
        wait_for(opened.exists)
        link = urlsplit(opened.read_text().strip())
        assert link.netloc == f"127.0.0.1:{server.port}"
        assert HOST_KEY not in link.query
        reply = server.client.get(f"{link.path}?{link.query}").expect(303)
        assert (reply.headers["Location"], HOST_KEY in reply.headers["Set-Cookie"]) == ("/", True)
        shown = os.read(screen, 10**5).decode()
        assert ("/host?pass=" in shown, HOST_KEY in shown) == (True, False)


def test_a_log_gets_neither_a_given_key_nor_a_pass(server):
    assert "The host's link" in server.output
    assert "/host?" not in server.output


@pytest.mark.parametrize(
    ("on_terminal", "variables", "expected"),
    [
        (True, ["DISPLAY"], True),
        (True, ["WAYLAND_DISPLAY"], True),
        (False, ["DISPLAY"], False),
        (True, [], False),
        (True, ["DISPLAY", "SSH_CONNECTION"], False),
    ],
)
def test_it_takes_a_terminal_and_a_display_of_its_own(
    monkeypatch, on_terminal, variables, expected
):
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: on_terminal)
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SSH_CONNECTION"):
        monkeypatch.delenv(name, raising=False)
    for name in variables:
        monkeypatch.setenv(name, "1")
    assert has_somebody_at_the_screen() == expected


def test_a_server_that_is_set_up_for_others_counts_as_hosted():
    laptop = {"db": "games.db", "host_key": "key"}
    assert not is_hosted(Settings(**laptop))
    assert local_url(Settings(**laptop)) == "http://127.0.0.1:8000"
    for setting in (
        {"public_url": "https://bank.example"},
        {"trusted_proxies": ("127.0.0.1",)},
        {"require_host_key": True},
        {"workers": 2},
        {"db": "postgresql:///games"},
    ):
        assert is_hosted(Settings(**laptop | setting)), setting
