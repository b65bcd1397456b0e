"""Cash counted out in an edition's notes, for a table that goes back to paper."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from domain.editions.switches import opening_cash
from domain.money import POT
from domain.state.game import Game

# How many fewer of a note are tried: 600 is three notes of 200, and none of 500.
SECOND_THOUGHTS = 4
MOST_TRIES = 20_000


@dataclass
class Notes:
    value: int
    count: int


@dataclass
class Bundle:
    """`odd` is what no notes could make, and `short` what else the box has too few for."""

    account: str
    cash: int
    notes: list[Notes]
    short: int
    odd: int


@dataclass
class PackUp:
    bundles: list[Bundle]
    opening_deal: list[Notes]
    box_is_known: bool


class Counted(NamedTuple):
    left: int
    counts: tuple[int, ...]


def pack_up(game: Game, of_each: int | None = None) -> PackUp:
    """`of_each` is for a box that holds as many of every note."""
    deal = opening_deal(game)
    notes = sorted(game.edition.notes, key=lambda note: -note.value)
    box = {note.value: of_each or note.in_box for note in notes}
    box_is_known = bool(box) and None not in box.values()
    holdings = {player.name: player.cash for player in game.active_players}
    holdings |= {POT: game.pot} if game.pot else {}
    # Small sums first, since they have no choice of notes.
    bundles = {
        account: _bundle(account, holdings[account], box, deal)
        for account in sorted(holdings, key=holdings.__getitem__)
    }
    return PackUp([bundles[account] for account in holdings], deal, box_is_known)


def opening_deal(game: Game) -> list[Notes]:
    """The edition's, with more notes for a larger starting cash. A smaller one keeps its change."""
    notes = sorted(game.edition.notes, key=lambda note: -note.value)
    dealt, cash = {note.value: note.dealt for note in notes}, opening_cash(game.edition, game.rules)
    rest = cash - sum(value * count for value, count in dealt.items())
    for value in dealt:
        if rest < 0 or _count_out(rest, dict.fromkeys(dealt)).left:
            rest += value * dealt[value]
            dealt[value] = 0
    more = _count_out(rest, dict.fromkeys(dealt)).counts
    deal = (Notes(value, dealt[value] + count) for value, count in zip(dealt, more, strict=True))
    return [each for each in deal if each.count]


def _bundle(account: str, cash: int, box: dict[int, int | None], deal: list[Notes]) -> Bundle:
    """Its notes are taken out of the box."""
    is_the_deal = cash == sum(each.value * each.count for each in deal) and all(
        (left := box[each.value]) is None or left >= each.count for each in deal
    )
    if is_the_deal:
        bundle = Bundle(account, cash, deal, 0, 0)
    else:
        odd, counted = _count_out(cash, dict.fromkeys(box)).left, _count_out(cash, box)
        notes = [Notes(*pair) for pair in zip(box, counted.counts, strict=False) if pair[1]]
        odd = min(odd, counted.left)
        bundle = Bundle(account, cash, notes, counted.left - odd, odd)
    for each in bundle.notes:
        if (left := box[each.value]) is not None:
            box[each.value] = left - each.count
    return bundle


def _count_out(amount: int, box: dict[int, int | None]) -> Counted:
    stock = list(box.items())

    @cache
    def best(amount: int, place: int) -> Counted:
        if place == len(stock):
            return Counted(amount, ())
        value, held = stock[place]
        most = amount // value if held is None else min(amount // value, held)
        found = Counted(amount + 1, ())
        for count in range(most, max(most - SECOND_THOUGHTS, 0) - 1, -1):
            rest = best(amount - count * value, place + 1)
            if rest.left < found.left:
                found = Counted(rest.left, (count, *rest.counts))
            if not found.left or best.cache_info().currsize > MOST_TRIES:
                break
        return found

    return best(amount, 0)
