"""Sums at which two sides come out even: the cash that a trade lacks, and a deed's worth."""

from collections.abc import Callable, Sequence
from itertools import chain

from domain.bank.auctions import AuctionPassed, call_closing_auction
from domain.bank.checks import may_deal
from domain.bank.debts import charge, raisable
from domain.bank.deeds import sell_deed
from domain.events import Events, enact
from domain.money import Reason
from domain.referee.flow import carry_on
from domain.state.game import Game
from projections.analysis.answers import Fairness, Worth
from projections.analysis.estimates import Estimator, Start
from projections.analysis.positions import Position
from projections.playouts.bots.buying import highest_price

# By how much one party's change must pass the other's.
ONE_SIDED = 0.15
ERRORS_TO_TELL = 2
GUESSES = 4


def _after(position: Position, rule: Callable[[Game], Events]) -> Start:
    draft = position.game.copy()
    enact(draft, chain(rule(draft), carry_on(draft)))
    return Start.of(position._replace(game=draft))


def _even_sum(gap: Callable[[int], float], most: int) -> int | None:
    """Where a gap that falls with the sum reaches zero, to two digits. None if beyond `most`."""
    low, high = (0, gap(0)), (most, gap(most))
    if low[1] <= 0:
        return 0
    if high[1] > 0:
        return None
    for _ in range(GUESSES):
        middle = (low[0] + high[0]) // 2
        tried = middle, gap(middle)
        low, high = (tried, high) if tried[1] > 0 else (low, tried)
    between = low[0] + (high[0] - low[0]) * low[1] / (low[1] - high[1])
    return min(int(float(f"{between:.2g}")), most)


def fairness_of(
    estimator: Estimator, before: Position, after: Position, parties: Sequence[str]
) -> Fairness:
    """Between the party who gains most by a trade and the one who gains least."""
    names, was = list(after.game.players), Start.of(before)
    change = estimator.change(was, Start.of(after))
    losing, *_, gaining = sorted(map(names.index, parties), key=change.mean)
    gainer, loser = names[gaining], names[losing]
    gap = change.mean(gaining) - change.mean(losing)
    if gap <= ERRORS_TO_TELL * change.error_between(gaining, losing):
        return Fairness(gainer, loser, is_one_sided=False, even_cash=0)

    def gap_with(cash: int) -> float:
        def paying(game: Game) -> Events:
            return charge(game, game.players[gainer], loser, cash, Reason("trade"))

        change = estimator.change(was, _after(after, paying))
        return change.mean(gaining) - change.mean(losing)

    most = raisable(after.game, after.game.players[gainer])
    return Fairness(gainer, loser, gap >= ONE_SIDED, _even_sum(gap_with, most))


def worth_of(estimator: Estimator, position: Position, name: str, square: int) -> Worth:
    """Of an unowned deed, against its keenest other bidder getting it for as much."""
    game = position.game
    names, start = list(game.players), Start.of(position)
    rivals = [each.name for each in game.players_after(name) if may_deal(game, each)]
    rival = max(
        rivals, key=lambda each: highest_price(start.table, names.index(each), square), default=None
    )

    def chance_if_sold(buyer: str | None, price: int) -> float:
        def selling(draft: Game) -> Events:
            if buyer is None:
                yield AuctionPassed(square)
                return
            paid = min(price, raisable(draft, draft.players[buyer]))
            yield from sell_deed(draft, draft.players[buyer], draft.deeds[square], paid)
            yield from call_closing_auction(draft)

        return estimator.chances(_after(position, selling), seed=start.seed).mean(names.index(name))

    most = raisable(game, game.players[name])
    worth = _even_sum(lambda sum_: chance_if_sold(name, sum_) - chance_if_sold(rival, sum_), most)
    return Worth(name, square, most if worth is None else worth, is_all_they_have=worth is None)
