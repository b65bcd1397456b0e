"""Calling the referee in, or sending them home, in the middle of a game."""

from domain.bank.claims import collect_unasked
from domain.bank.waiting import out_of_order
from domain.commands import BankerCommand, decides, declare_command
from domain.editions.switches import Mode
from domain.events import Event, Events, declare_event
from domain.fields import PlayerName, SquareNumber
from domain.referee.flow import TurnPassed
from domain.referee.movement import PlayerPlaced, need_sound_place
from domain.refusals import Forbidden, Invalid
from domain.state.game import Game


@declare_command("set_mode")
class SetMode(BankerCommand):
    mode: Mode
    positions: dict[PlayerName, SquareNumber] | None = None
    next: PlayerName | None = None


@declare_event("mode_changed")
class ModeChanged(Event):
    mode: Mode

    def apply(self, game: Game) -> None:
        game.mode = self.mode
        game.turn = None
        game.last_thrower = None


@decides(SetMode)
def set_mode(game: Game, command: SetMode) -> Events:
    if command.mode == game.mode:
        raise Forbidden.SAME_MODE()
    if game.step or game.auctions:
        raise out_of_order(game)
    if command.mode == "bank":
        if game.time_up:
            raise Forbidden.TIME_ALREADY_UP()
        yield from collect_unasked(game, game.claims)
        yield ModeChanged("bank")
        return
    places = _places(game, command.positions or {})
    if command.next is None:
        raise Invalid.POSITIONS_NEEDED()
    thrower = game.active_player(command.next)
    yield ModeChanged("full")
    yield from places
    yield TurnPassed(thrower.name)


def _places(game: Game, positions: dict[str, int]) -> list[PlayerPlaced]:
    squares = {player.name: game.edition.jail for player in game.active_players if player.in_jail}
    squares |= {game.active_player(name).name: square for name, square in positions.items()}
    if len(squares) != len(game.active_players):
        raise Invalid.POSITIONS_NEEDED()
    places = [
        PlayerPlaced(player.name, squares[player.name], player.in_jail, player.jail_throws)
        for player in game.active_players
    ]
    for place in places:
        need_sound_place(game, place)
    return places
