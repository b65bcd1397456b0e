"""`serve --open`, with no terminal. A script that notes its links is the browser."""

import os
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from api.cli import holders
from api.cli.holders import Holder, holder_of
from api.services.hosting.proofs import CHALLENGE_HEADER, PROOF_HEADER
from api.services.hosting.settings import Settings
from tests.api.helpers import serve_with
from tests.support.client import HOST_KEY, Client
from tests.support.ports import port_of, ports_in_a_row, stranger
from tests.support.server import Server
from tests.support.waiting import wait_for

PORTS = 3


class Desktop:
    def __init__(self, home, row, stack):
        self.home, self.row, self._stack = home, row, stack
        self.ports = [port_of(each) for each in row]
        self._opened = home / "opened"
        self._opened.touch()
        browser = home / "browser"
        browser.write_text(f'#!/bin/sh\necho "$1" >> "{self._opened}"\n')
        browser.chmod(0o700)
        self._env = {"PATH": os.environ["PATH"], "HOME": str(home), "BROWSER": str(browser)}

    def start(self, *flags, command="serve", **variables):
        *program, _ = serve_with(
            # First, since importing `api.cli` reads it.
            ("api.services.hosting.settings", "Settings.port", self.ports[0]),
            ("api.cli.ports", "PORTS_TO_TRY", PORTS),
        )
        process = subprocess.Popen(
            [*program, command, "--host", "127.0.0.1", *flags],
            env=self._env | variables,
            cwd=self.home,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return process

    def run(self, *flags, **variables):
        process = self.start(*flags, **variables)
        output, _ = process.communicate(timeout=60)
        assert "Traceback" not in output
        return process.returncode, output

    def links(self, count):
        wait_for(lambda: len(self._opened.read_text().split()) >= count)
        return [urlsplit(each) for each in self._opened.read_text().split()]


@pytest.fixture
def desktop(tmp_path):
    with ports_in_a_row(PORTS) as row, ExitStack() as stack:
        yield Desktop(tmp_path, row, stack)


def makes_a_host(link):
    reply = Client(link.port).get(f"{link.path}?{link.query}")
    return reply.status == 303 and "host" in reply.headers.get("Set-Cookie", "")


def asking(port, key=HOST_KEY):
    """On a thread, since a browser test may have left Playwright's event loop on this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(holder_of, Settings("", key, "127.0.0.1", port)).result()


def passing_on_to(port):
    def answer(request):
        with socket.create_connection(("127.0.0.1", port)) as onward:
            onward.sendall(request)
            return onward.makefile("rb").read()

    return answer


def test_a_server_shows_whether_it_has_our_key(server):
    assert asking(server.port) is Holder.OUR_BOARDBANK
    assert asking(server.port, "another") is asking(server.port, "") is Holder.OTHER_BOARDBANK


def test_a_proof_that_is_passed_on_from_another_port_does_not_count(server):
    with ports_in_a_row(1) as [bound], stranger(bound, passing_on_to(server.port)) as heard:
        assert asking(port_of(bound)) is Holder.OTHER_BOARDBANK
    assert HOST_KEY.encode() not in heard[0]


@pytest.mark.parametrize(
    "answer",
    [b"", b"SSH-2.0\r\n", b"x" * 100_000, b'HTTP/1.1 200 OK\r\n\r\n{"status":"ok"}'],
    ids=["hangs up", "no HTTP", "no end", "the same health"],
)
def test_any_other_answer_is_a_strangers(answer):
    with ports_in_a_row(1) as [bound], stranger(bound, lambda request: answer):
        assert asking(port_of(bound)) is Holder.STRANGER


def test_a_silent_holder_is_given_up_on(monkeypatch):
    monkeypatch.setattr(holders, "ANSWER_SECONDS", 0.05)
    with ports_in_a_row(1) as [bound]:
        assert asking(port_of(bound)) is Holder.NOBODY
        bound.listen()
        assert asking(port_of(bound)) is Holder.STRANGER


@pytest.mark.sweep
def test_another_device_gets_no_proof(tmp_path):
    with Server(tmp_path / "games.db", "--trusted-proxy", "127.0.0.1") as server:
        near, far = {CHALLENGE_HEADER: "1"}, {"X-Forwarded-For": "192.0.2.7"}
        assert PROOF_HEADER in server.client.get("/healthz", headers=near).headers
        assert PROOF_HEADER not in server.client.get("/healthz", headers=near | far).headers


@pytest.mark.sweep
def test_double_clicks_at_once_end_with_one_server_and_each_opens_it_as_the_host(desktop):
    clicks = [desktop.start("--open"), desktop.start("--open"), desktop.start(BOARDBANK_OPEN="1")]
    links = desktop.links(3)
    assert [(link.port, makes_a_host(link)) for link in links] == [(desktop.ports[0], True)] * 3
    wait_for(lambda: [each.poll() for each in clicks].count(None) == 1)
    for each in clicks:
        each.terminate()
    outputs = [each.communicate()[0] for each in clicks]
    assert [each.returncode for each in clicks] == [0, 0, 0]
    assert sum("already running" in each for each in outputs) == 2
    assert "Traceback" not in "".join(outputs)


@pytest.mark.sweep
def test_strangers_are_passed_over_and_a_second_start_finds_the_first(desktop):
    desktop.row[1].listen()
    with stranger(desktop.row[0]) as heard:
        desktop.start("--open")
        desktop.links(1)
        status, output = desktop.run("--open")
    port = desktop.ports[2]
    assert (status, output) == (0, f"Boardbank is already running at http://127.0.0.1:{port}\n")
    assert [(link.port, makes_a_host(link)) for link in desktop.links(2)] == [(port, True)] * 2
    [key_file] = desktop.home.rglob("*.host-key")
    assert len(heard) == 2
    assert not any(key_file.read_bytes().strip() in each or b"pass" in each for each in heard)


@pytest.mark.sweep
def test_another_boardbank_is_opened_as_a_visitor_unless_a_store_is_named(desktop):
    desktop.start("--open", "--db", "club.db")
    desktop.links(1)
    status, output = desktop.run("--open")
    assert (status, "another host key" in output) == (0, True)
    assert desktop.links(2)[1].geturl() == f"http://127.0.0.1:{desktop.ports[0]}/"
    assert not list(desktop.home.rglob("games.db*"))

    desktop.start("--open", BOARDBANK_DB="family.db")
    family = desktop.links(3)[2]
    assert (family.port, makes_a_host(family)) == (desktop.ports[1], True)
    assert desktop.run("--open", "--db", "family.db")[0] == 0
    assert desktop.links(4)[3].port == desktop.ports[1]


@pytest.mark.sweep
def test_a_port_stays_if_it_was_asked_for_or_the_flag_is_missing(desktop):
    port = str(desktop.ports[0])
    refusal = (1, f"Error: Port {port} is already in use. Choose another with --port.\n")
    with stranger(desktop.row[0]):
        assert desktop.run("--open", "--port", port) == refusal
        assert desktop.run("--open", BOARDBANK_PORT=port) == refusal
        assert desktop.run() == refusal
    assert desktop.links(0) == []


@pytest.mark.sweep
def test_the_search_for_a_port_ends(desktop):
    for each in desktop.row:
        each.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 0)
    status, output = desktop.run("--open")
    assert status == 1
    assert f"Ports {desktop.ports[0]} to {desktop.ports[-1]} are all in use" in output


@pytest.mark.sweep
def test_no_browser_holds_unless_it_is_a_variable_against_the_flag(desktop):
    desktop.start("--open", BOARDBANK_BROWSER="no")
    desktop.links(1)
    assert desktop.run("--open", "--no-browser")[0] == 0
    assert desktop.run(BOARDBANK_OPEN="1", BOARDBANK_BROWSER="no")[0] == 0
    assert len(desktop.links(1)) == 1


@pytest.mark.sweep
def test_the_demo_opens_beside_a_running_boardbank(desktop):
    desktop.start("--open")
    desktop.links(1)
    desktop.start("--open", command="demo")
    demo = desktop.links(2)[1]
    assert (demo.port, makes_a_host(demo)) == (desktop.ports[1], True)
