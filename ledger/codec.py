"""Events as stored lines of JSON. The names here are the format: no class name reaches the disk."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple

import msgspec
from eventsourcing.persistence import Mapper, StoredEvent

from domain import topics
from domain.commands import Actor, Command
from domain.events import Event
from domain.plain import plain, plain_command
from domain.play.action import Action
from ledger import chain
from ledger.errors import Broken

Upcast = Callable[[dict[str, Any]], dict[str, Any]]


@dataclass(slots=True)
class ActionRecorded:
    """Closes every action, so that a record which stops halfway through one is noticed."""

    command: msgspec.Raw
    by: Actor
    at: str
    key: str | None = None


EVENTS: dict[str, type] = {"action_recorded": ActionRecorded, **topics.EVENTS}
_NAMES = {kind: name for name, kind in EVENTS.items()}

# To change an event's shape, add a function here that turns the fields of its last version into
# the new ones. Each raises that event's version by one. Stored lines stay as they were written.
UPCASTS: dict[str, tuple[Upcast, ...]] = {}


def version_of(name: str) -> int:
    return 1 + len(UPCASTS.get(name, ()))


def topic_of(name: str, version: int) -> str:
    return f"{name}.{version}"


def topic_for(event: object) -> str:
    name = _NAMES[type(event)]
    return topic_of(name, version_of(name))


@cache
def decoders() -> dict[str, Callable[[bytes], Any]]:
    """By topic, for every version of every event."""
    return {
        topic_of(name, version): _decoder(kind, UPCASTS.get(name, ())[version - 1 :])
        for name, kind in EVENTS.items()
        for version in range(1, version_of(name) + 1)
    }


def _decoder(kind: type, upcasts: tuple[Upcast, ...]) -> Callable[[bytes], Any]:
    newest: Callable[[bytes], Any] = msgspec.json.Decoder(kind).decode

    def upcasting(line: bytes) -> Any:
        fields = msgspec.json.decode(line, type=dict[str, Any])
        for upcast in upcasts:
            fields = upcast(fields)
        return newest(msgspec.json.encode(fields))

    return upcasting if upcasts else newest


class Entry(NamedTuple):
    """One event in its place in a game, with the exact bytes that are stored for it."""

    originator_id: str
    originator_version: int
    event: Any
    line: bytes
    topic: str


class LineMapper(Mapper[str]):
    def __init__(self) -> None:
        """It only writes, and without the base class's transcoder, cipher and compressor."""

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        game_id, position, _, line, topic = domain_event
        return StoredEvent(game_id, position, topic, line)


def decode(topic: str, line: bytes, position: int) -> Any:
    decoder = decoders().get(topic)
    if decoder is None:
        raise Broken.UNKNOWN_EVENT(position=position, name=topic)
    try:
        return decoder(line)
    except (LookupError, ValueError, TypeError, RecursionError) as error:
        raise Broken.NOT_JSON(position=position, cause=str(error)) from error


def encode(game_id: str, action: Action, position: int, head: str) -> Iterator[Entry]:
    """The entries of an action that follows the event at `position`, whose hash is `head`."""
    command = msgspec.Raw(msgspec.json.encode(plain_command(action.command)))
    record = {"command": command, "by": plain(action.by), "at": action.at, "key": action.key}
    closing = ActionRecorded(command, action.by, action.at, action.key)
    for event, fields in (*((each, plain(each)) for each in action.events), (closing, record)):
        position += 1
        name = _NAMES[type(event)]
        envelope = {
            "game": game_id,
            "position": position,
            "action": action.number,
            "type": name,
            "v": version_of(name),
        }
        line = chain.seal(head, msgspec.json.encode(envelope | fields))
        head = chain.hash_of(line)
        yield Entry(game_id, position, event, line, topic_for(event))


def encode_game(game_id: str, actions: Iterable[Action]) -> list[Entry]:
    entries: list[Entry] = []
    for action in actions:
        head = chain.hash_of(entries[-1].line) if entries else chain.GENESIS
        entries += list(encode(game_id, action, len(entries), head))
    return entries


def close_action(number: int, events: list[Event], closing: Entry) -> Action:
    record: ActionRecorded = closing.event
    position = closing.originator_version
    try:
        command = _command(bytes(record.command))
    except LookupError as error:
        raise Broken.UNKNOWN_EVENT(position=position, name=str(error.args[0])) from error
    except (ValueError, TypeError, RecursionError) as error:
        raise Broken.NOT_JSON(position=position, cause=str(error)) from error
    return Action(number, command, record.by, record.at, record.key, tuple(events))


@lru_cache(maxsize=4096)
def _command(raw: bytes) -> Command:
    fields = msgspec.json.decode(raw, type=dict[str, Any])
    kind = topics.COMMANDS[fields["type"]]
    fields |= {ours: fields.get(stored) for ours, stored in kind.renamed.items()}
    return msgspec.convert(fields, kind)
