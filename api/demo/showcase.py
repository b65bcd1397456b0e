"""The games of the demo."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from itertools import count

from api.demo.playing import PLAYERS, Recording
from domain.bank.insolvency import GoBankrupt
from domain.bank.trades import Trade
from domain.commands import Command
from domain.lobby.starting import Start
from domain.plain import Json
from domain.state.game import Game
from domain.state.pieces import Throw
from ledger.access.seats import new_token
from ledger.ledger import Ledger
from projections.playouts.laying_out import table_of
from projections.playouts.transcripts import transcript

EARLIER_GAMES = 8
MOST_ACTIONS = 500


def stock(ledger: Ledger) -> tuple[str, ...]:
    """A finished game and a half-played one, by their ids, in a group with earlier games."""
    now, group = datetime.now(UTC), ledger.groups.create("Friday night", new_token())
    for weeks_ago in range(1, EARLIER_GAMES + 1):
        played(10 + weeks_ago, now - timedelta(weeks=weeks_ago)).store_in(ledger, group=group)
    finished = played(2, now - timedelta(days=1))
    creation = {"edition": "classic-uk", "options": {"show_chances": True}}
    half_played = played(3, now - timedelta(hours=1), creation, until=_has_much_to_show)
    return tuple(table.store_in(ledger, group=group).id for table in (finished, half_played))


def played(
    seed: int,
    begins: datetime,
    creation: Json | None = None,
    until: Callable[[Game], bool] = lambda _: False,
) -> Recording:
    """The first of the seed's play-outs that has a trade, and ends within an evening."""
    table = Recording(seed, creation, begins=begins)
    table.enter(Start(PLAYERS[seed % len(PLAYERS)]))
    game = table.timeline.game
    tried = (list(transcript(game, table_of(game), seed, number)) for number in count())
    for command in next(filter(_is_a_story, tried)):
        table.enter(command)
        if until(table.timeline.game):
            break
    return table


def _is_a_story(commands: list[Command]) -> bool:
    is_short = len(commands) <= MOST_ACTIONS and isinstance(commands[-1], GoBankrupt)
    return is_short and any(isinstance(command, Trade) for command in commands)


def _has_much_to_show(game: Game) -> bool:
    builders = {deed.owner for deed in game.deeds.values() if deed.buildings}
    mortgaged = any(deed.mortgaged for deed in game.deeds.values())
    return len(builders) > 1 and mortgaged and isinstance(game.awaited, Throw)
