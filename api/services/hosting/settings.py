"""What a server was started with."""

import os
import secrets
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

from ledger.errors import CannotOpen
from ledger.storage.address import is_postgres


@dataclass(frozen=True)
class Settings:
    db: str
    host_key: str
    host: str = "0.0.0.0"
    port: int = 8000
    workers: int = 1
    allowed_hosts: tuple[str, ...] = ()
    allowed_origins: tuple[str, ...] = ()
    public_url: str | None = None
    trusted_proxies: tuple[str, ...] = ()
    require_host_key: bool = False
    log_level: str = "warning"
    play_outs: int | None = None
    # The demo's games, of which every visitor is a banker.
    showcase: tuple[str, ...] = ()


def cores() -> int:
    """Those that this process may use, where the system tells."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def data_folder() -> Path:
    return user_data_path("boardbank", appauthor=False)


def default_db() -> str:
    return str(data_folder() / "games.db")


def host_key_file(db: str) -> Path:
    if is_postgres(db):
        return data_folder() / "postgresql.host-key"
    return Path(f"{db}.host-key").expanduser()


def host_key_if_stored(db: str) -> str:
    with suppress(OSError, RuntimeError, ValueError):
        return host_key_file(db).read_text(encoding="ascii").strip()
    return ""


def stored_host_key(db: str) -> str:
    path = host_key_file(db)
    try:
        if not path.exists():
            _write_new_key(path)
        key = path.read_text(encoding="ascii").strip()
    except (OSError, UnicodeError) as error:
        raise CannotOpen(
            f"Cannot keep the host key in {path} ({error}). Set BOARDBANK_HOST_KEY instead."
        ) from error
    if not key:
        raise CannotOpen(f"The host key in {path} is empty. Delete the file to get a new one.")
    return key


def _write_new_key(path: Path) -> None:
    """A temporary file is its owner's alone, and linking it lets only one process's key win."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=path.parent)
    try:
        with os.fdopen(handle, "w", encoding="ascii") as file:
            file.write(secrets.token_urlsafe(24) + "\n")
            file.flush()
            os.fsync(handle)
        os.link(draft, path)
    except OSError:
        # Either another process won, or the disk has no links.
        if not path.exists():
            os.replace(draft, path)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(draft)
