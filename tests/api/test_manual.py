"""The manual's examples run as they are printed."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.client import HOST_KEY
from tests.support.every_event import stored_events
from tests.support.manual import example
from tests.support.needs import missing
from tests.support.server import Server
from tests.support.waiting import wait_for

pytestmark = pytest.mark.sweep

# Nobody can build, so it takes a lean game for somebody to go bankrupt.
LEAN = {"starting_cash": 300, "salary": 0, "no_auctions": True}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The examples have no host key, and would use up the shared server's rate limit."""
    with Server(tmp_path_factory.mktemp("manual") / "games.db") as running:
        yield running


def run(*command, **options):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "no_proxy": "127.0.0.1"} | options.pop("env", {})
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, env=env, **options
    )


def output_of(process):
    try:
        output, _ = process.communicate(timeout=240)
    finally:
        process.kill()
    assert process.returncode == 0, output
    return output


def test_the_curl_game(server):
    if not (shutil.which("curl") and shutil.which("jq")):
        missing("The example needs curl and jq: `apt install curl jq`")
    printed = output_of(run("bash", "-euc", example("api.md", "sh", server)))
    assert printed == example("api.md", "text")


def test_two_bots_of_twenty_lines_play_to_a_winner_through_a_pause_and_a_restart(server):
    bot = example("building.md", "python", server).replace("sleep(1)", "sleep(0.01)")
    assert len(bot.splitlines()) <= 20
    options = LEAN | {"speed_die": True, "income_tax_choice": True}
    game = server.client.new_game(players=["Robo", "Tin"], options=options)
    paused_at = game.do("pause")["version"]
    bots = [run(sys.executable, "-c", bot, game.join_code, name) for name in ("robo", "Tin")]
    try:
        wait_for(lambda: all(seat["taken"] for seat in game.get("/seats").json["seats"]))
        server.stop()
        server.start()
        assert game.do("resume")["version"] == paused_at + 1
        said = [output_of(each) for each in bots]
    finally:
        for each in bots:
            each.kill()
    [winner] = game.state["winners"]
    assert said == [f"Won by {winner}\n"] * 2
    assert game.get("/audit").json["ok"]


def test_a_generated_client_plays_a_game_and_reads_every_event(server, tmp_path):
    command = example("building.md", "sh", server, having="generate")
    warnings = output_of(run("bash", "-euc", command, cwd=tmp_path))
    assert warnings.count("WARNING") == warnings.count("Unsupported content type"), warnings
    assert "will not be generated" not in warnings
    one_of_each = {event["type"]: event for event in stored_events()}
    (tmp_path / "events.json").write_text(json.dumps(list(one_of_each.values())))
    script = Path(__file__).parents[1] / "support" / "with_generated_client.py"
    arguments = str(server.port), HOST_KEY, json.dumps(LEAN)
    playing = run(sys.executable, "-P", script, *arguments, cwd=tmp_path, env={"PYTHONPATH": "."})
    assert "won after" in output_of(playing)
