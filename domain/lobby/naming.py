"""A game's own name, to know it by next week."""

from domain.commands import IN_PLAY, BankerCommand, decides, declare_command
from domain.events import Event, Events, declare_event
from domain.fields import Name
from domain.lobby.seating import new_title
from domain.refusals import Forbidden
from domain.state.game import Game


@declare_command("name_game")
class NameGame(BankerCommand):
    """Without a name, the game has none again."""

    name: Name | None = None


@declare_event("game_named")
class GameNamed(Event):
    name: Name | None

    def apply(self, game: Game) -> None:
        game.name = self.name


@decides(NameGame, "lobby", *IN_PLAY)
def name_game(game: Game, name: str | None) -> Events:
    title = None if name is None else new_title(name)
    if title == game.name:
        raise Forbidden.SAME_NAME()
    yield GameNamed(title)
