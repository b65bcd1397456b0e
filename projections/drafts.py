"""The correction that would make up for what a what-if shows."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from domain.commands import Correct, DeedFix, Payment, PlayerFix
from domain.editions.switches import counts_laps
from domain.limits import MAX_PLAYERS, MAX_SUM
from domain.money import BANK, POT
from domain.play.what_if import WhatIf
from domain.rulings.corrections import MAX_PAYMENTS
from domain.rulings.rebooking import net_sums, settling
from domain.state.game import Game
from domain.state.pieces import Player
from projections.bookings import Books, Item, books_of, totals

# The rest are for net sums, for those who are out of the game, and for the banker's own.
MOST_ITEMISED = MAX_PAYMENTS - 3 * MAX_PLAYERS


class Due(NamedTuple):
    payments: list[Payment]
    forgive: list[Payment]

    @property
    def net(self) -> Counter[str]:
        sums = net_sums(each for each in self.payments if not each.in_kind)
        sums.subtract(net_sums(self.forgive))
        return sums


def correction_for(result: WhatIf, number: int, most: int = MOST_ITEMISED) -> Correct:
    """A draft for the banker. A deed or a token that has changed since is left alone."""
    now, would_be, ran_to_the_end = result.now, result.would_be, result.stopped_at is None
    due = still_due(result)
    if result.corrections and not any(due.net.values()):
        due = Due([], [])
    payments = _bank_standing_in(now, _few_enough(due.payments, most))
    return Correct(
        reason="",
        action=result.corrections[-1].number if result.corrections else number,
        payments=tuple(piece for each in payments for piece in _within_the_limit(each)),
        forgive=tuple(due.forgive),
        deeds=tuple(_deed_fixes(result)),
        players=tuple(_player_fixes(now, would_be)) if ran_to_the_end else (),
        turn=would_be.turn if ran_to_the_end and would_be.turn != now.turn else None,
    )


def still_due(result: WhatIf) -> Due:
    """What is taken back comes first, and what would be an open debt last."""
    books, instead = books_of(result.story), books_of(result.other_story).bookings
    stop = result.stopped_at or result.now.version + 1
    then = [booking for booking in books.bookings if booking.number < stop]
    cash, in_kind = totals(instead, "cash"), totals(instead, "in_kind")
    cash.subtract(totals(then, "cash"))
    in_kind.subtract(totals(then, "in_kind"))

    owed_then, owed_instead = totals(then, "owed"), totals(instead, "owed")
    differing = {
        item for item in (*owed_then, *owed_instead) if owed_then[item] != owed_instead[item]
    }
    forgiven = [d for d in result.now.debts if differing & dict(books.debts[d.id]).keys()]
    for item, amount in (part for debt in forgiven for part in books.debts[debt.id]):
        differing.add(item)
        cash[item] += amount
    # A debt that is no longer there to be forgiven has been met since.
    cash.subtract({item: owed_then[item] for item in differing})
    if result.stopped_at:
        _allow_for_later_rulings(cash, books, result)

    rents = Counter({item: amount for item, amount in in_kind.items() if item.kind == "rent"})
    owed = [
        _payment(item, sum_) for item, sum_ in owed_instead.items() if item in differing and sum_
    ]
    return Due(
        [*_payments(cash), *(replace(each, in_kind=True) for each in _payments(rents)), *owed],
        [Payment(debt.debtor, debt.creditor, debt.amount) for debt in forgiven],
    )


def _allow_for_later_rulings(cash: Counter[Item], books: Books, result: WhatIf) -> None:
    later = {action.number for action in result.later_corrections}
    cash.subtract(totals((each for each in books.bookings if each.number in later), "cash", "owed"))
    received = totals(books.bookings, "cash", "in_kind")
    for item, amount in cash.items():
        cash[item] = max(amount, -max(received[item], 0))


def _payments(due: Counter[Item]) -> list[Payment]:
    """A salary that would only have come at another throw is left where it is."""
    kept: dict[tuple[Item, int], list[Item]] = {}
    for item, amount in due.items():
        if item.kind == "salary" and (same := kept.get((item._replace(action=0), -amount))):
            same.pop()
        elif amount:
            kept.setdefault((item._replace(action=0), amount), []).append(item)
    found = [_payment(item, due[item]) for items in kept.values() for item in items]
    return sorted(found, key=lambda payment: (not payment.back, payment.action))


def _payment(item: Item, amount: int) -> Payment:
    sides = (item.payer, item.payee) if amount > 0 else (item.payee, item.payer)
    return Payment(*sides, abs(amount), item.kind, item.square, item.action, back=amount < 0)


def _few_enough(payments: list[Payment], most: int) -> list[Payment]:
    """The smallest of too many become net sums."""
    small = set(sorted(payments, key=lambda payment: -payment.amount)[most:])
    netted = settling(net_sums(each for each in payments if each in small and not each.in_kind))
    itemised = [payment for payment in payments if payment not in small]
    return [*(replace(payment, kind="correction") for payment in netted), *itemised]


def _bank_standing_in(now: Game, payments: list[Payment]) -> list[Payment]:
    """Somebody who is out of the game pays and gets nothing, and the bank makes that up."""
    accounts = {BANK, POT, *now.players}
    known = [each for each in payments if {each.payer, each.payee} <= accounts]
    due = net_sums(each for each in known if not each.in_kind)
    out = [name for name, player in now.players.items() if player.bankrupt and due[name]]
    made_up = settling({name: -due[name] for name in out} | {BANK: sum(due[name] for name in out)})
    return [*known, *(replace(payment, kind="correction") for payment in made_up)]


def _within_the_limit(payment: Payment) -> Iterator[Payment]:
    """A rent or a repair bill can be a multiple of the largest sum that can be entered."""
    for paid in range(0, payment.amount, MAX_SUM)[: MAX_PAYMENTS + 1]:
        yield replace(payment, amount=min(payment.amount - paid, MAX_SUM))


def _deed_fixes(result: WhatIf) -> Iterator[DeedFix]:
    for square, instead in result.would_be.deeds.items():
        then, now = result.was.deeds[square], result.now.deeds[square]
        if instead.condition != then.condition == now.condition:
            yield DeedFix(square, instead.owner or BANK, instead.buildings, instead.mortgaged)


def _player_fixes(now: Game, would_be: Game) -> list[PlayerFix]:
    laps = counts_laps(now.rules)

    def unless_same(player: Player, other: Player) -> PlayerFix:
        cards = len(other.release_cards)
        return PlayerFix(
            player.name,
            other.position if other.position != player.position else None,
            other.in_jail if other.in_jail != player.in_jail else None,
            release_cards=cards if cards != len(player.release_cards) else None,
            passed_go=other.passed_go if laps and other.passed_go != player.passed_go else None,
        )

    players = [player for player in now.active_players if player.name in would_be.players]
    fixes = (unless_same(player, would_be.players[player.name]) for player in players)
    return [fix for fix in fixes if fix != PlayerFix(fix.name)]
