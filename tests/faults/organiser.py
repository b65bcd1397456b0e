"""An organiser who runs one tournament after another, and notes what each must come to."""

from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import count
from random import Random

from tests.faults.retrying import Retrying
from tests.support.client import API, HOST_KEY
from tests.support.tournament import numbered

ROUNDS = 3
FINAL = ROUNDS + 1
TABLE_SIZE = 4
STARTING_CASH = 1500
LATECOMER = "Latecomer"
LONGEST_PAUSE_SECONDS = 0.3


class UnexpectedReplyError(Exception):
    pass


@dataclass
class Notes:
    """All that the servers have acknowledged of one tournament."""

    id: str
    name: str
    token: str
    players: list[str]
    dropped: set[str] = field(default_factory=set)
    keys: list[str] = field(default_factory=list)
    # By round: its tables, as the reply to its start had them.
    rounds: dict[int, list[dict]] = field(default_factory=dict)
    # By game: the orders for the clock that it must have had, and the keys of its own actions.
    orders: dict[str, list[dict]] = field(default_factory=lambda: defaultdict(list))
    table_keys: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    # For each table that has finished: its round, and each player's net worth.
    results: list[tuple[int, dict[str, int]]] = field(default_factory=list)

    @property
    def path(self):
        return f"{API}/tournaments/{self.id}"


class Organiser:
    def __init__(self, seed, servers):
        # Apart from the retries, so that the seed fixes the tournaments whatever the timing.
        self._chance, self._servers = Random(f"tournaments {seed}"), servers
        self._devices = [Retrying(servers, Random(f"device {n} {seed}")) for n in range(2)]
        self._keys = (f"organiser-{number}" for number in count(1))
        self.tournaments, self.findings = [], []

    @property
    def retries(self):
        return sum(device.retries for device in self._devices)

    def play(self, stop):
        with ThreadPoolExecutor(len(self._devices)) as self._pool:
            try:
                for number in count(1):
                    for _ in self._steps(self._open(f"Cup {number}")):
                        if stop.wait(self._chance.uniform(0, LONGEST_PAUSE_SECONDS)):
                            return
            except UnexpectedReplyError as error:
                self.findings.append(str(error))

    def _open(self, name):
        """There is no key for this, so a lost reply leaves a spare tournament of the same name."""
        players = numbered(TABLE_SIZE * self._chance.choice([3, 4]))
        asked = {
            "name": name,
            "players": players,
            "rounds": ROUNDS,
            "seating": self._chance.choice(["draw", "standings"]),
            "tie_breaks": ["net_worth"],
            "seed": self._chance.randrange(10**6),
        }
        reply = self._devices[0].send(lambda x: x.post(f"{API}/tournaments", asked, HOST_KEY))
        _need_accepted(name, reply)
        notes = Notes(reply.json["id"], name, reply.json["organiser_token"], players)
        self.tournaments.append(notes)
        return notes

    def _steps(self, notes):
        """It yields wherever the run may stop."""
        yield from self._round(notes, 1)
        # One comes and one goes, so that every table still has four.
        leaving = self._chance.choice(notes.players)
        self._act(notes, {"type": "add_player", "name": LATECOMER})
        notes.players.append(LATECOMER)
        yield
        self._act(notes, {"type": "drop_player", "name": leaving})
        notes.dropped.add(leaving)
        yield
        for number in range(2, FINAL + 1):
            yield from self._round(notes, number)

    def _round(self, notes, number):
        """Time is added before each result, so also while some tables have finished."""
        running = list(self._start(notes, number))
        self._chance.shuffle(running)
        on_paper = self._chance.choice(running) if number == 2 else None
        yield
        for kind in ("pause", "resume"):
            self._order(notes, number, running, {"type": kind})
            yield
        while running:
            self._order(notes, number, running, {"type": "add_time", "minutes": len(running)})
            yield
            table = running.pop()
            worths = self._worths(table["players"])
            if table is on_paper:
                self._type_in(notes, number, table["number"], worths)
            else:
                self._end_game(notes, table["game"], worths)
            notes.results.append((number, worths))
            yield

    def _start(self, notes, number):
        keys = next(self._keys), next(self._keys)
        replies = self._from_both_devices(notes, {"type": "start_round", "round": number}, keys)
        (key, won), (_, lost) = sorted(zip(keys, replies, strict=True), key=lambda x: x[1].status)
        _need_accepted(f"{notes.name}: Starting round {number}", won)
        notes.keys.append(key)
        started = won.json["final"] if number == FINAL else won.json["rounds"][number - 1]
        notes.rounds[number] = started["tables"]
        if lost.status != 409 or lost.json["code"] != "round_begun":
            raise UnexpectedReplyError(
                f"{notes.name}: Round {number}'s other start got {lost.status}: {lost.text[:300]}"
            )
        return started["tables"]

    def _order(self, notes, number, running, order):
        """Under one key, so that two servers take it to the tables at the same time."""
        key = next(self._keys)
        for reply in self._from_both_devices(notes, order | {"round": number}, (key, key)):
            _need_accepted(f"{notes.name}: {order}", reply)
        notes.keys.append(key)
        for table in running:
            notes.orders[table["game"]].append(order)

    def _worths(self, names):
        """So far apart that no two players tie, at a table or in the standings."""
        gains = [0, *self._chance.sample(range(1, 10**9), len(names) - 1)]
        self._chance.shuffle(gains)
        return {name: STARTING_CASH + gain for name, gain in zip(names, gains, strict=True)}

    def _type_in(self, notes, number, table, worths):
        players = [{"name": name, "net_worth": worth} for name, worth in worths.items()]
        action = {"type": "enter_result", "round": number, "table": table, "players": players}
        self._act(notes, action)

    def _end_game(self, notes, game_id, worths):
        gifts = [
            {"type": "transfer", "from": "bank", "to": name, "amount": worth - STARTING_CASH}
            for name, worth in worths.items()
            if worth > STARTING_CASH
        ]
        for action in (*gifts, {"type": "end"}):
            notes.table_keys[game_id].append(self._post(notes, f"{API}/games/{game_id}", action))

    def _act(self, notes, action):
        notes.keys.append(self._post(notes, notes.path, action))

    def _post(self, notes, path, action):
        key = next(self._keys)
        reply = self._devices[0].send(_request(path, notes.token, action, key))
        _need_accepted(f"{notes.name}: {action}", reply)
        return key

    def _from_both_devices(self, notes, action, keys):
        servers = self._chance.sample(self._servers, len(keys))
        sent = [
            self._pool.submit(device.send, _request(notes.path, notes.token, action, key), x.client)
            for device, key, x in zip(self._devices, keys, servers, strict=True)
        ]
        return [each.result() for each in sent]


def _request(path, token, action, key):
    return lambda client: client.post(f"{path}/actions", action, token, {"Idempotency-Key": key})


def _need_accepted(what, reply):
    if reply.status != 201:
        raise UnexpectedReplyError(f"{what} got {reply.status}: {reply.text}")
