"""A sender who stalls or hangs up holds nothing and changes nothing."""

import socket
from contextlib import ExitStack

from api.serving.application import THREADS
from tests.api.helpers import head_of
from tests.support.client import API


def test_bodies_that_never_come_block_no_other_request(client):
    with ExitStack() as stack:
        for _ in range(THREADS):
            stalled = stack.enter_context(socket.create_connection(("127.0.0.1", client.port)))
            stalled.sendall(head_of("POST", f"{API}/join", "none", "Content-Length: 10"))
        connection = client.connect()
        connection.timeout = 15
        connection.request("GET", "/healthz")
        assert connection.getresponse().status == 200


def test_a_chunked_body_without_its_last_chunk_changes_nothing(client):
    game = client.new_game()
    body = b'{"type": "end"}'
    head = head_of("POST", f"{game.path}/actions", game.token, "Transfer-Encoding: chunked")
    with socket.create_connection(("127.0.0.1", client.port)) as connection:
        connection.sendall(head + b"%x\r\n%s\r\n" % (len(body), body))
        for _ in range(10):
            game.get()
    for _ in range(10):
        game.get()
    assert game.state["version"] == 2
