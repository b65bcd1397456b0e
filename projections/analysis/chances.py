"""Who is winning, now or after an action."""

from domain.bank.trades import TradeAgreed
from projections.analysis.answers import (
    Chances,
    ChancesAfter,
    LeftOut,
    PlayerChance,
    PlayerChange,
)
from projections.analysis.estimates import Estimator, Start
from projections.analysis.positions import Position
from projections.analysis.prices import fairness_of


def _left_out(estimator: Estimator, position: Position, start: Start) -> list[LeftOut]:
    horizon: list[LeftOut] = ["horizon"] if estimator.reaches_horizon(start) else []
    return position.left_out + horizon


def chances_of(estimator: Estimator, position: Position) -> Chances:
    start = Start.of(position)
    found = estimator.chances(start)
    players = [
        PlayerChance(name, found.mean(seat), found.error(seat))
        for seat, name in enumerate(position.game.players)
    ]
    left_out = _left_out(estimator, position, start)
    return Chances(position.game.version, estimator.play_outs, players, left_out)


def chances_after(
    estimator: Estimator, before: Position, after: Position, trade: TradeAgreed | None
) -> ChancesAfter:
    start = Start.of(after)
    found, were = estimator.chances(start), estimator.chances(Start.of(before))
    seats = {name: seat for seat, name in enumerate(before.game.players)}
    # In the lobby, an action can change the seats.
    order = [seats.get(name) for name in after.game.players]
    change = found - were.reseated(order)
    players = [
        PlayerChange(
            name, found.mean(seat), found.error(seat), change.mean(seat), change.error(seat)
        )
        for seat, name in enumerate(after.game.players)
    ]
    return ChancesAfter(
        after.game.version,
        estimator.play_outs,
        players,
        _left_out(estimator, after, start),
        fairness_of(estimator, before, after, trade.parties) if trade else None,
    )
