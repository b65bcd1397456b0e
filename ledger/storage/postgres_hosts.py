"""From a PostgreSQL URL to a connection with one of its hosts."""

import re
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from ledger.errors import CannotOpen

# libpq waits for minutes by default. The URL's own values win over these.
TIME_OUTS = {
    "connect_timeout": "2",
    "keepalives_idle": "5",
    "keepalives_interval": "1",
    "keepalives_count": "3",
    "tcp_user_timeout": "4000",
}

PLACE = ("host", "hostaddr", "port")


class Hosts:
    """The host that answered last is tried first: a silent one costs a whole time-out each time."""

    def __init__(self, url: str) -> None:
        self._given = self._preferred = _parameters(url)

    def parameters(self) -> dict[str, Any]:
        return self._preferred

    def prefer_host_of(self, connection: psycopg.Connection[Any]) -> None:
        lists = {key: str(self._given[key]).split(",") for key in PLACE if key in self._given}
        lists = {key: values for key, values in lists.items() if len(values) > 1}
        info = connection.info
        reached = {"host": info.host, "hostaddr": info.hostaddr, "port": str(info.port)}
        for at, place in enumerate(zip(*lists.values(), strict=False)):
            if all(value in ("", reached[key]) for key, value in zip(lists, place, strict=True)):
                self._preferred = self._given | {
                    key: ",".join(values[at:] + values[:at]) for key, values in lists.items()
                }
                return

    def start_afresh(self) -> None:
        self._preferred = self._given


def cause_of(error: BaseException) -> str:
    """In one line, with each host that was tried, and without the details that quote a row."""
    first, *others = str(error).strip().splitlines() or [type(error).__name__]
    return "; ".join([line[2:] for line in others if line.startswith("- ")] or [first])


def without_password(url: str) -> str:
    """It hides too much rather than too little: a password may hold an unescaped @ or &."""
    url = re.sub(r"([?&]\w*password=).*", r"\1…", " ".join(url.split()))
    return re.sub(r"(://[^:/]*):.*@", r"\1@", url)


def _parameters(url: str) -> dict[str, Any]:
    shown = without_password(url)
    try:
        given = conninfo_to_dict(url)
    except (psycopg.Error, UnicodeError) as error:
        # libpq quotes the part that it stumbled on, which may be the password.
        cause, _, quoted = " ".join(str(error).split()).partition(": ")
        if "query parameter" in cause and quoted.strip('"') in shown:
            cause += f": {quoted}"
        raise CannotOpen(f"{shown} is not a PostgreSQL URL: {cause}") from error
    # After an unescaped @ or /, libpq takes part of a password for the host or the port.
    host, port = str(given.get("host", "")), str(given.get("port", ""))
    if re.match(r"[^/].*@", host) or not re.fullmatch(r"[0-9, ]*", port):
        raise CannotOpen(
            f"{shown} is not a PostgreSQL URL: check its host and port. "
            "In a password, write @ as %40 and / as %2F."
        )
    return {"client_encoding": "utf8", **TIME_OUTS, **given}
