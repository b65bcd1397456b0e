"""An action that is only asked about."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NoReturn

from api.refusals import Unasked
from domain.bank.trades import TradeAgreed
from domain.commands import BANKER, JUDGE, Command
from domain.play.decide import decide
from domain.play.timeline import Timeline
from projections.analysis.positions import BY_CHANCE, Position, position_after, position_at


class _NoRandomness:
    """The same question must get the same answer."""

    def throw(self) -> NoReturn:
        raise Unasked.NAME_THE_LUCK()

    def pick(self, choices: Sequence[object]) -> NoReturn:
        raise Unasked.NAME_THE_LUCK()


def supposing(
    timeline: Timeline, command: Command
) -> tuple[Position, Position, TradeAgreed | None]:
    """The positions before and after it, and its trade. Even the app's dice may be named."""
    if isinstance(command, BY_CHANCE):
        named = replace(timeline.game, dice="table")
        events, after = decide(named, command, BANKER, _NoRandomness())
    else:
        asker = JUDGE if timeline.game.rules.judged else BANKER
        events, after = timeline.decide(command, asker, _NoRandomness())
    trade = next((each for each in events if isinstance(each, TradeAgreed)), None)
    before = timeline.game_at(after.version - 1)
    return (
        position_at(timeline, before.version),
        position_after(timeline, before, events, after),
        trade,
    )
