"""Sums at which two sides come out even: the cash that a trade lacks, and a deed's worth."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Literal

from domain.bank.auctions import AuctionPassed, call_closing_auction
from domain.bank.checks import may_deal
from domain.bank.debts import charge, raisable
from domain.bank.deeds import sell_deed
from domain.events import Events, enact
from domain.money import Reason
from domain.referee.flow import carry_on
from domain.state.game import Game
from projections.analysis.answers import ERRORS_TO_TELL, Fairness, Worth
from projections.analysis.estimates import Estimate, Estimator, Start
from projections.analysis.positions import Position
from projections.playouts.bots.buying import highest_price

# By how much one party's change must pass the other's.
ONE_SIDED = 0.15
# Within this of 0 or 1, a chance no longer shows what is given or got.
DECIDED = 0.02
GUESSES = 4


def _after(position: Position, rule: Callable[[Game], Events]) -> Start:
    draft = position.game.copy()
    enact(draft, chain(rule(draft), carry_on(draft)))
    return Start.of(position._replace(game=draft))


def _even_sum(gap: Callable[[int], float], most: int) -> int | None:
    """Where a gap that falls with the sum reaches zero, to two digits. None if beyond `most`."""
    low, high = (0, gap(0)), (most, gap(most))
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
    names, was, now = list(after.game.players), Start.of(before), Start.of(after)
    change = estimator.change(was, now)
    losing, *_, gaining = sorted(map(names.index, parties), key=change.mean)
    gainer, loser = names[gaining], names[losing]
    chances = [estimator.chances(x).mean(seat) for x in (was, now) for seat in (gaining, losing)]
    gap = change.mean(gaining) - change.mean(losing)
    if gap < DECIDED and not any(DECIDED < chance < 1 - DECIDED for chance in chances):
        return Fairness(gainer, loser, "cannot_tell", None)
    if gap <= ERRORS_TO_TELL * change.error_between(gaining, losing):
        return Fairness(gainer, loser, "even", 0)

    def gap_with(cash: int) -> float:
        def paying(game: Game) -> Events:
            return charge(game, game.players[gainer], loser, cash, Reason("trade"))

        change = estimator.change(was, _after(after, paying))
        return change.mean(gaining) - change.mean(losing)

    payer = after.game.players[gainer]
    cash = _even_sum(gap_with, raisable(after.game, payer))
    verdict: Literal["one_sided", "uneven"] = "one_sided" if gap >= ONE_SIDED else "uneven"
    return Fairness(gainer, loser, verdict, cash, must_be_raised=(cash or 0) > payer.cash)


def worth_of(estimator: Estimator, position: Position, name: str, square: int) -> Worth:
    """Of an unowned deed, against its keenest other bidder getting it for as much."""
    game = position.game
    names, start = list(game.players), Start.of(position)
    rivals = [each.name for each in game.players_after(name) if may_deal(game, each)]
    rival = max(
        rivals, key=lambda each: highest_price(start.table, names.index(each), square), default=None
    )

    def if_sold(buyer: str | None, price: int) -> Estimate:
        def selling(draft: Game) -> Events:
            if buyer is None:
                yield AuctionPassed(square)
                return
            paid = min(price, raisable(draft, draft.players[buyer]))
            yield from sell_deed(draft, draft.players[buyer], draft.deeds[square], paid)
            yield from call_closing_auction(draft)

        return estimator.chances(_after(position, selling), seed=start.seed)

    def gain_at(price: int) -> Estimate:
        return if_sold(name, price) - if_sold(rival, price)

    seat, most = names.index(name), raisable(game, game.players[name])
    as_a_gift = gain_at(0)
    if as_a_gift.mean(seat) <= ERRORS_TO_TELL * as_a_gift.error(seat):
        return Worth(name, square, None)
    worth = _even_sum(lambda price: gain_at(price).mean(seat), most)
    return Worth(name, square, most if worth is None else worth, is_all_they_have=worth is None)
