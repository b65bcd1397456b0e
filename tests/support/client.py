"""A small client for the API of a real server."""

import http.client
import json
import select
import threading
from dataclasses import dataclass
from functools import cached_property

HOST_KEY = "the-host-key-of-the-tests"
API = "/api/v1"


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @cached_property
    def json(self):
        return json.loads(self.body)

    @property
    def text(self):
        return self.body.decode()

    def expect(self, status):
        assert self.status == status, self.text
        return self


class Client:
    """Each thread keeps a connection of its own."""

    def __init__(self, port):
        self.port = port
        self._local = threading.local()

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)

    def request(self, method, path, body=None, token=None, headers=None):
        """A dict or a list is sent as JSON, and anything else as it is."""
        sent = {"Authorization": f"Bearer {token}"} if token else {}
        if isinstance(body, dict | list):
            body = json.dumps(body).encode()
            sent["Content-Type"] = "application/json"
        connection = getattr(self._local, "connection", None) or self.connect()
        self._local.connection = connection
        if connection.sock and select.select([connection.sock], [], [], 0)[0]:
            connection.close()  # The server hung up since the last reply.
        try:
            connection.request(method, path, body, sent | (headers or {}))
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())
        except (OSError, http.client.HTTPException) as error:
            connection.close()
            raise ConnectionError(error) from error

    def get(self, path, token=None, headers=None):
        return self.request("GET", path, None, token, headers)

    def post(self, path, body=None, token=None, headers=None):
        return self.request("POST", path, body, token, headers)

    def new_game(self, *, start=True, **creation):
        """Ann and Bob unless others are named, with the first of them to throw."""
        creation.setdefault("players", ["Ann", "Bob"])
        made = self.post(f"{API}/games", creation, HOST_KEY).expect(201).json
        game = RemoteGame(self, made["id"], made["banker_token"], made["join_code"])
        if start:
            game.do("start", first=creation["players"][0])
        return game


@dataclass
class RemoteGame:
    """A game as the holder of one token sees it."""

    client: Client
    id: str
    token: str
    join_code: str | None = None

    @property
    def path(self):
        return f"{API}/games/{self.id}"

    def through(self, client):
        return RemoteGame(client, self.id, self.token, self.join_code)

    def get(self, tail="", headers=None):
        return self.client.get(self.path + tail, self.token, headers)

    def post(self, tail, body=None, headers=None):
        return self.client.post(self.path + tail, body, self.token, headers)

    def act(self, action, headers=None):
        return self.post("/actions", action, headers)

    def do(self, kind, player=None, **fields):
        """An action that must be accepted."""
        action = {"type": kind, **({"player": player} if player else {}), **fields}
        return self.act(action).expect(201).json

    @property
    def state(self):
        return self.get().expect(200).json

    @property
    def cash(self):
        return {player["name"]: player["cash"] for player in self.state["players"]}

    def events(self):
        found, after = [], 0
        while after is not None:
            page = self.get(f"/events?after={after}").expect(200).json
            found += page["events"]
            after = page["next"]
        return found

    def join(self, name=None):
        asked = {"code": self.join_code, **({"name": name} if name else {})}
        joined = self.client.post(f"{API}/join", asked).expect(201).json
        return RemoteGame(self.client, joined["id"], joined["token"])

    def stream(self, headers=None, query=""):
        return EventStream(self, headers or {}, query)


class EventStream:
    def __init__(self, game, headers, query=""):
        self._connection = game.client.connect()
        headers = ({"Authorization": f"Bearer {game.token}"} if game.token else {}) | headers
        self._connection.request("GET", f"{game.path}/stream{query}", headers=headers)
        self.response = self._connection.getresponse()

    def message(self):
        """The fields of the next message that has data, or None once the stream has ended."""
        fields = {}
        # A line without its end was cut off with the connection.
        while (line := self.response.readline()).endswith(b"\n"):
            if line.strip():
                name, _, value = line.decode().partition(":")
                fields[name] = value.strip()
            elif "data" in fields:
                return fields
            else:
                fields = {}
        return None

    def action(self):
        while (message := self.message()) and "event" in message:
            pass
        return message and json.loads(message["data"])

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.response.close()
        self._connection.close()
