"""A real `boardbank serve` process on loopback."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from tests.support.client import HOST_KEY, Client

BOARDBANK = str(Path(sys.executable).with_name("boardbank"))
# Every report that a browser opens is analysed.
ENVIRONMENT = {"BOARDBANK_HOST_KEY": HOST_KEY, "BOARDBANK_PLAY_OUTS": "40"}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def boardbank(*arguments, **options):
    """Run a command to its end."""
    command = [BOARDBANK, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


class Server:
    def __init__(
        self, db, *flags, program=(BOARDBANK, "serve"), env=None, wait=True, terminal=None
    ):
        self.port = free_port()
        self.db = db
        place = ["--host", "127.0.0.1", "--port", str(self.port)]
        self._command = [*program, *place, *(["--db", str(db)] if db else []), *flags]
        self._env = os.environ | ENVIRONMENT | (env or {})
        self._terminal = terminal
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self.client = Client(self.port)
        self.start(wait=wait)

    def start(self, *, wait=True):
        self.process = subprocess.Popen(
            self._command,
            env=self._env,
            cwd=tempfile.gettempdir(),
            stdin=subprocess.DEVNULL,
            stdout=self._terminal or self._log,
            stderr=self._log,
        )
        if wait:
            self.wait_until_up()

    def wait_until_up(self):
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline and self.process.poll() is None:
            with suppress(OSError):
                if self.client.get("/healthz").status == 200:
                    return
            time.sleep(0.02)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.output}")

    @property
    def output(self):
        return os.pread(self._log.fileno(), 10**7, 0).decode()

    def kill(self):
        """SIGKILL, for its workers too."""
        if self.process.poll() is None:
            workers = psutil.Process(self.process.pid).children(recursive=True)
            self.process.kill()
            for worker in workers:
                with suppress(psutil.NoSuchProcess):
                    worker.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(20)
        finally:
            self.kill()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()
