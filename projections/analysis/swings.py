"""The moments that decided a game."""

from collections.abc import Sequence

from domain.bank.auctions import AuctionPassed, BidPlaced
from domain.bank.deeds import DeedBought
from domain.play.action import Action
from domain.referee.sales import PurchaseDeclined, PurchaseOffered
from projections.analysis.answers import ChancesAt, Swing
from projections.analysis.estimates import Estimate, tidy
from projections.analysis.grading import ERRORS_TO_GRADE

MOST_MOMENTS = 6
SMALLEST_MOMENT = 0.05
PARTS_OF_A_SALE = (PurchaseOffered, PurchaseDeclined, BidPlaced, DeedBought, AuctionPassed)


def swing_of(
    number: int, names: Sequence[str], actors: Sequence[str], change: Estimate, after: Estimate
) -> Swing | None:
    """It is told of a player who acted and lost, unless somebody else's chance moved far more."""

    def weight(seat: int) -> float:
        is_losing_actor = names[seat] in actors and change.mean(seat) < 0
        return abs(change.mean(seat)) * (1 + (names[seat] in actors) + is_losing_actor)

    seat = max(range(len(names)), key=weight)
    if abs(change.mean(seat)) <= ERRORS_TO_GRADE * change.error(seat):
        return None
    ends = after.mean(seat) - change.mean(seat), after.mean(seat)
    was, now = (tidy(min(max(chance, 0), 1)) for chance in ends)
    return Swing(number, names[seat], was, now)


def _deed_on_sale(action: Action) -> int | None:
    return next((each.square for each in action.events if isinstance(each, PARTS_OF_A_SALE)), None)


def deciding(
    swings: Sequence[Swing], points: Sequence[ChancesAt], actions: Sequence[Action]
) -> list[Swing]:
    """The largest first, where one that the game never took back counts double.

    What a player left undone again and again is told once, and so is the sale of a deed, from
    the landing on it to the end of its auction.
    """
    places = {point.action: place for place, point in enumerate(points)}

    def weight(swing: Swing) -> float:
        later = [point.chances[swing.player] for point in points[places[swing.action] :]]
        size = swing.after - swing.before
        kept = (sum(later) / len(later) - swing.before) / size
        return abs(size) * (1 + min(max(kept, 0), 1))

    def subject(swing: Swing) -> tuple[str, int | str]:
        if swing.left_undone and swing.left_undone.kind != "bid":
            return "habit", swing.player
        square = _deed_on_sale(actions[places[swing.action]])
        return ("action", swing.action) if square is None else ("sale", square)

    told: dict[tuple[str, int | str], Swing] = {}
    large = (each for each in swings if abs(each.after - each.before) > SMALLEST_MOMENT)
    for swing in sorted(large, key=weight, reverse=True):
        told.setdefault(subject(swing), swing)
    return list(told.values())[:MOST_MOMENTS]
