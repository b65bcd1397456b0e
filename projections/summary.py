"""A game in one line of a list."""

from domain.plain import Json
from domain.play.timeline import Timeline

UNREADABLE: Json = {
    "status": "unreadable",
    "edition": None,
    "version": 0,
    "players": [],
    "winners": [],
    "last_action_at": None,
}


def summary(timeline: Timeline) -> Json:
    game = timeline.game
    return {
        "status": game.status,
        "edition": game.edition.name,
        "version": game.version,
        "players": list(game.players),
        "winners": list(game.winners),
        "last_action_at": timeline.action(game.version).at,
    }
