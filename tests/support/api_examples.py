"""`make examples`: gives the OpenAPI document the examples that it lacks, from real games.

To have one made again, delete it from the file first. It also writes the manual's table of events.
"""

import json
import tempfile
from pathlib import Path

from api.cli.common import english
from api.v1.openapi.document import EXAMPLES
from api.web.problems import problem_for
from ledger.errors import Unavailable
from tests.support.client import API
from tests.support.events_page import write_table
from tests.support.every_event import stored_events
from tests.support.real_calls import IN_JSON, real_call
from tests.support.server import Server
from tests.support.waiting import when_ready

ITEMS_KEPT = 2


def shortened(value):
    if isinstance(value, dict):
        return {name: shortened(each) for name, each in value.items()}
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return [shortened(each) for each in value[:ITEMS_KEPT]]
    return value


def add_calls(examples, client):
    requests, replies = examples["requests"], examples["replies"]
    for endpoint in IN_JSON:
        asked = real_call(client, endpoint)
        if isinstance(asked[2], dict):
            requests.setdefault(endpoint.name, asked[2])
        reply = client.request(*asked)
        if reply.status == 202:
            reply = when_ready(lambda asked=asked: client.request(*asked))
        replies.setdefault(endpoint.name, shortened(reply.expect(endpoint.status).json))
    replies.setdefault("download_edition", shortened(client.get(f"{API}/editions/classic-us").json))
    replies.setdefault("refused", client.new_game().act({"type": "buy", "player": "Bob"}).json)
    replies.setdefault("unavailable", problem_for(Unavailable.STORE_AWAY(), english()).document())


def main():
    write_table()
    examples = json.loads(EXAMPLES.read_bytes())
    for event in stored_events():
        examples["events"].setdefault(event["type"], shortened(event))
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "games.db")) as server:
        add_calls(examples, server.client)
    in_order = {part: dict(sorted(each.items())) for part, each in examples.items()}
    EXAMPLES.write_text(json.dumps(in_order, indent=1, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    main()
