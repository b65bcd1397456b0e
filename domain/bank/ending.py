"""When a game ends, and who wins."""

from domain.bank.claims import collect_unasked
from domain.events import ClockSet, EndCause, Events, GameEnded, TimeCalled
from domain.refusals import Forbidden
from domain.state.game import Game
from domain.state.pieces import Player


def final_score(game: Game, player: Player, cause: EndCause | None = None) -> int:
    if game.rules.final_score == "cash" and (cause or game.ended_by) != "first_bankruptcy":
        return player.cash + balance_of_debts(game, player)
    return worth_after_debts(game, player)


def worth_after_debts(game: Game, player: Player) -> int:
    return game.net_worth(player) + balance_of_debts(game, player)


def balance_of_debts(game: Game, player: Player) -> int:
    owed_to = sum(debt.amount for debt in game.debts if debt.creditor == player.name)
    return owed_to - sum(debt.amount for debt in game.debts if debt.debtor == player.name)


def placings(game: Game) -> list[Player]:
    """Those still in the game, best first."""
    return sorted(game.active_players, key=lambda player: -final_score(game, player))


def end_game(game: Game, cause: EndCause) -> Events:
    yield from collect_unasked(game, game.claims)
    scores = {player.name: final_score(game, player, cause) for player in game.active_players}
    best = max(scores.values())
    yield GameEnded(tuple(name for name in scores if scores[name] == best), cause, scores)


def call_time(game: Game) -> Events:
    """With turns, the round is finished first."""
    if game.time_up:
        raise Forbidden.TIME_ALREADY_UP()
    yield TimeCalled()
    if game.mode == "bank":
        yield from end_game(game, "time")


def set_clock(minutes: int) -> Events:
    yield ClockSet(minutes)
