"""Run schemathesis against a real server's OpenAPI document: no 500, and no answer outside it."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.client import API, HOST_KEY
from tests.support.server import Server
from tests.support.tournament import Cup, new_season

CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
)
HOOKS = """
import schemathesis
schemathesis.serializer.alias("application/x-ndjson", "application/octet-stream")
"""
HOSTS_PATHS = (
    r"^/(games(/import|/\{game_id\}(/recover)?)?|join|groups|tournaments|export|editions.*)$"
)
SETUP = {"deeds": [{"square": 1, "owner": "Ann"}, {"square": 3, "owner": "Ann"}]}


def run(server, folder, token, paths, **parameters):
    """Without real ids, all that it would ever see is 404."""
    lines = (f'"path.{name}" = "{value}"' for name, value in parameters.items())
    Path(folder, "schemathesis.toml").write_text("\n".join(["[parameters]", *lines]))
    Path(folder, "hooks.py").write_text(HOOKS)
    command = [
        Path(sys.executable).with_name("schemathesis"),
        *("run", f"http://127.0.0.1:{server.port}{API}/openapi.json"),
        *("--checks", ",".join(CHECKS), "--seed", "1"),
        *("--max-examples", "40", "--max-redirects", "0"),
        *("--phases", "examples,coverage,fuzzing", "--suppress-health-check", "all"),
        *("--header", f"Authorization: Bearer {token}", "--include-path-regex", paths),
        # A stream has no end.
        *("--exclude-operation-id", "stream_game"),
    ]
    return subprocess.run(
        command, cwd=folder, env=os.environ | {"SCHEMATHESIS_HOOKS": "hooks"}
    ).returncode


def main():
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "games.db")) as server:
        client, game = server.client, server.client.new_game(setup=SETUP)
        game.do("roll", "Ann", dice=[1, 3])
        group = client.post(f"{API}/groups", {"name": "Club"}, HOST_KEY).json
        edition = client.post(f"{API}/editions", {"base": "classic-us"}, HOST_KEY).json
        cup = Cup(client)
        cup.do("start_round", round=1)
        season = new_season(client, group["id"], group["organiser_token"])
        in_group = {"group_id": group["id"], "season_id": season}
        failures = [
            run(server, folder, game.token, r"^/games/\{", game_id=game.id),
            run(server, folder, group["organiser_token"], r"^/groups/\{", **in_group),
            run(server, folder, cup.organiser, r"^/tournaments/\{", tournament_id=cup.id),
            run(server, folder, HOST_KEY, HOSTS_PATHS, game_id=game.id, edition_id=edition["id"]),
        ]
        if "Traceback" in server.output:
            sys.exit(server.output)
    sys.exit(any(failures))


if __name__ == "__main__":
    main()
