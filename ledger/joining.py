"""Getting a seat, or a place to watch from, with a join code."""

from domain.commands import Actor, AddPlayer
from domain.lobby.seating import clean_name
from ledger.errors import Taken
from ledger.ledger import Ledger
from ledger.seats import Door
from ledger.world import ServerLuck


def join(
    ledger: Ledger, door: Door, token: str, typed_name: str | None, colour: str | None = None
) -> None:
    if door.locked:
        raise Taken.JOINING_LOCKED()
    if typed_name is None:
        ledger.seats.watch(door.game_id, token)
        return
    name = clean_name(typed_name)
    book = ledger.open(door.game_id)
    game = book.timeline.game
    if game.find_player(name) is None:
        if game.status != "lobby":
            raise Taken.TOO_LATE_TO_JOIN(name=name)
        game = book.act(AddPlayer(name, colour), Actor("seat", name), ServerLuck()).game
    ledger.seats.sit(door.game_id, token, game.player(name))
