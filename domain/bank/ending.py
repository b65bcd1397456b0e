"""Who wins."""

from domain.events import Events, GameEnded
from domain.state.game import Game
from domain.state.pieces import Player


def final_score(game: Game, player: Player) -> int:
    if game.rules.final_score == "cash":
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


def end_early(game: Game) -> Events:
    scores = _scores(game)
    best = max(scores.values())
    winners = tuple(name for name, score in scores.items() if score == best)
    yield GameEnded(winners, "banker", scores)


def crown_last_player(game: Game) -> Events:
    scores = _scores(game)
    yield GameEnded(tuple(scores), "last_player", scores)


def _scores(game: Game) -> dict[str, int]:
    return {player.name: final_score(game, player) for player in game.active_players}
