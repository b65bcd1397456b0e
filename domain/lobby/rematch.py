"""The same table, from the start."""

from domain.lobby.creation import GameCreated, NewGame
from domain.lobby.handicaps import Handicap
from domain.state.game import Game


def rematch_of(game: Game) -> NewGame:
    """With the rules and the deeds' figures as they are by now."""
    players = game.players.values()
    return NewGame(
        GameCreated(game.amended_edition, game.rule_set, game.rules, game.mode, game.dice),
        tuple(game.players),
        {player.name: player.colour for player in players},
        name=game.name,
        handicaps=tuple(Handicap(each.name, each.starting_cash, each.salary) for each in players),
    )
