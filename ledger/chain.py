"""The hash chain. Each line ends with the SHA-256 of the hash before it and of its own bytes."""

import hashlib

GENESIS = "0" * 64

_OPENING = b',"hash":"'
_CLOSING = b'"}'
_TAIL = len(_OPENING) + len(GENESIS) + len(_CLOSING)


def seal(previous: str, json_object: bytes) -> bytes:
    body = json_object.removesuffix(b"}")
    digest = hashlib.sha256(previous.encode() + body).hexdigest()
    return body + _OPENING + digest.encode() + _CLOSING


def body_of(line: bytes) -> bytes:
    return line[:-_TAIL]


def hash_of(line: bytes) -> str:
    return line[len(_OPENING) - _TAIL : -len(_CLOSING)].decode(errors="replace")


def follows(previous: str, line: bytes) -> bool:
    return seal(previous, body_of(line) + b"}") == line
