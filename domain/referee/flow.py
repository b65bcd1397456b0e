"""What happens by itself after an action, until the game needs somebody again."""

from collections.abc import Sequence
from typing import Annotated

from domain.bank.debts import settle_debts
from domain.bank.ending import end_game
from domain.bank.jail import Released
from domain.bank.rent import RentThrowAwaited, waiver, why_no_rent
from domain.events import Event, Events, declare_event
from domain.fields import PlayerName
from domain.referee.movement import move
from domain.referee.speed_die import extra_move
from domain.referee.throws import MoveHeld
from domain.shapes import Mark
from domain.state.game import Game


@declare_event("turn_passed")
class TurnPassed(Event):
    """It is now this player's turn."""

    # Being next to throw is no part in the action before.
    player: Annotated[PlayerName, Mark.NOT_SEARCHED]

    def apply(self, game: Game) -> None:
        game.turn = self.player
        game.throw_due = True
        game.tycoon_due = False
        game.doubles = 0


def carry_on(game: Game) -> Events:
    if game.status != "playing":
        return
    yield from settle_debts(game)
    if game.debts or game.turn is None:
        return
    player = game.players[game.turn]
    match game.step:
        case MoveHeld(steps=steps):
            yield Released(player.name, "fine")
            yield from move(game, player, steps)
        case RentThrowAwaited(square=square):
            # The deed may have been mortgaged or traded while the throw was awaited.
            deed = game.deeds[square]
            if cause := why_no_rent(game, player, deed):
                yield waiver(game, player, deed, cause)
    if game.tycoon_due and not (_is_held_up(game) or player.in_jail or player.bankrupt):
        yield from extra_move(game, player)
    if not (_is_held_up(game) or game.throw_due):
        yield from _pass_turn(game, player.name)


def _is_held_up(game: Game) -> bool:
    return bool(game.debts or game.step or game.auctions)


def _pass_turn(game: Game, name: str) -> Events:
    following = game.players_after(name)[0].name
    if ends_last_round(game, name, following):
        yield from end_game(game, "time")
    else:
        yield TurnPassed(following)


def ends_last_round(game: Game, name: str, following: str) -> bool:
    return game.time_up and begins_a_round(list(game.players), game.first, name, following)


def begins_a_round(seats: Sequence[str], first: str | None, name: str, following: str) -> bool:
    """Whether the turn passes the first player's seat on its way from one player to the other."""

    def place(player: str) -> int:
        return (seats.index(player) - seats.index(first or seats[0])) % len(seats)

    return place(following) < place(name)
