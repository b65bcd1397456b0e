"""`boardbank serve`, with a bare Flask application beside it that makes one durable insert."""

import os
import sqlite3
import threading

from flask import Flask, request
from psycopg_pool import ConnectionPool

from api.cli import main
from api.serving import application
from ledger.storage.address import is_postgres
from ledger.storage.postgres import POOL_SIZE, PostgresStore

TABLE = "CREATE TABLE IF NOT EXISTS bare (body TEXT)"


def on_postgres(url):
    pool = ConnectionPool(url, kwargs={"autocommit": True}, max_size=POOL_SIZE, open=True)

    def execute(sql, *parameters):
        with pool.connection() as connection:
            connection.execute(sql.replace("?", "%s"), parameters)

    return execute


def on_sqlite(path):
    connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    connection.execute("PRAGMA synchronous = FULL")
    lock = threading.Lock()

    def execute(sql, *parameters):
        with lock:
            connection.execute(sql, parameters)

    return execute


class WithBareRoute(application.Application):
    def __init__(self, settings):
        super().__init__(settings)
        ours, bare = self.flask, Flask("bare")
        execute = (on_postgres if is_postgres(settings.db) else on_sqlite)(settings.db)
        execute(TABLE)

        @bare.post("/bare")
        def insert():
            execute("INSERT INTO bare VALUES (?)", request.get_data(as_text=True))
            return {"done": True}, 201

        def either(environ, start_response):
            return (bare if environ["PATH_INFO"] == "/bare" else ours)(environ, start_response)

        self.flask = either


if __name__ == "__main__":
    if os.environ.get("WITHOUT_THE_SHORTCUT"):
        del PostgresStore.append
    application.Application = WithBareRoute
    main()
