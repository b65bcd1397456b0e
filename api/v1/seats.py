"""Joining a game, and the banker's say over its seats."""

from typing import TypedDict

from api.schemas import queries
from api.services.seats import invitation_for
from api.v1.endpoint import GAME, endpoint
from api.web.access import Visit
from api.web.bodies import read_json
from api.web.context import caller, services
from domain.play.judging import need_judge_to_move_seat
from domain.state.pieces import Player
from ledger.access.joining import join
from ledger.access.seats import new_token


class Joined(TypedDict):
    id: str
    token: str


class Seat(TypedDict):
    player: str
    taken: bool
    banker: bool


class Seats(TypedDict):
    join_code: str
    locked: bool
    seats: list[Seat]


@endpoint("POST", "/join", "anyone", body=queries.Joining, status=201)
def join_game() -> Joined:
    """Take the free seat of that name, or a new one in the lobby. With no name, only watch."""
    asked = queries.Joining().load(read_json())
    invitation, granted = invitation_for(services(), caller(), asked["code"]), new_token()
    join(services().ledger, invitation, granted, asked["name"], asked["colour"])
    return {"id": invitation.game_id, "token": granted}


@endpoint("GET", f"{GAME}/seats", "banker")
def list_seats(visit: Visit) -> Seats:
    """The join code, and whose seats are taken."""
    return _seats_view(visit)


@endpoint("POST", f"{GAME}/seats/lock", "banker", body=queries.Locking)
def lock_joining(visit: Visit) -> Seats:
    """Stop the join code from working, or let it work again."""
    asked = queries.Locking().load(read_json())
    services().ledger.seats.lock(visit.game_id, locked=asked["locked"])
    return _seats_view(visit)


@endpoint(
    "POST",
    f"{GAME}/seats/move",
    "banker",
    body=queries.SeatChoice,
    status=201,
)
def move_seat(visit: Visit) -> Joined:
    """A new token for a player's seat. The old one stops working, unless it is a banker's."""
    player, granted = _chosen_player(visit), new_token()
    need_judge_to_move_seat(visit.game, player, visit.actor)
    services().ledger.seats.move(visit.game_id, player, granted)
    return {"id": visit.game_id, "token": granted}


@endpoint("POST", f"{GAME}/seats/banker", "banker", body=queries.SeatChoice)
def hand_over_bank(visit: Visit) -> Seats:
    """Make that player's token the only banker. Until it is first used, the others stay on."""
    services().ledger.seats.hand_bank_to(visit.game_id, _chosen_player(visit))
    return _seats_view(visit)


def _chosen_player(visit: Visit) -> Player:
    return visit.game.player(queries.SeatChoice().load(read_json())["player"])


def _seats_view(visit: Visit) -> Seats:
    seats = services().ledger.seats
    invitation, taken = seats.invitation_of(visit.game_id), seats.held(visit.game_id, visit.game)
    return {
        "join_code": invitation.join_code,
        "locked": invitation.locked,
        "seats": [
            {"player": name, "taken": name in taken, "banker": name in taken and taken[name].banker}
            for name in visit.game.players
        ],
    }
