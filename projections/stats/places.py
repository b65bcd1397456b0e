"""The order in which a game's players finished, or now stand."""

from collections.abc import Iterable

from domain.bank.ending import final_score
from domain.bank.insolvency import WentBankrupt
from domain.play.action import Action
from domain.state.game import Game


def places(game: Game, story: Iterable[Action]) -> dict[str, int]:
    """Best first. Equal scores share a place, and whoever left first is last."""
    gone = [e.player for action in story for e in action.events if isinstance(e, WentBankrupt)]
    found = ranked({player.name: final_score(game, player) for player in game.active_players})
    return found | {name: place for place, name in enumerate(reversed(gone), len(found) + 1)}


def ranked(scores: dict[str, int]) -> dict[str, int]:
    best_first = sorted(scores, key=lambda name: -scores[name])
    return {name: 1 + sum(score > scores[name] for score in scores.values()) for name in best_first}
