"""The games of the demo."""

from datetime import UTC, datetime, timedelta

from api.demo.playing import BotGame
from domain.state.game import Game
from domain.state.pieces import Throw
from ledger.access.seats import new_token
from ledger.ledger import Ledger

CAP = 2000
EARLIER_GAMES = 8


def stock(ledger: Ledger) -> tuple[str, ...]:
    """A finished game and a half-played one, by their ids, in a group with earlier games."""
    now, group = datetime.now(UTC), ledger.groups.create("Friday night", new_token())
    for weeks_ago in range(1, EARLIER_GAMES + 1):
        earlier = BotGame(10 + weeks_ago, begins=now - timedelta(weeks=weeks_ago))
        earlier.play(CAP)
        earlier.store_in(ledger, group=group)
    finished = BotGame(2, begins=now - timedelta(days=1))
    finished.play(CAP)
    half_played = BotGame(3, {"edition": "classic-uk"}, begins=now - timedelta(hours=1))
    for _ in half_played.steps(CAP):
        if _has_much_to_show(half_played.timeline.game):
            break
    return tuple(table.store_in(ledger, group=group).id for table in (finished, half_played))


def _has_much_to_show(game: Game) -> bool:
    builders = {deed.owner for deed in game.deeds.values() if deed.buildings}
    mortgaged = any(deed.mortgaged for deed in game.deeds.values())
    return len(builders) > 1 and mortgaged and isinstance(game.awaited, Throw)
