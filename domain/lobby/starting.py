"""Who goes first, and what is dealt before they do."""

from domain.bank.ending import ClockSet
from domain.commands import BankerCommand, decides, declare_command
from domain.editions.switches import DEEDS_DEALT
from domain.events import Event, Events, declare_event
from domain.fields import DeedNumber, PlayerName
from domain.limits import MIN_PLAYERS
from domain.randomness import Randomness
from domain.referee.flow import TurnPassed
from domain.refusals import Forbidden, Invalid
from domain.state.game import Game


@declare_command("start")
class Start(BankerCommand):
    first: PlayerName | None = None


@declare_event("game_started")
class GameStarted(Event):
    first: PlayerName | None
    by_server: bool

    def apply(self, game: Game) -> None:
        game.status = "playing"
        game.first = self.first


@declare_event("deed_dealt")
class DeedDealt(Event):
    player: PlayerName
    square: DeedNumber

    def apply(self, game: Game) -> None:
        game.deeds[self.square].owner = self.player


def may_draw_lots(game: Game) -> bool:
    """With the server's dice, the highest throw is itself a lot."""
    method = game.rules.first_player
    return method == "lot" or (method == "highest_roll" and game.dice == "server")


@decides(Start, "lobby")
def start(game: Game, command: Start, randomness: Randomness) -> Events:
    if len(game.players) < MIN_PLAYERS:
        raise Forbidden.TOO_FEW_PLAYERS(limit=MIN_PLAYERS)
    named, first = command.first, None
    if named is not None:
        first = game.player(named).name
    elif may_draw_lots(game):
        first = randomness.pick(list(game.players))
    elif game.mode == "full":
        raise Invalid.FIRST_PLAYER_NEEDED()
    deals = game.rules.short_game and not any(deed.owner for deed in game.deeds.values())
    if deals and len(game.deeds) < DEEDS_DEALT * len(game.players):
        raise Forbidden.TOO_FEW_TO_DEAL(count=len(game.deeds))
    yield GameStarted(first, by_server=named is None and first is not None)
    if deals:
        yield from _deal_deeds(game, randomness)
    if game.rules.time_limit_minutes:
        yield ClockSet(game.rules.time_limit_minutes)
    if first and game.mode == "full":
        yield TurnPassed(first)


def _deal_deeds(game: Game, randomness: Randomness) -> Events:
    for name in game.players:
        for _ in range(DEEDS_DEALT):
            unowned = [square for square, deed in game.deeds.items() if deed.owner is None]
            yield DeedDealt(name, randomness.pick(unowned))
