from domain.events import Event
from domain.events import enact as enact
from domain.state.game import Game


def evolve(game: Game, event: Event) -> None:
    event.apply(game)
