"""Logs, metrics, and keeping strangers from making games."""

import json

from prometheus_client.parser import text_string_to_metric_families

from tests.api.helpers import GIFT, problem
from tests.support.client import API, HOST_KEY, Client
from tests.support.server import Server
from tests.support.waiting import wait_for

ACTIONS = "/api/v1/games/<game:game_id>/actions"


def measured(client, name, **labels):
    families = text_string_to_metric_families(client.get("/metrics", HOST_KEY).expect(200).text)
    samples = [sample for family in families for sample in family.samples if sample.name == name]
    return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())


def test_logs_are_json_lines_with_no_secret_in_them(tmp_path):
    with Server(tmp_path / "games.db", "--log-level", "info") as server:
        client, game = server.client, server.client.new_game()
        seat = game.post("/seats/move", {"player": "Ann"}).json["token"]
        for path in (
            f"/host?key={HOST_KEY}",
            f"/g/{game.id}/link/{seat}",
            f"/j/{game.join_code}",
            f"/{seat}",
        ):
            client.get(path, None, {"Cookie": f"boardbank={game.token}"})
        assert server.stop() == 0
    lines = [json.loads(line) for line in server.output.splitlines() if line.startswith("{")]
    assert [line["message"] for line in (lines[0], lines[-1])] == ["started", "stopped"]
    assert {"route": ACTIONS, "status": 201, "game": game.id}.items() <= lines[3].items()
    for secret in (HOST_KEY, seat, game.token, game.join_code):
        assert secret not in server.output


def test_metrics_need_the_host_key_and_add_up_over_all_workers(tmp_path):
    with Server(tmp_path / "games.db", "--workers", "2") as server:
        client, game = server.client, server.client.new_game()
        problem(client.get("/metrics"), 401)
        problem(client.get("/metrics", game.token), 403)
        with game.stream() as stream:
            for _ in range(20):
                game.through(Client(server.port)).act(GIFT).expect(201)
            stream.action()
            assert measured(client, "boardbank_streams") == 1
        wait_for(
            lambda: measured(client, "boardbank_requests_total", route=ACTIONS, status="201") == 21
        )


def test_the_host_key_can_be_required_for_anything_new(tmp_path):
    with Server(tmp_path / "games.db", "--require-host-key") as server:
        client, game = server.client, server.client.new_game()
        for path in (f"{API}/games", f"{API}/games/import", f"{API}/groups", f"{API}/editions"):
            problem(client.post(path, {}, game.token), 401, "host_key_needed")
        for path in ("/new", "/import", "/groups", "/editions"):
            client.post(path).expect(401)
        assert client.get("/new").headers["Location"] == "/host?back=/new"
        client.post("/new", None, None, {"Cookie": f"boardbank_host={HOST_KEY}"}).expect(303)
        game.join("Ann").do("roll", dice=[1, 2])
