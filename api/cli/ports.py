"""Where `--open` leads: to a Boardbank that is running, or to a port for a new one."""

from dataclasses import replace

from filelock import BaseFileLock, FileLock, Timeout

from api.cli.holders import Holder, holder_of
from api.services.hosting.settings import Settings, data_folder
from api.serving.server import PortTaken, in_use, with_free_port
from ledger.errors import CannotOpen

PORTS_TO_TRY = 10
TURN_SECONDS = 60


def wait_for_turn() -> BaseFileLock:
    """Hold it until the server answers, so that a second double-click finds that server."""
    turn = FileLock(data_folder() / "starting.lock", thread_local=False)
    try:
        turn.acquire(timeout=TURN_SECONDS)
    except Timeout as error:
        raise CannotOpen("Another Boardbank is still starting. Close it, and try again.") from error
    except OSError as error:
        raise CannotOpen(f"Cannot write to {data_folder()}: {error.strerror}.") from error
    return turn


def find_port(settings: Settings, *, may_move: bool, any_boardbank: bool) -> tuple[int, Holder]:
    """The first that is free, or has a Boardbank that will do."""
    if settings.port == 0:
        return with_free_port(settings).port, Holder.NOBODY
    last = min(settings.port + PORTS_TO_TRY - 1, 65535) if may_move else settings.port
    for port in range(settings.port, last + 1):
        there = replace(settings, port=port)
        # Windows and macOS let us listen on every address while another program has 127.0.0.1.
        holder = holder_of(there)
        if holder is Holder.OUR_BOARDBANK or (holder is Holder.OTHER_BOARDBANK and any_boardbank):
            return port, holder
        if holder is Holder.NOBODY:
            try:
                return with_free_port(there).port, holder
            except PortTaken:
                if not may_move:
                    raise
    if not may_move:
        raise in_use(settings.port)
    raise CannotOpen(f"Ports {settings.port} to {last} are all in use. Choose one with --port.")
