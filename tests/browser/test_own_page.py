"""The manual's scoreboard, on another site."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support.browser import HOST, OTHER_HOST
from tests.support.manual import example
from tests.support.server import Server

pytestmark = pytest.mark.sweep

FETCH = """async ([address, options]) => {
  try {
    const reply = await fetch(address, options);
    return [reply.status, reply.headers.get("ETag")];
  } catch {
    return "blocked";
  }
}"""


@pytest.fixture
def site(tmp_path):
    """The port of a server of the files in `tmp_path`."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as files:
        threading.Thread(target=files.serve_forever).start()
        yield files.server_port
        files.shutdown()


def test_a_named_site_follows_a_game_and_acts_with_a_token_alone(device, site, tmp_path):
    """It has the bank's host name, so the browser would send it the bank's cookie."""
    flags = "--allow-host", HOST, "--allow-origin", f"http://{HOST}:{site}"
    with Server(tmp_path / "games.db", *flags) as server:
        scores = example("building.md", "html", server).replace("127.0.0.1", HOST)
        (tmp_path / "scores.html").write_text(scores)
        game = server.client.new_game()
        visitor = device(at=server).hold(game)
        address = f"scores.html?game={game.id}&watch={game.post('/watch-link').json['token']}"
        visitor.page.goto(f"http://{HOST}:{site}/{address}")
        assert visitor.sees("Ann 1500 Bob 1500")

        def fetch(tail, **options):
            return visitor.page.evaluate(FETCH, [visitor.root + game.path + tail, options])

        headers = {"Authorization": f"Bearer {game.token}", "Idempotency-Key": "a"}
        throw = '{"type": "roll", "player": "Ann", "dice": [1, 3]}'
        assert fetch("/actions", method="POST", headers=headers, body=throw) == [201, '"3"']
        assert visitor.sees("Ann 1300")
        assert visitor.sees("Income Tax", "#news")
        assert fetch("", headers=headers | {"If-None-Match": '"3"'}) == [304, '"3"']
        assert fetch("", credentials="include") == "blocked"

        visitor.page.goto(f"http://{OTHER_HOST}:{site}/{address}")
        assert fetch("", headers=headers) == "blocked"
