"""Between events and stored rows: eventsourcing's mapper, with a format of our own.

A row's topic is the event's declared name and its version, so that no class path reaches the
disk. Its state is one line of JSON that ends with a link of the hash chain.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, ClassVar

import msgspec
from eventsourcing.persistence import Mapper, StoredEvent, Transcoder

from domain import topics
from domain.commands import Actor, Command
from domain.events import Event
from domain.plain import Json, plain, plain_command
from domain.play.action import Action
from ledger import chain
from ledger.errors import Broken


@dataclass(slots=True)
class ActionRecorded:
    """Closes every action, so that a record which stops halfway through one is noticed."""

    type_name: ClassVar[str] = "action_recorded"
    class_version: ClassVar[int] = 1

    command: msgspec.Raw
    by: Actor
    at: str
    key: str | None = None


EVENTS: dict[str, Any] = {ActionRecorded.type_name: ActionRecorded, **topics.EVENTS}


class Entry(msgspec.Struct, frozen=True, gc=False):
    """The library's domain event: one of ours in its place in a game, with its exact bytes."""

    originator_id: str
    originator_version: int
    event: Any
    line: bytes
    topic: str


class LineTranscoder(Transcoder):
    def encode(self, obj: Any) -> bytes:
        return msgspec.json.encode(obj)

    def decode(self, data: bytes) -> Json:
        return msgspec.json.decode(data, type=Json)


class EventMapper(Mapper[str]):
    """Old versions are upcast as in the library: by `class_version` and `upcast_v1_v2`."""

    def __init__(self) -> None:
        super().__init__(LineTranscoder())
        self._readers = {
            topic_of(name, version): self._reader(kind, version)
            for name, kind in EVENTS.items()
            for version in range(1, kind.class_version + 1)
        }

    def _reader(self, kind: Any, version: int) -> Callable[[bytes], Any]:
        newest: Callable[[bytes], Any] = msgspec.json.Decoder(kind).decode

        def upcasting(line: bytes) -> Any:
            state = self.transcoder.decode(line)
            for old in range(version, kind.class_version):
                getattr(kind, f"upcast_v{old}_v{old + 1}")(state)
            return newest(self.transcoder.encode(state))

        return newest if version == kind.class_version else upcasting

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        topic, position = stored_event.topic, stored_event.originator_version
        if topic not in self._readers:
            raise Broken.UNKNOWN_EVENT(position=position, name=topic)
        try:
            event = self._readers[topic](stored_event.state)
        except (LookupError, ValueError, TypeError, RecursionError) as error:
            raise Broken.NOT_JSON(position=position, cause=str(error)) from error
        return Entry(str(stored_event.originator_id), position, event, stored_event.state, topic)

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        """A line is hashed, so it is written once: an upcast or imported event keeps its bytes."""
        entry: Entry = domain_event
        return StoredEvent(entry.originator_id, entry.originator_version, entry.topic, entry.line)

    def seal(self, game_id: str, action: Action, position: int, head: str) -> list[Entry]:
        """The entries of a new action that follows the event at `position`, whose hash is `head`.

        Each is read back from its line, so that nothing is stored that would not open.
        """
        entries = []
        for kind, fields in _parts_of(action):
            position += 1
            envelope = {
                "game": game_id,
                "position": position,
                "action": action.number,
                "type": kind.type_name,
                "v": kind.class_version,
            }
            line = chain.seal(head, self.transcoder.encode(envelope | fields))
            head = chain.hash_of(line)
            topic = topic_of(kind.type_name, kind.class_version)
            entries.append(self.to_domain_event(StoredEvent(game_id, position, topic, line)))
        return entries


@cache
def mapper() -> EventMapper:
    return EventMapper()


def topic_of(name: str, version: int) -> str:
    return f"{name}.{version}"


def _parts_of(action: Action) -> list[tuple[Any, Json]]:
    closing = {
        "command": plain_command(action.command),
        "by": plain(action.by),
        "at": action.at,
        "key": action.key,
    }
    return [*((type(event), plain(event)) for event in action.events), (ActionRecorded, closing)]


def encode_game(game_id: str, actions: Iterable[Action]) -> list[Entry]:
    entries: list[Entry] = []
    for action in actions:
        head = chain.hash_of(entries[-1].line) if entries else chain.GENESIS
        entries += mapper().seal(game_id, action, len(entries), head)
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
    fields = msgspec.json.decode(raw, type=Json)
    kind = topics.COMMANDS[fields["type"]]
    fields |= {ours: fields.get(stored) for ours, stored in kind.renamed.items()}
    return msgspec.convert(fields, kind)
