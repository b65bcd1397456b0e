"""A game's server-sent events, in ASGI itself: behind WSGI, each stream would hold a thread."""

import asyncio
import re
from contextlib import suppress
from urllib.parse import parse_qsl

import msgspec
from werkzeug.sansio.http import parse_cookie

from api.presentation.messages import NO_EXTRAS, Extras, message_view
from api.refusals import Malformed, TooMany
from api.schemas.queries import StreamQuery
from api.services.access import grant_for
from api.services.site import Services
from api.serving.asgi import Message, Receive, Send, disconnection, send_body
from api.serving.guards import need_own_host
from api.serving.hub import Channel, Hub, Place, frames_of, need_to_hold
from api.serving.refusing import with_security
from api.web.context import DEVICE_COOKIE, LANGUAGE_COOKIE, bearer_token, choose_language
from domain.refusals import Refusal

STREAM_PATH = re.compile(r"/api/v1/games/([0-9a-f]{16})/stream")
MAX_STREAMS = 5000
HEARTBEAT_SECONDS = 10
BACKLOG_PAGE = 200
STATES_A_PAGE = 20
STREAM_HEADERS = with_security(
    {"Content-Type": "text/event-stream; charset=utf-8", "X-Accel-Buffering": "no"}
)


class Stream:
    def __init__(self, site: Services, hub: Hub, game_id: str, scope: Message, send: Send) -> None:
        self._site = site
        self._hub = hub
        self._game_id = game_id
        self._send = send
        self._headers = {
            name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]
        }
        self._query = dict(parse_qsl(scope["query_string"].decode("latin-1"), True))
        self._is_head = scope["method"] == "HEAD"
        self._token: str | None = None
        self._extras = NO_EXTRAS
        self._wake = asyncio.Event()
        self._sent = 0

    async def run(self, receive: Receive) -> None:
        """A refusal is raised only before anything is sent."""
        start, seats, resume = await asyncio.to_thread(self._admit)
        await self._send({"type": "http.response.start", "status": 200, "headers": STREAM_HEADERS})
        if self._is_head:
            await self._write(b"", more=False)
            return
        self._sent = start.version if resume is None else resume
        hang_up = asyncio.create_task(disconnection(receive))
        hang_up.add_done_callback(lambda _: self._wake.set())
        try:
            with (
                self._hub.reading(self._game_id, start, self._wake) as channel,
                self._site.metrics.streams.track_inprogress(),
            ):
                place = b"id: %d\n" % start.version if resume is None else b""
                await self._write(b"retry: 1000\n%s\n" % place)
                with suppress(Refusal):
                    if self._extras.state and resume is None:
                        await self._write(await asyncio.to_thread(self._opening_state, start))
                    await self._follow(channel, start, seats, hang_up)
            await self._write(b"", more=False)
        finally:
            hang_up.cancel()

    def _read_request(self) -> str:
        """Notes who asks for what, and returns the action to resume after, as it was written."""
        asked, headers = StreamQuery().load(self._query), self._headers
        cookies = parse_cookie(headers.get("cookie"))
        sent = bearer_token(headers.get("authorization")) or cookies.get(DEVICE_COOKIE)
        self._token = asked.get("watch", sent)
        spoken = choose_language(cookies.get(LANGUAGE_COOKIE), headers.get("accept-language"))
        self._extras = Extras(asked["state"], asked["sentences"], spoken)
        return headers.get("last-event-id") or str(asked.get("after", ""))

    def _admit(self) -> tuple[Place, int, int | None]:
        """The game's newest action, the version of its seats, and the action to resume after."""
        need_own_host(self._site.settings, self._headers.get("host", ""))
        after = self._read_request()
        _, seats = self._site.ledger.store.marks([self._game_id]).get(self._game_id, (0, 0))
        grant_for(self._site, self._game_id, self._token)
        if self._hub.readers >= MAX_STREAMS:
            raise TooMany.TOO_MANY_STREAMS(limit=MAX_STREAMS)
        known = self._site.ledger.open(self._game_id).known
        # An action may be on a page a moment before the known record counts it.
        version = known.timeline.game.version if known.timeline else 0
        if after and not (re.fullmatch("[0-9]{1,9}", after) and int(after) <= version):
            raise Malformed.BAD_LAST_EVENT()
        return Place(version, known.heads[version]), seats, int(after) if after else None

    def _admit_again(self, start: Place | None) -> None:
        grant_for(self._site, self._game_id, self._token)
        if start:
            need_to_hold(self._site.ledger.open(self._game_id).known, start)

    async def _follow(
        self, channel: Channel, start: Place, seats: int, hang_up: asyncio.Task[None]
    ) -> None:
        """One write a round, so that a revoked token is noticed before the next action goes."""
        store_away, roll_call = False, 0
        while not (hang_up.done() or channel.gone or self._hub.closing):
            self._wake.clear()
            if channel.roll_call != roll_call:
                # The first time, the game may have been replaced since this stream was admitted.
                unchecked, roll_call = None if roll_call else start, channel.roll_call
                await asyncio.to_thread(self._admit_again, unchecked)
            elif channel.signs and channel.signs.seats_version > seats:
                seats = channel.signs.seats_version
                await self._write(b"event: seats\ndata: {}\n\n")
            elif store_away != self._hub.store_away:
                store_away = self._hub.store_away
                await self._write(b"event: %s\ndata: {}\n\n" % (b"away" if store_away else b"back"))
            elif self._sent < channel.place.version:
                await self._write_actions(channel)
            else:
                await self._wait_or_ping()

    async def _wait_or_ping(self) -> None:
        try:
            async with asyncio.timeout(HEARTBEAT_SECONDS):
                await self._wake.wait()
        except TimeoutError:
            await self._write(b"event: ping\ndata: {}\n\n")

    async def _write_actions(self, channel: Channel) -> None:
        if not self._extras and (frame := channel.frames.get(self._sent + 1)):
            self._sent += 1
            await self._write(frame)
            return
        page = STATES_A_PAGE if self._extras.state else BACKLOG_PAGE
        until = min(channel.place.version, self._sent + page)
        frames = await asyncio.to_thread(self._read_backlog, channel.place, until)
        self._sent = until
        await self._write(b"".join(frames.values()))

    def _read_backlog(self, place: Place, until: int) -> dict[int, bytes]:
        open_game = self._site.ledger.open(self._game_id)
        known = open_game.known
        need_to_hold(known, place)
        return frames_of(open_game, known, self._sent, until, self._extras)

    def _opening_state(self, start: Place) -> bytes:
        """A page that has only the stream must not wait for the next action to draw the table."""
        known = self._site.ledger.open(self._game_id).known
        need_to_hold(known, start)
        message = message_view(self._game_id, known.played, start.version, [], self._extras)
        return b"event: state\ndata: %s\n\n" % msgspec.json.encode(message)

    async def _write(self, body: bytes, *, more: bool = True) -> None:
        await send_body(self._send, body, more=more)
