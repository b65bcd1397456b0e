"""A starting cash or a salary of one player's own."""

from dataclasses import dataclass

from domain.bank.cash import pay
from domain.commands import BankerCommand, decides, declare_command
from domain.events import Event, Events, declare_event
from domain.fields import Cash, PlayerName, Sum
from domain.money import BANK, Reason
from domain.refusals import Forbidden
from domain.state.game import Game


@dataclass(frozen=True, slots=True)
class Handicap:
    """A sum that is left out is the same as everybody's."""

    name: PlayerName
    starting_cash: Sum | None = None
    salary: Cash | None = None


@declare_command("set_handicap")
class SetHandicap(BankerCommand):
    name: PlayerName
    starting_cash: Sum | None = None
    salary: Cash | None = None


@declare_event("handicap_set")
class HandicapSet(Event):
    player: PlayerName
    starting_cash: Sum | None
    salary: Cash | None

    def apply(self, game: Game) -> None:
        player = game.players[self.player]
        player.starting_cash, player.salary = self.starting_cash, self.salary


@decides(SetHandicap, "lobby")
def set_handicap(game: Game, name: str, starting_cash: int | None, salary: int | None) -> Events:
    """Cash that was stated for a game taken over from paper stays as it is."""
    player = game.player(name)
    if (starting_cash, salary) == (player.starting_cash, player.salary):
        raise Forbidden.SAME_HANDICAP(player=player.name)
    has_opening_cash = player.cash == game.opening_cash_of(player)
    yield HandicapSet(player.name, starting_cash, salary)
    if has_opening_cash:
        more = game.opening_cash_of(player) - player.cash
        sides = (BANK, player.name) if more > 0 else (player.name, BANK)
        yield from pay(*sides, abs(more), Reason("opening_cash"))
