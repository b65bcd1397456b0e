"""Reading a game's record: quickly to play on, or link by link to check it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import msgspec
from eventsourcing.persistence import StoredEvent

from domain.events import Event
from domain.limits import MAX_CARDS, MAX_SQUARES
from domain.lobby.creation import GameCreated
from domain.play.action import Action
from domain.play.timeline import Timeline
from domain.refusals import Refusal
from ledger import chain
from ledger.errors import Broken
from ledger.mapper import ActionRecorded, Entry, close_action, mapper, topic_of

MAX_FAULTS = 100


def actions_in(
    entries: Iterable[Entry], version: int = 0, position: int = 0
) -> Iterator[tuple[Action, Entry]]:
    """Each action after `version`, with the entry that closes it."""
    events: list[Event] = []
    for entry in entries:
        position += 1
        if entry.originator_version != position:
            raise Broken.OUT_OF_PLACE(position=position)
        if type(entry.event) is ActionRecorded:
            version += 1
            yield close_action(version, events, entry), entry
            events = []
        else:
            events.append(entry.event)
    if events:
        raise Broken.UNFINISHED_ACTION(position=position)


def replay(timeline: Timeline | None, actions: list[Action]) -> Timeline:
    """Extend a timeline, or begin one. Events are applied on trust, so a forged one trips it."""
    try:
        if timeline is None:
            _need_bounded_edition(actions[0])
            timeline, actions = Timeline(actions[0]), actions[1:]
        timeline.extend(actions)
    except (LookupError, ValueError, TypeError) as error:
        number = len(timeline.actions) + 1 if timeline else 1
        raise Broken.IMPOSSIBLE_EVENT(number=number) from error
    return timeline


def _need_bounded_edition(creation: Action) -> None:
    """Laying a game out takes memory for each copy of a card, and time for each pair of deeds."""
    for event in creation.events:
        if isinstance(event, GameCreated):
            cards = event.edition.chance.cards + event.edition.chest.cards
            if sum(abs(card.copies) for card in cards) > 2 * MAX_CARDS:
                raise ValueError("too many cards")
            if len(event.edition.squares) > MAX_SQUARES:
                raise ValueError("too many squares")


class Envelope(msgspec.Struct):
    game: str
    position: int
    action: int
    type: str
    v: int


@dataclass
class CheckedRecord:
    """`timeline` is None if the record is too damaged to be replayed."""

    game_id: str | None
    entries: list[Entry] = field(default_factory=list)
    faults: list[Refusal] = field(default_factory=list)
    timeline: Timeline | None = None
    head: str = chain.GENESIS
    length: int = 0


def check_record(
    lines: Iterable[bytes], game_id: str | None = None, most_faults: int = MAX_FAULTS
) -> CheckedRecord:
    """List the faults. With no `game_id`, the first line says which game it is."""
    record = CheckedRecord(game_id)
    expected = (1, 1)
    for line in lines:
        record.length += 1
        try:
            expected = _check_line(record, line, *expected)
        except Refusal as fault:
            record.faults.append(fault)
            expected = (expected[0] + 1, expected[1])
        record.head = chain.hash_of(line)
        if len(record.faults) >= most_faults:
            return record
    if len(record.entries) == record.length:
        _replay_record(record)
    return record


def check_rows(rows: Sequence[StoredEvent], game_id: str) -> CheckedRecord:
    """Opening goes by a row's own position and topic, so they must be those of its line."""
    record = check_record((bytes(row.state or b"") for row in rows), game_id)
    if not record.faults:
        for place, (row, entry) in enumerate(zip(rows, record.entries, strict=True), 1):
            if row.originator_version != place or row.topic != entry.topic:
                record.faults.append(Broken.OUT_OF_PLACE(position=place))
                break
    return record


def _check_line(record: CheckedRecord, line: bytes, position: int, action: int) -> tuple[int, int]:
    """Return the position and the action number that the next line should have."""
    place = record.length
    try:
        envelope = msgspec.json.decode(line, type=Envelope)
    except (ValueError, RecursionError) as error:
        raise Broken.NOT_JSON(position=place, cause=str(error)) from error
    record.game_id = record.game_id or envelope.game
    if envelope.game != record.game_id:
        record.faults.append(Broken.OTHER_GAME(position=place))
    elif (envelope.position, envelope.action) != (position, action):
        record.faults.append(Broken.OUT_OF_PLACE(position=place))
    elif not chain.follows(record.head, line):
        record.faults.append(Broken.HASH_MISMATCH(position=place))
    row = StoredEvent(envelope.game, place, topic_of(envelope.type, envelope.v), line)
    event = mapper().to_domain_event(row).event
    record.entries.append(Entry(envelope.game, envelope.position, event, line, row.topic))
    return envelope.position + 1, envelope.action + (type(event) is ActionRecorded)


def _replay_record(record: CheckedRecord) -> None:
    try:
        record.timeline = replay(None, [action for action, _ in actions_in(record.entries)])
    except Refusal as fault:
        if not record.faults:
            record.faults.append(fault)
