"""What a host does to a store while its games run: copying, restoring, and taking a game back."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count

from api.services.tournaments.auditing import audit_tournament
from domain.refusals import Refusal
from ledger.ledger import Ledger
from ledger.storage.address import open_store
from ledger.transfer.copying import carry_game
from tests.support.client import HOST_KEY, RemoteGame
from tests.support.server import boardbank
from tests.support.tournament import Cup
from tests.support.waiting import wait_for

GIFT = {"type": "transfer", "from": "bank", "to": "Ann", "amount": 1}
WRITERS = 6
REPLACEMENTS = 2


class Chores:
    def __init__(self, cluster, tables, tournaments, chance):
        self._cluster, self._tables, self._chance = cluster, tables, chance
        self._tournaments = tournaments
        self._client = cluster.servers[0].client
        self._files = (cluster.folder / f"backup-{number}" for number in count())
        self._find = cluster.findings.append

    def do(self, chore):
        """A server may not have noticed yet that the last fault cut its connections."""
        for server in self._cluster.servers:
            server.wait_until_up()
        getattr(self, chore)()

    def _run(self, *command):
        done = boardbank(*command)
        if done.returncode:
            self._find(f"boardbank {command[0]} failed: {done.stderr[-500:]}")

    def _new_phone(self, game):
        """Whichever phone had Bob's seat is shut out."""
        reply = game.post("/seats/move", {"player": "Bob"}).expect(201)
        return RemoteGame(self._client, game.id, reply.json["token"])

    def _signed_so_far(self):
        return {notes.id: list(notes.keys) for notes in list(self._tournaments)}

    def _need_tournaments(self, what, db, signed):
        """The audit finds a round that was carried without its games."""
        with closing(open_store(str(db))) as store:
            ledger = Ledger(store)
            for tournament_id, keys in signed.items():
                if not ledger.tournaments.exists(tournament_id):
                    self._find(f"Tournament {tournament_id}: {what} lacks it.")
                    continue
                record = ledger.tournaments.read(tournament_id).record[1:]
                if [each.key for each in record[: len(keys)]] != keys:
                    self._find(f"Tournament {tournament_id}: {what} lacks actions older than it.")
                if audit_tournament(ledger, tournament_id).findings:
                    self._find(f"Tournament {tournament_id}: {what} fails its audit.")

    def copy_the_store(self):
        game = self._chance.choice(self._tables).game
        old = self._new_phone(game)
        self._run("copy", self._cluster.url, self._cluster.mirror)
        new = self._new_phone(game)
        acknowledged = {t.game.id: t.acknowledged[-1][1] for t in self._tables if t.acknowledged}
        signed = self._signed_so_far()
        self._run("copy", self._cluster.url, self._cluster.mirror)
        self._need_tournaments("A copy", self._cluster.mirror, signed)
        with closing(open_store(self._cluster.mirror)) as store:
            copy = Ledger(store)
            if copy.seats.grant(game.id, old.token) or not copy.seats.grant(game.id, new.token):
                self._find(f"Game {game.id}: A copy did not bring a seat that had moved.")
            for game_id, version in acknowledged.items():
                if copy.open(game_id).timeline.game.version < version:
                    self._find(f"Game {game_id}: A copy lacks actions that were older than it.")

    def restore_a_backup(self):
        """That the running games and tournaments lose nothing is for their own checks to see."""
        game, backup = self._chance.choice(self._tables).game, next(self._files)
        old, deleted = self._new_phone(game), self._client.new_game()
        cup = Cup(self._client)
        cup.do("start_round", round=1)
        cup.game(1, 1).do("end")
        state, signed = cup.state, self._signed_so_far()
        self._run("backup", backup, "--db", self._cluster.url)
        self._need_tournaments("A backup", backup, signed)
        self._new_phone(game)
        for each in (deleted, cup):
            path = f"{each.path}?confirm={each.id}"
            self._client.request("DELETE", path, None, HOST_KEY).expect(200)
        self._run("restore", backup, "--db", self._cluster.url)
        if deleted.get().status != 200:
            self._find(f"Game {deleted.id}: A restore did not bring it back.")
        if cup.get().json != state:
            self._find(f"Tournament {cup.id}: A restore did not bring it back as it was.")
        if old.get().status != 401:
            self._find(f"Game {game.id}: A restore let a phone back in that was shut out.")

    def take_a_busy_game_back(self):
        """The backup holds this game alone, since the bots could not go back with theirs."""
        game, backup = self._client.new_game(), str(next(self._files))
        with closing(open_store(self._cluster.url)) as live, closing(open_store(backup)) as kept:
            carry_game(live, kept, game.id)
        stop, replaced, since = threading.Event(), threading.Event(), []

        def give(server):
            while not stop.is_set():
                counts = replaced.is_set()
                reply = game.through(server.client).act(GIFT)
                if reply.status not in (201, 503):
                    self._find(f"Game {game.id}: Beside a restore, an action got {reply.text}")
                    return
                if counts and reply.status == 201:
                    since.append(reply.json["events"][-1])

        servers = self._cluster.servers
        with ThreadPoolExecutor(WRITERS) as pool:
            writers = [pool.submit(give, servers[n % len(servers)]) for n in range(WRITERS)]
            try:
                for _ in range(REPLACEMENTS):
                    self._run("restore", backup, "--db", self._cluster.url, "--replace", "--yes")
                replaced.set()
                wait_for(lambda: len(since) > 2 * WRITERS or any(w.done() for w in writers))
            finally:
                stop.set()
            for writer in writers:
                writer.result()
        for finding in self._after_a_replacement(game, since):
            self._find(f"Game {game.id}: After a restore, {finding}.")

    def _after_a_replacement(self, game, acknowledged):
        with closing(open_store(self._cluster.url)) as store:
            try:
                afresh = Ledger(store).open(game.id).timeline.game
            except Refusal as refusal:
                yield f"it cannot be opened: {refusal.code}"
                return
        stored = {event["hash"] for event in game.events()}
        if not game.get("/audit").json["ok"]:
            yield "its audit fails"
        if any(event["hash"] not in stored for event in acknowledged):
            yield "an acknowledged action is missing"
        for server in self._cluster.servers:
            if game.through(server.client).cash["Ann"] != afresh.players["Ann"].cash:
                yield "a server's state is not the one in the store"
