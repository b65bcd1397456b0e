"""Following games for their live streams. One read of the store serves all of a game's devices."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager

from domain.refusals import Refusal
from ledger.book import Book
from ledger.errors import Unavailable
from ledger.ledger import Ledger

FRAMES_KEPT = 32
BUSY_SECONDS = 0.1

log = logging.getLogger("boardbank")


def frames_of(book: Book, after: int, until: int) -> dict[int, bytes]:
    return {
        number: b'id: %d\ndata: {"version":%d,"events":[%s]}\n\n'
        % (number, number, b",".join(lines))
        for number, lines in book.lines_between(after, until).items()
    }


class Channel:
    def __init__(self, game_id: str, version: int) -> None:
        self.game_id = game_id
        self.version = version
        self.marks: tuple[int, int] | None = None
        self.frames: OrderedDict[int, bytes] = OrderedDict()
        self.readers: set[asyncio.Event] = set()
        self.gone = False

    @property
    def seats_version(self) -> int | None:
        return self.marks[1] if self.marks else None

    def wake_readers(self) -> None:
        for reader in self.readers:
            reader.set()


class Hub:
    """Lives on the event loop. Only `changed` may be called from other threads."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._channels: dict[str, Channel] = {}
        self._changed: set[str] = set()
        self._news = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []
        self.readers = 0
        self.closing = False
        self.store_away = False

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._tasks = [asyncio.create_task(self._follow()), asyncio.create_task(self._poll())]
        self._ledger.on_change.append(self.changed)
        self._ledger.store.listen(self.changed)

    def close(self) -> None:
        self.closing = True
        for task in self._tasks:
            task.cancel()
        self._wake_everyone()

    def changed(self, game_id: str) -> None:
        if game_id in self._channels and not self.closing:
            self._loop.call_soon_threadsafe(self._note, game_id)

    def _note(self, *game_ids: str) -> None:
        self._changed.update(game_ids)
        self._news.set()

    @contextmanager
    def reading(self, game_id: str, version: int, wake: asyncio.Event) -> Iterator[Channel]:
        channel = self._channels.setdefault(game_id, Channel(game_id, version))
        channel.readers.add(wake)
        self.readers += 1
        self._note(game_id)
        try:
            yield channel
        finally:
            self.readers -= 1
            channel.readers.remove(wake)
            if not channel.readers:
                del self._channels[game_id]

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(self._ledger.store.poll_seconds)
            if self._channels:
                self._note(*self._channels)

    async def _follow(self) -> None:
        while True:
            await self._news.wait()
            self._news.clear()
            channels = [self._channels[each] for each in self._changed if each in self._channels]
            self._changed = set()
            away = True
            try:
                for channel, marks, frames in await asyncio.to_thread(self._read, channels):
                    _update(channel, marks, frames)
                away = False
            except Exception as error:
                # Every stream depends on this one task, and the next poll tries again.
                if not isinstance(error, Refusal):
                    log.exception("unexpected error in following games")
            if away != self.store_away:
                self.store_away = away
                self._wake_everyone()

    def _read(
        self, channels: list[Channel]
    ) -> list[tuple[Channel, tuple[int, int] | None, dict[int, bytes]]]:
        marks = self._ledger.store.marks([channel.game_id for channel in channels])
        news = []
        for channel in channels:
            mark, frames = marks.get(channel.game_id), {}
            book = self._ledger.already_open(channel.game_id)
            is_overdue = book is not None and book.is_overdue
            if mark is not None and mark == channel.marks and not is_overdue:
                continue
            try:
                if not (book and mark and book.reaches(mark[0])) or is_overdue:
                    if book and book.turns.held_for > BUSY_SECONDS:
                        # The other games' streams cannot wait for this one. The next poll will do.
                        continue
                    book = self._ledger.open(channel.game_id)
                version = book.timeline.game.version
                # An action newer than the mark may follow a revocation that the mark does not show.
                while mark and book.end_of(version) > mark[0]:
                    version -= 1
                frames = frames_of(book, max(channel.version, version - FRAMES_KEPT), version)
            except Refusal as refusal:
                if isinstance(refusal.ground, Unavailable):
                    raise
                mark = None
            news.append((channel, mark, frames))
        return news

    def _wake_everyone(self) -> None:
        for channel in self._channels.values():
            channel.wake_readers()


def _update(channel: Channel, marks: tuple[int, int] | None, frames: dict[int, bytes]) -> None:
    # A record that vanished or shrank ends its streams, and their readers start afresh.
    channel.gone |= marks is None or (channel.marks is not None and marks[0] < channel.marks[0])
    channel.marks = marks
    channel.version = max(frames, default=channel.version)
    channel.frames.update(frames)
    while len(channel.frames) > FRAMES_KEPT:
        channel.frames.popitem(last=False)
    channel.wake_readers()
