"""A Windows Python under Wine, in the prefix that the environment names."""

import os
import pty
import re
import signal
import subprocess
import threading
from contextlib import contextmanager, suppress
from pathlib import Path, PureWindowsPath

import psutil

from tests.support.server import ENVIRONMENT, Server

DRIVE = Path(os.environ["WINEPREFIX"], "drive_c")


def windows_path(path):
    return str(PureWindowsPath("C:/", path.relative_to(DRIVE)))


class Wine:
    def __init__(self, python):
        self.python = Path(python)
        self.boardbank = ("wine", str(python), "-m", "api")

    def run(self, *command, status=0, env=None):
        """Its output, in bytes."""
        done = subprocess.run(
            command,
            env=os.environ | ENVIRONMENT | (env or {}),
            cwd=DRIVE,
            input=b"",
            capture_output=True,
            timeout=120,
        )
        assert done.returncode == status, done
        assert b"Traceback" not in done.stderr, done
        return done.stdout + (done.stderr if status else b"")

    @contextmanager
    def started(self, *command):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with subprocess.Popen(command, cwd=DRIVE, **pipes) as process:
            try:
                yield process
            finally:
                process.kill()
                said = process.stderr.read1()
                assert b"Traceback" not in said, said

    def evaluate(self, code, env=None):
        return self.run("wine", self.python, "-c", code, env=env).decode().strip()

    def on_a_console(self, *command):
        """Its output, which Wine's console passes on to a terminal."""
        screen, line = pty.openpty()
        with subprocess.Popen(command, cwd=DRIVE, stdin=line, stdout=line, stderr=line) as process:
            os.close(line)
            shown = b""
            with suppress(OSError):
                while piece := os.read(screen, 10_000):
                    shown += piece
        os.close(screen)
        assert process.returncode == 0, shown
        return re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", " ", shown.decode())

    def set_registry(self, key, name, value):
        which = ("/v", name) if name else ("/ve",)
        self.run("wine", "reg", "add", key, *which, "/d", value, "/f")

    def command_lines(self):
        """Of this Python's processes. Wine makes none of them another's child."""
        lines = (" ".join(each.info["cmdline"] or ()) for each in psutil.process_iter(["cmdline"]))
        return [line for line in lines if line.lstrip('"').startswith(self._spellings)]

    @property
    def _spellings(self):
        return str(self.python), windows_path(self.python)


class WineServer(Server):
    """Python under Wine cannot write its output to a file of Linux's, so it gets a pipe."""

    def start(self, *, wait=True):
        self.process = subprocess.Popen(
            self._command,
            env=self._env,
            cwd=DRIVE,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        threading.Thread(target=self._keep, args=(self.process.stdout,), daemon=True).start()
        if wait:
            self.wait_until_up()

    def _keep(self, pipe):
        for line in pipe:
            os.write(self._log.fileno(), line.decode(errors="replace").encode())

    def stop(self):
        """Wine turns this signal into Ctrl+C."""
        self.process.send_signal(signal.SIGINT)
        try:
            return self.process.wait(20)
        finally:
            self.kill()
