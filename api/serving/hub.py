"""Following games for their live streams. One read of the store serves all of a game's devices."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import msgspec

from api.presentation.messages import NO_EXTRAS, Extras, message_view
from domain.refusals import Refusal
from ledger.errors import Stale, Unavailable
from ledger.ledger import Ledger
from ledger.open_game import KnownRecord, OpenGame
from ledger.storage.store import Signs

FRAMES_KEPT = 32
BUSY_SECONDS = 0.1

log = logging.getLogger("boardbank")


class Place(NamedTuple):
    """An action, with the hash that tells it from that of another record."""

    version: int
    head: str


class News(NamedTuple):
    signs: Signs
    place: Place
    frames: dict[int, bytes]


def need_to_hold(known: KnownRecord, place: Place) -> None:
    if not known.holds(*place):
        raise Stale.SCREEN_WAS_BEHIND()


def frames_of(
    open_game: OpenGame, known: KnownRecord, after: int, until: int, extras: Extras = NO_EXTRAS
) -> dict[int, bytes]:
    frames = {}
    for number, lines in open_game.lines_between(after, until, known).items():
        message = message_view(open_game.id, known.played, number, lines, extras)
        frames[number] = b"id: %d\ndata: %s\n\n" % (number, msgspec.json.encode(message))
    return frames


class Channel:
    def __init__(self, game_id: str, place: Place) -> None:
        self.game_id = game_id
        self.place = place
        self.signs: Signs | None = None
        # It grows whenever the readers have to show their grants again.
        self.roll_call = 0
        self.frames: OrderedDict[int, bytes] = OrderedDict()
        self.readers: set[asyncio.Event] = set()
        self.gone = False

    def update(self, news: News | None) -> None:
        if news is None:
            self.gone = True
        else:
            self.roll_call += self.signs is None or news.signs.changes != self.signs.changes
            self.signs, self.place = news.signs, news.place
            self.frames.update(news.frames)
            while len(self.frames) > FRAMES_KEPT:
                self.frames.popitem(last=False)
        self.wake_readers()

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
    def reading(self, game_id: str, place: Place, wake: asyncio.Event) -> Iterator[Channel]:
        channel = self._channels.setdefault(game_id, Channel(game_id, place))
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
                for channel, news in await asyncio.to_thread(self._read, channels):
                    channel.update(news)
                away = False
            except Exception as error:
                # Every stream depends on this one task, and the next poll tries again.
                if not isinstance(error, Refusal):
                    log.exception("unexpected error in following games")
            if away != self.store_away:
                self.store_away = away
                self._wake_everyone()

    def _read(self, channels: list[Channel]) -> list[tuple[Channel, News | None]]:
        """None for a record that vanished or was replaced, whose readers must start afresh."""
        all_signs = self._ledger.store.signs([channel.game_id for channel in channels])
        found: list[tuple[Channel, News | None]] = []
        for channel in channels:
            signs = all_signs.get(channel.game_id)
            try:
                if signs is None:
                    found.append((channel, None))
                elif news := self._news_of(channel, signs):
                    found.append((channel, news))
            except Refusal as refusal:
                if isinstance(refusal.kind, Unavailable):
                    raise
                found.append((channel, None))
        return found

    def _news_of(self, channel: Channel, signs: Signs) -> News | None:
        open_game = self._ledger.already_open(channel.game_id)
        is_overdue = open_game is not None and open_game.is_overdue
        if signs == channel.signs and not is_overdue:
            return None
        if not open_game or is_overdue or not _is_abreast(open_game.known, channel, signs):
            if open_game and open_game.lock.held_for > BUSY_SECONDS:
                # The other games' streams cannot wait for this one. The next poll will do.
                return None
            open_game = self._ledger.open(channel.game_id)
        known = open_game.known
        need_to_hold(known, channel.place)
        # An action newer than the signs may follow a revocation that they do not show.
        version = known.version_at(signs.length, signs.head)
        if version is None:
            return None
        frames = frames_of(
            open_game, known, max(channel.place.version, version - FRAMES_KEPT), version
        )
        return News(signs, max(channel.place, Place(version, signs.head)), frames)

    def _wake_everyone(self) -> None:
        for channel in self._channels.values():
            channel.wake_readers()


def _is_abreast(known: KnownRecord, channel: Channel, signs: Signs) -> bool:
    """Whether an open game has what the store showed, and all that the channel has told."""
    version = known.version_at(signs.length, signs.head)
    return version is not None and version >= channel.place.version
