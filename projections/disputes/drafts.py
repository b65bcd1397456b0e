"""The correction that would make up for what a what-if shows."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from math import inf
from typing import NamedTuple

from domain.bank.deeds import DeedBought, DeedTransferred
from domain.bank.dice import DiceThrown
from domain.bank.payments import Payment
from domain.editions.switches import counts_laps
from domain.limits import MAX_PLAYERS, MAX_SUM
from domain.money import BANK, POT
from domain.play.what_if import WhatIf
from domain.referee.catching_up import CaughtUp
from domain.rulings.corrections import (
    MAX_PAYMENTS,
    ClaimFix,
    Correct,
    DeedFix,
    ForgivenDebt,
    PlayerFix,
)
from domain.rulings.rebooking import net_sums, settling
from domain.rulings.resuming import MidTurn, mid_turn_of
from domain.state.game import Game
from domain.state.pieces import Player
from projections.bookings import Books, Item, books_of, totals
from projections.disputes.deals import upsets_a_deal

# The rest are for net sums, for those who are out of the game, and for the banker's own.
MOST_ITEMISED = MAX_PAYMENTS - 3 * MAX_PLAYERS


class Due(NamedTuple):
    payments: list[Payment]
    forgive: list[ForgivenDebt]
    # The debt was met in kind, and what met it cannot come back.
    beyond_mending: bool = False

    @property
    def net(self) -> Counter[str]:
        sums = net_sums(each for each in self.payments if not each.in_kind)
        sums.subtract(
            net_sums(Payment(each.payer, each.payee, each.amount) for each in self.forgive)
        )
        return sums


def correction_for(result: WhatIf, number: int, most: int = MOST_ITEMISED) -> Correct:
    """A draft for the banker. A deed or a token that has changed since is left alone."""
    result = basis_of(result)
    now, due = result.now, still_due(result)
    mended = result.corrections[-1].number if result.corrections else number
    if due.beyond_mending or upsets_a_deal(result):
        return Correct("", mended)
    due = due._replace(payments=_bank_standing_in(now, _few_enough(due.payments, most)))
    if result.corrections and not any(due.net.values()):
        due = Due([], [])
    draft = Correct(
        reason="",
        action=mended,
        payments=tuple(piece for each in due.payments for piece in _within_the_limit(each)),
        forgive=tuple(due.forgive),
        deeds=tuple(_deed_fixes(result)),
    )
    if result.stopped_at is None:
        draft = replace(draft, players=tuple(_player_fixes(now, result.would_be)))
        draft = _with_the_turn(draft, now, result.would_be)
    return replace(draft, claims=tuple(_claim_fixes(result, draft)))


def basis_of(result: WhatIf) -> WhatIf:
    """A draft takes back what only answered the mistake, if the deeds in that can come back."""
    onward = result.onward
    if onward is None:
        return result
    events = (event for action in onward.dropped for event in action.events)
    moved = (event.square for event in events if isinstance(event, DeedBought | DeedTransferred))
    return onward if all(_can_be_put_back(onward, square) for square in moved) else result


def is_beyond_mending(basis: WhatIf) -> bool:
    return basis.stopped_at is not None and still_due(basis).beyond_mending


def deeds_out_of_reach(basis: WhatIf) -> list[int]:
    """They would be otherwise, but have changed since. Their price would move without them."""
    return [square for square in _differing_deeds(basis) if not _can_be_put_back(basis, square)]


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
    met_since = totals((each for each in books.bookings if each.number >= stop), "in_kind")
    if any(met_since[item] > 0 for item in differing):
        return Due([], [], beyond_mending=True)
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
        [ForgivenDebt(debt.debtor, debt.creditor, debt.amount) for debt in forgiven],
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
    """Somebody who is out of the game pays and gets nothing, and the bank makes that up.

    It does the same for a pot that has been paid out since.
    """
    accounts = {BANK, POT, *now.players}
    known = [each for each in payments if {each.payer, each.payee} <= accounts]
    due = net_sums(each for each in known if not each.in_kind)
    out = [name for name, player in now.players.items() if player.bankrupt and due[name]]
    made_up = settling({name: -due[name] for name in out} | {BANK: sum(due[name] for name in out)})
    if (lacking := -due[POT] - now.pot) > 0:
        made_up.append(Payment(BANK, POT, lacking))
    return [*known, *(replace(payment, kind="correction") for payment in made_up)]


def _within_the_limit(payment: Payment) -> Iterator[Payment]:
    """A rent or a repair bill can be a multiple of the largest sum that can be entered."""
    for paid in range(0, payment.amount, MAX_SUM)[: MAX_PAYMENTS + 1]:
        yield replace(payment, amount=min(payment.amount - paid, MAX_SUM))


def _deed_fixes(result: WhatIf) -> Iterator[DeedFix]:
    for square in _differing_deeds(result):
        if _can_be_put_back(result, square):
            instead = result.would_be.deeds[square]
            yield DeedFix(square, instead.owner or BANK, instead.buildings, instead.mortgaged)


def _differing_deeds(result: WhatIf) -> list[int]:
    was, would_be = result.was.deeds, result.would_be.deeds
    return [square for square in was if was[square].condition != would_be[square].condition]


def _can_be_put_back(result: WhatIf, square: int) -> bool:
    was, now, owner = result.was.deeds, result.now.deeds, result.would_be.deeds[square].owner
    group = result.now.edition.groups[square]
    return (
        was[square].condition == now[square].condition
        and all(was[each].buildings == now[each].buildings for each in group)
        and (owner is None or _are_playing(result.now, owner))
    )


def _are_playing(game: Game, *names: str) -> bool:
    return set(names) <= {player.name for player in game.active_players}


def _with_the_turn(draft: Correct, now: Game, would_be: Game) -> Correct:
    """Moving a token or a deed can cancel what is awaited, so then that is stated again."""
    present, wanted = mid_turn_of(now), mid_turn_of(would_be)
    if not present or not wanted:
        return draft
    is_pending = now.step or now.auctions or now.tycoon_due
    if wanted == present and not (is_pending and (draft.players or draft.deeds)):
        return draft
    if _are_playing(now, wanted.player) != _are_playing(would_be, wanted.player):
        return draft
    if wanted == MidTurn(wanted.player, throw_due=True) and not now.auctions:
        return replace(draft, turn=wanted.player)
    return replace(draft, mid_turn=wanted)


def _claim_fixes(result: WhatIf, draft: Correct) -> Iterator[ClaimFix]:
    """Moving a token or a deed lets its claim lapse, so then that is stated again."""
    then, now, wanted = map(_claims_of, (result.was, result.now, result.would_be))
    since = (each for each in result.story if each.number >= (result.stopped_at or inf))
    events = (event for each in since for event in each.events)
    has_thrown = any(isinstance(event, DiceThrown | CaughtUp) for event in events)
    if has_thrown or then != now or result.now.mode == "bank":
        return
    yield from (replace(claim, amount=0) for claim in now if claim not in wanted)
    for claim in wanted:
        is_stated = claim not in now or draft.players or draft.deeds
        if is_stated and _are_playing(result.now, claim.player, claim.owner):
            yield claim


def _claims_of(game: Game) -> list[ClaimFix]:
    return [ClaimFix(c.player, c.owner, c.square, c.reason.total) for c in game.claims]


def _player_fixes(now: Game, would_be: Game) -> list[PlayerFix]:
    laps, has_tokens = counts_laps(now.rules), now.mode == would_be.mode == "full"

    def unless_same(player: Player, other: Player) -> PlayerFix:
        cards = len(other.release_cards)
        throws = other.jail_throws if other.in_jail else player.jail_throws
        return PlayerFix(
            player.name,
            other.position if has_tokens and other.position != player.position else None,
            other.in_jail if other.in_jail != player.in_jail else None,
            throws if has_tokens and throws != player.jail_throws else None,
            release_cards=cards if cards != len(player.release_cards) else None,
            passed_go=other.passed_go if laps and other.passed_go != player.passed_go else None,
        )

    players = [player for player in now.active_players if player.name in would_be.players]
    fixes = (unless_same(player, would_be.players[player.name]) for player in players)
    return [fix for fix in fixes if fix != PlayerFix(fix.name)]
