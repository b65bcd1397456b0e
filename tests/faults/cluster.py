"""Three servers, their store, and the ways to break them."""

import signal
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.postgres import Postgres
from tests.support.server import Server, free_port
from tests.support.waiting import wait_for

SERVERS = 3
LIMIT_SECONDS = 5


class Cluster:
    """On one SQLite file."""

    def __init__(self, program, chance):
        self._program, self._chance, self._exits = program, chance, ExitStack()
        self.findings, self.refusal_times, self.recovery_times = [], [], []

    def __enter__(self):
        with self._exits as exits:
            self.folder = Path(exits.enter_context(TemporaryDirectory(prefix="boardbank-faults-")))
            self.url, self.mirror = self._make_stores()
            # They start together on an empty database.
            self.servers = [
                exits.enter_context(Server(self.url, program=self._program, wait=False))
                for _ in range(SERVERS)
            ]
            for server in self.servers:
                server.wait_until_up()
            self._exits = exits.pop_all()
        return self

    def __exit__(self, *error):
        self._exits.close()

    def _make_stores(self):
        """The one that is served, and one of the other kind to copy it to."""
        postgres = self._exits.enter_context(self._removed(Postgres()))
        return str(self.folder / "games.db"), postgres.new_database()

    def kill_a_server(self):
        server = self._chance.choice(self.servers)
        server.kill()
        server.start()

    @contextmanager
    def _removed(self, postgres):
        try:
            yield postgres
        finally:
            if postgres.folder.exists():
                postgres.remove()


class PostgresCluster(Cluster):
    """On a primary and its synchronous standby."""

    def _make_stores(self):
        self._primary = self._exits.enter_context(self._removed(Postgres()))
        self._primary.set(wal_retrieve_retry_interval="100ms")
        name = self._primary.new_database().rpartition("/")[2]
        self._add_standby(free_port())
        hosts = ",".join(f"127.0.0.1:{each.port}" for each in (self._primary, self._standby))
        url = f"postgresql://bank@{hosts}/{name}?target_session_attrs=read-write"
        return url, str(self.folder / "mirror.db")

    def _add_standby(self, port):
        standby = Postgres(standby_of=self._primary, port=port)
        self._standby = self._exits.enter_context(self._removed(standby))
        self._primary.set(synchronous_standby_names="*")
        self._wait_for_standby()

    def _wait_for_standby(self):
        wait_for(
            lambda: self._primary.sql("SELECT 1 FROM pg_stat_replication WHERE sync_state = 'sync'")
        )

    def drop_connections(self):
        self._primary.sql(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname LIKE 'games%'"
        )

    def restart_the_database(self):
        self._primary.stop(self._chance.choice(["fast", "immediate"]))
        self._expect_refusals()
        self._primary.start()
        self._expect_recovery()
        self._wait_for_standby()

    def freeze_the_database(self):
        with self._primary.frozen():
            self._expect_refusals()
        self._expect_recovery()

    def stop_the_standby(self):
        self._standby.stop("fast")

    def fail_over(self):
        lost = self._primary
        lost.signal_all(signal.SIGKILL)
        lost.remove()
        self._expect_refusals()
        self._primary = self._standby
        self._primary.set(synchronous_standby_names="")
        self._primary.promote()
        self._expect_recovery()
        self._add_standby(lost.port)

    def _expect_refusals(self):
        for server in self.servers:
            started = time.monotonic()
            reply = server.client.get("/healthz")
            self.refusal_times.append(took := time.monotonic() - started)
            if reply.status != 503 or not reply.headers["Retry-After"] or took > LIMIT_SECONDS:
                self.findings.append(
                    f"With no database, an answer was {reply.status} after {took:.1f} s."
                )

    def _expect_recovery(self):
        started = time.monotonic()
        for server in self.servers:
            wait_for(lambda server=server: server.client.get("/healthz").status == 200)
        self.recovery_times.append(took := time.monotonic() - started)
        if took > LIMIT_SECONDS:
            self.findings.append(f"Service was back only {took:.1f} s after the database.")
