"""A projection that replays the game, for tallies that need the position around each event."""

from abc import abstractmethod
from collections.abc import Sequence

from domain.events import Event
from domain.lobby.creation import GameCreated
from domain.play.action import Action
from domain.state.game import Game
from projections.projection import Projection


class Tally:
    """It only counts. Reading it must change nothing, since the game goes on afterwards."""

    def before(self, game: Game, action: Action, event: Event) -> None:
        """`game` is the position just before the event."""

    def after(self, game: Game, action: Action) -> None:
        pass


class Tallies(Projection):
    # Each takes about as much memory as its game.
    most_kept = 32

    @abstractmethod
    def new_tallies(self, created: GameCreated) -> Sequence[Tally]:
        """In the order in which they are shown each event."""

    def start(self, created: GameCreated) -> None:
        self._game = Game.empty(created)
        self._tallies = self.new_tallies(created)

    def apply(self, action: Action) -> None:
        if action.going_back:
            return
        game = self._game
        game.version = action.number
        for event in action.events:
            for tally in self._tallies:
                tally.before(game, action, event)
            event.apply(game)
        for tally in self._tallies:
            tally.after(game, action)
