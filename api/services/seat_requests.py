"""Phones that ask for their seats back, as the banker is shown them."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from domain.play.timeline import Timeline
from domain.state.pieces import Player
from ledger.access.grants import Grants
from ledger.access.seat_requests import LASTS_MINUTES, SeatRequest, SeatRequests, oldest_that_lasts
from ledger.access.seats import hash_of_token, mark_of
from ledger.ledger import Ledger


class Asked(NamedTuple):
    """A request, with whatever should make a banker look twice."""

    request: SeatRequest
    player: Player
    is_from_this_device: bool
    is_own_seat: bool
    has_bank: bool
    is_contested: bool
    is_in_use: bool


class Door:
    """One game's requests, as the device with this token finds them."""

    minutes = LASTS_MINUTES

    def __init__(self, ledger: Ledger, game_id: str, timeline: Timeline, token: str) -> None:
        self._ledger = ledger
        self._game_id = game_id
        self._timeline = timeline
        self._game = timeline.game
        self._token = token
        self._key = hash_of_token(token)
        self.requests = SeatRequests(ledger.store, ledger.seats, game_id, self._game)

    @cached_property
    def _recent(self) -> list[SeatRequest]:
        return self.requests.recent()

    @cached_property
    def _seated(self) -> Grants:
        return self._ledger.seats.seated(self._game_id)

    def ask_for(self, player: Player) -> None:
        self.requests.ask(self._token, player, self._last_played_at(player))

    @cached_property
    def own_request(self) -> SeatRequest | None:
        return next((each for each in self._recent if each.asker == self._key), None)

    def is_waiting(self, request: SeatRequest) -> bool:
        return request.is_waiting(self._game, self._seated)

    @cached_property
    def asked(self) -> list[Asked]:
        waiting = [each for each in self._recent if self.is_waiting(each)]
        askers = Counter(each.player for each in waiting)
        return [
            Asked(
                request,
                player,
                is_from_this_device=request.asker == self._key,
                is_own_seat=request.holder == self._key,
                has_bank=self._seated[request.holder].banker,
                is_contested=askers[player.name] > 1,
                is_in_use=bool(self._last_played_at(player)),
            )
            for player in self._game.players.values()
            for request in waiting
            if request.player == player.name
        ]

    @property
    def undisputed(self) -> list[Asked]:
        """Those that “Everybody is back” agrees to. The rest need the banker to choose."""
        return [each for each in self.asked if not (each.is_contested or each.is_own_seat)]

    @cached_property
    def still_away(self) -> dict[str, str]:
        """The seats that “Everybody is back” opens, each with the mark of its holder."""
        asked_for = {each.request.holder for each in self.asked}
        just_back = {each.asker for each in self._recent if each.answer == "agreed"}
        left_out = asked_for | just_back | self._open_holders
        return {
            player.name: mark_of(holder)
            for player, holder in self._seats_without_bank()
            if holder not in left_out
        }

    @property
    def open_to_return(self) -> list[str]:
        seats = self._seats_without_bank()
        return [player.name for player, holder in seats if holder in self._open_holders]

    @cached_property
    def _open_holders(self) -> set[str]:
        opened = self.requests.open_seats()
        return {
            holder
            for player, holder in self._seats_without_bank()
            if holder in opened and opened[holder].opened_at > self._last_played_at(player)
        }

    def _seats_without_bank(self) -> Iterator[tuple[Player, str]]:
        for player in self._game.players.values():
            holder = self._seated.holder_of(player)
            if holder and not self._seated[holder].banker:
                yield player, holder

    def _last_played_at(self, player: Player) -> str:
        """Empty unless that seat's device has entered something in the last few minutes."""
        since = oldest_that_lasts()
        recent = takewhile(lambda action: action.at > since, reversed(self._timeline.actions))
        return next((action.at for action in recent if action.by.player == player.name), "")
