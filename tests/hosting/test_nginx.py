"""The manual's configuration, in real nginx."""

import http.client
import shutil
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.api.helpers import GIFT, problem
from tests.support.client import API, HOST_KEY, Client
from tests.support.needs import missing
from tests.support.server import Server, free_port
from tests.support.waiting import wait_for

MANUAL = Path(__file__).parents[2] / "docs" / "nginx.conf"
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


class SecureClient(Client):
    def __init__(self, port, certificate, source="127.0.0.1"):
        super().__init__(port)
        self._context, self._source = ssl.create_default_context(cafile=certificate), source

    def connect(self):
        return http.client.HTTPSConnection(
            "127.0.0.1",
            self.port,
            timeout=60,
            source_address=(self._source, 0),
            context=self._context,
        )


def write_configuration(folder, port, server):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -out cert -keyout key"
    command = [*make.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    site = MANUAL.read_text()
    for old, new in (
        ("listen 443", f"listen 127.0.0.1:{port}"),
        ("127.0.0.1:8000", f"127.0.0.1:{server.port}"),
        ("/etc/ssl/bank.example.org.pem", "cert"),
        ("/etc/ssl/private/bank.example.org.key", "key"),
    ):
        site = site.replace(old, new)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    main = "daemon off; master_process off; pid pid; error_log errors info; events {}"
    (folder / "nginx.conf").write_text(f"{main} http {{ {scratch}\n{site} }}")


@contextmanager
def proxied(folder):
    if not (NGINX and shutil.which("openssl")):
        missing("nginx is not installed: `apt install nginx openssl`")
    port = free_port()
    flags = ("--public-url", f"https://127.0.0.1:{port}", "--trusted-proxy", "127.0.0.1")
    with Server(folder / "games.db", *flags) as server:
        write_configuration(folder, port, server)
        nginx = subprocess.Popen([NGINX, "-p", folder, "-c", folder / "nginx.conf", "-e", "errors"])
        try:
            wait_for(lambda: SecureClient(port, folder / "cert").get("/healthz").status == 200)
            yield server, lambda source="127.0.0.1": SecureClient(port, folder / "cert", source)
        finally:
            nginx.kill()
            nginx.wait()


@pytest.fixture(scope="module")
def behind_nginx(tmp_path_factory):
    with proxied(tmp_path_factory.mktemp("nginx")) as (_, client_from):
        yield client_from


def test_no_secret_of_a_link_reaches_the_error_log(tmp_path):
    with proxied(tmp_path) as (server, client_from):
        client = client_from()
        game = client.new_game()
        client.get(f"/host?key={HOST_KEY}").expect(303)
        server.kill()
        for link in (f"/host?key={HOST_KEY}", f"/j/{game.join_code}", f"/g/1/link/{game.token}"):
            client.get(link).expect(502)
            client.get("/", None, {"Referer": link}).expect(502)
    logged = (tmp_path / "errors").read_text()
    assert "nginx/" in logged
    for secret in (HOST_KEY, game.join_code, game.token):
        assert secret not in logged


def test_a_game_is_played_and_followed_over_https(behind_nginx):
    client = behind_nginx()
    game, own = client.new_game(), f"https://127.0.0.1:{client.port}"
    with game.stream() as stream:
        game.act(GIFT, {"Origin": own}).expect(201)
        assert stream.action()["version"] == 3
    problem(game.act(GIFT, {"Origin": "https://elsewhere.test"}), 403)
    assert "Secure" in client.get("/").headers["Set-Cookie"]
    assert (
        own in client.get(f"/g/{game.id}/seats", None, {"Cookie": f"boardbank={game.token}"}).text
    )


def test_a_large_import_reaches_boardbank(behind_nginx):
    problem(behind_nginx().post(f"{API}/games/import", b"\n" * 3_000_000), 422, "empty_file")


def test_guesses_are_counted_by_each_visitors_own_address(behind_nginx):
    guesser, bystander = behind_nginx("127.0.0.2"), behind_nginx()
    for number in range(21):
        reply = guesser.post(
            f"{API}/join", {"code": "NONE"}, None, {"X-Forwarded-For": f"127.0.1.{number}"}
        )
    assert (reply.status, bystander.post(f"{API}/join", {"code": "NONE"}).status) == (429, 404)
