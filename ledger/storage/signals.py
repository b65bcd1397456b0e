"""Waking other processes through LISTEN and NOTIFY.

A signal is only a hint: one that is lost is made up for by polling.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psycopg

CHANNEL = "boardbank"
PAUSE_SECONDS = 0.5
BATCH_SECONDS = 0.02


class Signals:
    def __init__(self, connect: Callable[[], psycopg.Connection[Any]]) -> None:
        self._connect = connect
        self._closed = threading.Event()
        self._news = threading.Condition()
        self._unsent: set[str] = set()
        self._sending = False

    def announce(self, game_id: str) -> None:
        """Sent from another connection, since a NOTIFY inside an append makes commits queue."""
        with self._news:
            self._unsent.add(game_id)
            self._news.notify()
            if not self._sending:
                self._sending = True
                self._keep_doing(self._send)

    def listen(self, changed: Callable[[str], None]) -> None:
        def hear(connection: psycopg.Connection[Any]) -> None:
            connection.execute(f"LISTEN {CHANNEL}")
            while not self._closed.is_set():
                for notice in connection.notifies(timeout=PAUSE_SECONDS):
                    changed(notice.payload)

        self._keep_doing(hear)

    def _send(self, connection: psycopg.Connection[Any]) -> None:
        connection.execute("SET synchronous_commit = off")
        while not self._closed.is_set():
            with self._news:
                self._news.wait_for(lambda: self._unsent or self._closed.is_set())
                game_ids, self._unsent = list(self._unsent), set()
            sql = "SELECT pg_notify(%s, id) FROM unnest(%s::text[]) AS id"
            connection.execute(sql, (CHANNEL, game_ids))
            self._closed.wait(BATCH_SECONDS)

    def _keep_doing(self, job: Callable[[psycopg.Connection[Any]], None]) -> None:
        def run() -> None:
            while not self._closed.is_set():
                with suppress(psycopg.Error), self._connect() as connection:
                    job(connection)
                self._closed.wait(PAUSE_SECONDS)

        threading.Thread(target=run, name="boardbank-signals", daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        with self._news:
            self._news.notify()
