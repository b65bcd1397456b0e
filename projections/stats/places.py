"""The order in which a game's players finished, or now stand."""

from domain.bank.ending import final_score
from domain.bank.insolvency import WentBankrupt
from domain.play.action import Action
from domain.play.timeline import Timeline
from domain.state.game import Game
from projections.tallies import Tally


class Departures(Tally):
    def __init__(self) -> None:
        self._gone: list[str] = []

    def after(self, game: Game, action: Action) -> None:
        self._gone += [event.player for event in action.events if isinstance(event, WentBankrupt)]

    def places(self, game: Game) -> dict[str, int]:
        """Best first. Equal scores share a place, and whoever left first is last."""
        found = ranked({player.name: final_score(game, player) for player in game.active_players})
        last_first = enumerate(reversed(self._gone), len(found) + 1)
        return found | {name: place for place, name in last_first}


def ranked(scores: dict[str, int]) -> dict[str, int]:
    best_first = sorted(scores, key=lambda name: -scores[name])
    return {name: 1 + sum(score > scores[name] for score in scores.values()) for name in best_first}


def places_of(timeline: Timeline, game: Game) -> dict[str, int]:
    departures = Departures()
    for action in timeline.story(game.version):
        departures.after(game, action)
    return departures.places(game)


def net_worths(game: Game) -> dict[str, int]:
    return {name: game.net_worth(player) for name, player in game.players.items()}


def leader_of(game: Game) -> str | None:
    """Whoever is worth more than anybody else."""
    places = ranked({player.name: game.net_worth(player) for player in game.active_players})
    firsts = [name for name, place in places.items() if place == 1]
    return firsts[0] if len(firsts) == 1 else None
