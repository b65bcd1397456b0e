"""Asking who holds a port of this computer, without telling it any secret."""

import asyncio
import hmac
import re
import secrets
import socket
from contextlib import closing
from enum import Enum, auto
from urllib.parse import urlsplit

from api.services.hosting.addresses import local_url
from api.services.hosting.proofs import CHALLENGE_HEADER, PROOF_HEADER, proof
from api.services.hosting.settings import Settings

# Windows takes two seconds to report that nobody listens.
CONNECT_SECONDS = 0.5
ANSWER_SECONDS = 3
PROOF_LINE = re.compile(rf"\r\n{PROOF_HEADER}: ([0-9a-f]+)\r\n".encode(), re.IGNORECASE)


class Holder(Enum):
    NOBODY = auto()
    OUR_BOARDBANK = auto()
    # It says that it is one, and has another host key.
    OTHER_BOARDBANK = auto()
    STRANGER = auto()


def holder_of(settings: Settings) -> Holder:
    """Whoever this computer's browser would reach."""
    return asyncio.run(_ask(settings))


async def _ask(settings: Settings) -> Holder:
    url, challenge = urlsplit(local_url(settings)), secrets.token_hex(16)
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        async with asyncio.timeout(CONNECT_SECONDS):
            reader, writer = await asyncio.open_connection(
                url.hostname, settings.port, family=family
            )
    except (OSError, ValueError):
        return Holder.NOBODY
    with closing(writer):
        writer.write(
            f"GET /healthz HTTP/1.1\r\nHost: {url.netloc}\r\n"
            f"{CHALLENGE_HEADER}: {challenge}\r\nConnection: close\r\n\r\n".encode()
        )
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                head = await reader.readuntil(b"\r\n\r\n")
        except (OSError, EOFError, asyncio.LimitOverrunError):
            return Holder.STRANGER
        if not (given := PROOF_LINE.search(head)):
            return Holder.STRANGER
        address, port, *_ = writer.get_extra_info("peername")
    expected = proof(settings.host_key, challenge, address, port).encode()
    is_ours = settings.host_key and hmac.compare_digest(given[1], expected)
    return Holder.OUR_BOARDBANK if is_ours else Holder.OTHER_BOARDBANK
