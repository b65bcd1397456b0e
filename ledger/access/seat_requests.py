"""Asking for a seat that is taken, and the banker's answer.

Each step is a change of the game's seats, so steps take turns and every live screen hears of them.
"""

import secrets
from collections.abc import Collection, Iterator
from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple

from domain.refusals import NotYours
from domain.state.game import Game
from domain.state.pieces import Player
from ledger.access.belongings import Belongings
from ledger.access.grants import WATCHER, Grants
from ledger.access.offices import is_at_a_tournament, is_official_at
from ledger.access.seats import Seats, hash_of_token, mark_of
from ledger.clock import now, stamp
from ledger.errors import Taken
from ledger.storage.schema import OPEN_SEATS_TABLE, REQUESTS_TABLE
from ledger.storage.store import Statement, Store

LASTS_MINUTES = 10
MAX_WAITING = 16
NUMBERS = range(10, 100)

Answer = Literal["", "agreed", "declined"]


class SeatRequest(NamedTuple):
    """`asker` and `holder` are hashes of tokens. `number` tells two askers apart at the table."""

    id: str
    asker: str
    player: str
    holder: str
    number: int
    answer: Answer
    asked_at: str

    def is_waiting(self, game: Game, grants: Grants) -> bool:
        """It lapses once the seat changes hands, so a late answer shuts no newcomer out."""
        seat = grants.get(self.holder, WATCHER).seat_in(game)
        return not self.answer and seat is not None and seat.name == self.player


class OpenSeat(NamedTuple):
    """A banker's agreement in advance, for whoever next asks for the holder's seat."""

    holder: str
    opened_by: str
    opened_at: str


def oldest_that_lasts() -> str:
    return stamp(datetime.now(UTC) - timedelta(minutes=LASTS_MINUTES))


class SeatRequests:
    def __init__(self, store: Store, seats: Seats, game_id: str, game: Game) -> None:
        self._store = store
        self._seats = seats
        self._game_id = game_id
        self._game = game

    def recent(self) -> list[SeatRequest]:
        sql = f"""SELECT request_id, token_hash, player, holder, number, answer, asked_at
            FROM {REQUESTS_TABLE} WHERE game_id = ? AND asked_at > ? ORDER BY asked_at, number"""
        rows = self._store.query(sql, self._game_id, oldest_that_lasts())
        return [SeatRequest(*row) for row in rows]

    def made_by(self, token: str) -> SeatRequest | None:
        return next((each for each in self.recent() if each.asker == hash_of_token(token)), None)

    def open_seats(self) -> dict[str, OpenSeat]:
        sql = f"""SELECT holder, opened_by, opened_at FROM {OPEN_SEATS_TABLE}
                  WHERE game_id = ? AND opened_at > ?"""
        rows = self._store.query(sql, self._game_id, oldest_that_lasts())
        return {row[0]: OpenSeat(*row) for row in rows}

    def ask(self, token: str, player: Player, last_played_at: str = "") -> None:
        """A device has one request. A seat that is free, or open, is its own at once.

        A seat is no longer open once its phone has played, which shows that it never left.
        """
        asker = hash_of_token(token)

        def change(grants: Grants) -> Iterator[Statement]:
            holder = grants.holder_of(player)
            if holder is None or holder == asker:
                grants.sit(asker, player)
                return
            waiting = [each for each in self.recent() if each.is_waiting(self._game, grants)]
            if any((each.asker, each.holder) == (asker, holder) for each in waiting):
                return
            request = _new_request(asker, player, holder, waiting)
            yield from self._storing(request)
            opened = self.open_seats().get(holder)
            if opened and opened.opened_at > last_played_at and _still_counts(opened, grants):
                yield from self._giving(request, grants, opened.opened_by)

        self._seats.revise(self._game_id, change)

    def withdraw(self, token: str) -> None:
        def change(_: Grants) -> Iterator[Statement]:
            if (request := self.made_by(token)) and not request.answer:
                yield self._forgetting(request.asker)

        self._seats.revise(self._game_id, change)

    def _need_banker(self, grants: Grants, token: str) -> str:
        """The bank may have been handed over since the request was let in."""
        key = hash_of_token(token)
        if not (grants.get(key, WATCHER).banker or is_official_at(self._store, self._game_id, key)):
            raise NotYours.BANKER_ONLY()
        if self.are_for_a_judge() and not is_official_at(self._store, self._game_id, key):
            raise NotYours.JUDGE_ONLY()
        return key

    def are_for_a_judge(self) -> bool:
        """A judged table's banker could otherwise ask for a rival's seat, and agree."""
        return self._game.rules.judged and is_at_a_tournament(self._store, self._game_id)

    def answer(self, banker_token: str, request_id: str, answer: Answer) -> None:
        """The same answer again does nothing."""

        def change(grants: Grants) -> Iterator[Statement]:
            request = next((each for each in self.recent() if each.id == request_id), None)
            if request and request.answer == answer:
                return
            banker = self._need_banker(grants, banker_token)
            if request and request.answer == "agreed":
                raise Taken.ALREADY_AGREED(player=request.player)
            if request is None or not request.is_waiting(self._game, grants):
                if answer == "agreed":
                    raise Taken.REQUEST_LAPSED()
            elif answer == "agreed":
                yield from self._giving(request, grants, banker)
            else:
                yield self._answering(request, answer)

        self._seats.revise(self._game_id, change)

    def welcome_back(
        self, banker_token: str, request_ids: Collection[str], holder_marks: Collection[str]
    ) -> None:
        """Agree to those of the requests that still wait, and open the seats of those holders.

        Both are what the banker was shown, so a repeat touches no seat that has come back since.
        """

        def change(grants: Grants) -> Iterator[Statement]:
            banker = self._need_banker(grants, banker_token)
            for request in self.recent():
                if request.id in request_ids and request.is_waiting(self._game, grants):
                    yield from self._giving(request, grants, banker)
            opening = f"""INSERT INTO {OPEN_SEATS_TABLE} VALUES (?, ?, ?, ?)
                ON CONFLICT (game_id, holder) DO UPDATE
                SET opened_by = excluded.opened_by, opened_at = excluded.opened_at"""
            already_open = self.open_seats()
            for holder, grant in grants.items():
                if grant.player and mark_of(holder) in holder_marks and holder not in already_open:
                    yield opening, (self._game_id, holder, banker, now())

        self._seats.revise(self._game_id, change)

    def close_seats(self) -> None:
        closing = f"DELETE FROM {OPEN_SEATS_TABLE} WHERE game_id = ?", (self._game_id,)
        self._seats.revise(self._game_id, lambda _: [closing] if self.open_seats() else [])

    def _giving(self, request: SeatRequest, grants: Grants, banker: str) -> Iterator[Statement]:
        grants.give_seat(self._game.players[request.player], request.asker, banker)
        yield self._answering(request, "agreed")
        closing = f"DELETE FROM {OPEN_SEATS_TABLE} WHERE game_id = ? AND holder = ?"
        yield closing, (self._game_id, request.holder)
        # A banker who gives their own seat away keeps the rest to themselves, like the bank.
        if request.holder != banker:
            belongings = Belongings(self._store, self._game_id, self._game.edition.id)
            yield from belongings.passing(request.holder, request.asker, agreed_by=banker)

    def _storing(self, request: SeatRequest) -> Iterator[Statement]:
        lapsed = f"DELETE FROM {REQUESTS_TABLE} WHERE game_id = ? AND asked_at <= ?"
        yield lapsed, (self._game_id, oldest_that_lasts())
        yield self._forgetting(request.asker)
        sql = f"INSERT INTO {REQUESTS_TABLE} VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
        yield sql, (self._game_id, *request)

    def _answering(self, request: SeatRequest, answer: Answer) -> Statement:
        sql = f"UPDATE {REQUESTS_TABLE} SET answer = ? WHERE game_id = ? AND token_hash = ?"
        return sql, (answer, self._game_id, request.asker)

    def _forgetting(self, asker: str) -> Statement:
        sql = f"DELETE FROM {REQUESTS_TABLE} WHERE game_id = ? AND token_hash = ?"
        return sql, (self._game_id, asker)


def _new_request(
    asker: str, player: Player, holder: str, waiting: list[SeatRequest]
) -> SeatRequest:
    numbers = {each.number for each in waiting if each.asker != asker}
    if len(numbers) >= MAX_WAITING:
        raise Taken.TOO_MANY_REQUESTS_WAIT(limit=MAX_WAITING)
    number = secrets.choice([each for each in NUMBERS if each not in numbers])
    return SeatRequest(secrets.token_hex(8), asker, player.name, holder, number, "", now())


def _still_counts(opened: OpenSeat, grants: Grants) -> bool:
    """The bank never goes to whoever is quickest."""
    return grants.get(opened.opened_by, WATCHER).banker and not grants[opened.holder].banker
