"""A PostgreSQL server of our own, on loopback, in a temporary folder."""

import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg

from tests.support.server import free_port

HOW_TO_GET_IT = (
    "PostgreSQL's programs are not installed: `apt install postgresql` or `brew install postgresql`"
)


def programs_folder():
    on_path = shutil.which("initdb")
    if on_path:
        return Path(on_path).resolve().parent
    return max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=Path()).parent


def is_installed():
    return (programs_folder() / "initdb").exists()


class Postgres:
    def __init__(self, *, standby_of=None, port=None):
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        self.folder = Path(tempfile.mkdtemp(prefix="boardbank-postgres-"))
        if self._user:
            shutil.chown(self.folder, self._user)
        self.data = self.folder / "data"
        self.port = port or free_port()
        if standby_of:
            source = standby_of.url("postgres")
            self._run("pg_basebackup", "-d", source, "-D", self.data, "-R", "--checkpoint=fast")
        else:
            self._run("initdb", "-D", self.data, "-U", "bank", "-A", "trust", "-E", "UTF8", "-N")
        self.start()

    def _run(self, program, *arguments, check=True):
        command = [programs_folder() / program, *arguments]
        done = subprocess.run(command, user=self._user, cwd=self.folder, capture_output=True)
        if check and done.returncode:
            raise RuntimeError(f"{program} failed: {done.stdout.decode()} {done.stderr.decode()}")

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder}"
        self._run("pg_ctl", "start", "-D", self.data, "-l", self.folder / "log", "-o", options)

    def stop(self, mode="immediate"):
        self._run("pg_ctl", "stop", "-D", self.data, "-m", mode, check=False)

    def processes(self):
        """The server that we started, and its children."""
        server = psutil.Process(int((self.data / "postmaster.pid").read_text().split()[0]))
        return [server, *server.children()]

    def signal_all(self, number):
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                process.send_signal(number)

    @contextmanager
    def frozen(self):
        """Its sockets stay open, and nothing answers."""
        self.signal_all(signal.SIGSTOP)
        try:
            yield
        finally:
            self.signal_all(signal.SIGCONT)

    def set(self, **settings):
        for name, value in settings.items():
            self.sql(f"ALTER SYSTEM SET {name} = '{value}'")
        self.sql("SELECT pg_reload_conf()")

    def promote(self):
        self._run("pg_ctl", "promote", "-D", self.data)

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder)

    def url(self, database):
        return f"postgresql://bank@127.0.0.1:{self.port}/{database}"

    def sql(self, statement, database="postgres"):
        with psycopg.connect(self.url(database), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def new_database(self):
        name = f"games_{secrets.token_hex(4)}"
        self.sql(f"CREATE DATABASE {name}")
        return self.url(name)


if __name__ == "__main__":
    # Run a command with the URL of an empty database as its last argument.
    cluster = Postgres()
    try:
        sys.exit(subprocess.run([*sys.argv[1:], cluster.new_database()]).returncode)
    finally:
        cluster.remove()
