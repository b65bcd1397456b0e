"""Stopping the clock, for a meal or until next week."""

from domain.commands import BankerCommand, Command, decides, declare_command
from domain.events import Event, Events, declare_event
from domain.refusals import Forbidden
from domain.state.game import Game


@declare_command("pause")
class Pause(BankerCommand):
    pass


@declare_command("resume")
class Resume(BankerCommand):
    pass


@declare_event("game_paused", found_as="pause")
class GamePaused(Event):
    def apply(self, game: Game) -> None:
        game.paused = True


@declare_event("game_resumed", found_as="pause")
class GameResumed(Event):
    def apply(self, game: Game) -> None:
        game.paused = False


@decides(Pause)
def pause(game: Game) -> Events:
    if game.paused:
        raise Forbidden.ALREADY_PAUSED()
    yield GamePaused()


@decides(Resume)
def resume(game: Game) -> Events:
    if not game.paused:
        raise Forbidden.NOT_PAUSED()
    yield GameResumed()


def resume_by_playing(game: Game, command: Command) -> Events:
    if game.paused and command.is_play:
        yield GameResumed()
