"""The process of a browser or its driver, which is ended together with all that it started."""

import os
import signal
import subprocess
from contextlib import contextmanager, suppress


class DriverError(Exception):
    """A command was refused, as it is while one page gives way to the next."""


@contextmanager
def running(command, home, env=None, **options):
    """It sees nothing of the user's desktop, settings or proxies, and writes to `home/log`."""
    own = {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home), "LANG": "C.UTF-8"}
    no_buses = {f"DBUS_{bus}_BUS_ADDRESS": "disabled:" for bus in ("SESSION", "SYSTEM")}
    with (home / "log").open("ab") as log:
        process = subprocess.Popen(
            command,
            env=own | no_buses | (env or {}),
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
            **options,
        )
    try:
        yield process
    finally:
        # Asked first, since a killed Xvfb leaves its socket behind.
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(10)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
