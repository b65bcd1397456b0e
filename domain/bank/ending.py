"""When a game ends, and who wins."""

from typing import Annotated, Literal

from domain.bank.claims import collect_unasked
from domain.commands import BankerCommand, decides, declare_command
from domain.events import Event, Events, declare_event
from domain.fields import Minutes, MoreMinutes, PlayerName, Signed
from domain.limits import MAX_MINUTES
from domain.refusals import Forbidden
from domain.shapes import Mark
from domain.state.game import Game
from domain.state.pieces import Clock, Player

EndCause = Literal["last_player", "banker", "first_bankruptcy", "time"]


@declare_command("end")
class End(BankerCommand):
    pass


@declare_command("call_time")
class CallTime(BankerCommand):
    pass


@declare_command("set_clock")
class SetClock(BankerCommand):
    """`minutes` are left from now. 0 stops the clock."""

    minutes: Minutes


@declare_command("add_time")
class AddTime(BankerCommand):
    minutes: MoreMinutes


@declare_event("time_added")
class TimeAdded(Event):
    minutes: MoreMinutes

    def apply(self, game: Game) -> None:
        if game.clock:
            game.clock = Clock(game.clock.set_by_action, game.clock.minutes + self.minutes)


@declare_event("clock_set")
class ClockSet(Event):
    """The minutes run from the time of this event's action. 0 stops the clock."""

    minutes: Minutes

    def apply(self, game: Game) -> None:
        game.clock = Clock(game.version, self.minutes) if self.minutes else None
        game.time_up = False


@declare_event("time_called")
class TimeCalled(Event):
    def apply(self, game: Game) -> None:
        game.time_up = True


@declare_event("game_ended")
class GameEnded(Event):
    winners: tuple[PlayerName, ...]
    cause: EndCause
    scores: Annotated[dict[PlayerName, Signed], Mark.NOT_SEARCHED]

    def apply(self, game: Game) -> None:
        game.status = "ended"
        game.winners = self.winners
        game.ended_by = self.cause
        game.claims = ()
        game.step = None
        game.auctions = ()
        game.offers = ()
        game.paused = False


@decides(End)
def end_early(game: Game) -> Events:
    yield from end_game(game, "banker")


def scores_by_cash(game: Game, cause: EndCause | None = None) -> bool:
    return game.rules.final_score == "cash" and (cause or game.ended_by) != "first_bankruptcy"


def final_score(game: Game, player: Player, cause: EndCause | None = None) -> int:
    if scores_by_cash(game, cause):
        return player.cash + game.balance_of_loans(player) + balance_of_debts(game, player)
    return worth_after_debts(game, player)


def worth_after_debts(game: Game, player: Player) -> int:
    return game.net_worth(player) + balance_of_debts(game, player)


def balance_of_debts(game: Game, player: Player) -> int:
    owed_to = sum(debt.amount for debt in game.debts if debt.creditor == player.name)
    return owed_to - sum(debt.amount for debt in game.debts if debt.debtor == player.name)


def end_game(game: Game, cause: EndCause) -> Events:
    yield from collect_unasked(game, game.claims)
    scores = {player.name: final_score(game, player, cause) for player in game.active_players}
    best = max(scores.values())
    yield GameEnded(tuple(name for name in scores if scores[name] == best), cause, scores)


@decides(CallTime)
def call_time(game: Game) -> Events:
    """With turns, the round is finished first."""
    if game.time_up:
        raise Forbidden.TIME_ALREADY_UP()
    yield TimeCalled()
    if game.mode == "bank":
        yield from end_game(game, "time")


@decides(SetClock)
def set_clock(minutes: int) -> Events:
    yield ClockSet(minutes)


@decides(AddTime)
def add_time(game: Game, minutes: int) -> Events:
    """Once time is up, the minutes run from now."""
    if game.time_up:
        yield ClockSet(minutes)
    elif game.clock is None:
        raise Forbidden.NO_CLOCK()
    elif game.clock.minutes + minutes > MAX_MINUTES:
        raise Forbidden.TOO_MUCH_TIME(limit=MAX_MINUTES)
    else:
        yield TimeAdded(minutes)
