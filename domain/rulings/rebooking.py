"""A correction's payments that say what they are for. They are set off against each other."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from domain.bank.cash import Paid
from domain.bank.payments import Payment, pay_as_told
from domain.events import Events
from domain.money import BANK, POT, Reason
from domain.refusals import Forbidden, Invalid
from domain.state.game import Game

ABOUT_A_DEED = (
    *("purchase", "auction", "rent", "building", "building_sale"),
    *("mortgage", "lifting", "mortgage_fee", "deed_change", "rent_share"),
)


def checked(game: Game, payment: Payment) -> Payment:
    """With its sides as the game spells them. They may be out of the game by now."""
    payer, payee = game.account(payment.payer), game.account(payment.payee)
    if payer == payee:
        raise Invalid.PAYING_ONESELF()
    if payment.action is not None and payment.action >= game.version:
        raise Invalid.UNKNOWN_ACTION(number=payment.action, limit=game.version - 1)
    if payment.square is not None:
        (game.deed if payment.kind in ABOUT_A_DEED else game.square)(payment.square)
    elif payment.kind in (*ABOUT_A_DEED, "tax"):
        raise Invalid.PAYMENT_NEEDS_A_SQUARE()
    if payment.kind == "rent" and {payer, payee} & {BANK, POT}:
        raise Invalid.RENT_NEEDS_PLAYERS()
    return replace(payment, payer=payer, payee=payee)


def net_sums(payments: Iterable[Payment]) -> Counter[str]:
    due: Counter[str] = Counter()
    for payment in payments:
        due.update({payment.payee: payment.amount, payment.payer: -payment.amount})
    return due


def settling(due: Mapping[str, int]) -> list[Payment]:
    """Few payments that give each account what it is due."""
    left, payments = dict(due), []
    while any(left.values()):
        payer, payee = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
        amount = min(-left[payer], left[payee])
        payments.append(Payment(payer, payee, amount))
        left[payer] += amount
        left[payee] -= amount
    return payments


def reason_for(payment: Payment, mends: int | None) -> Reason:
    return Reason(
        "correction",
        payment.square,
        mends=mends,
        books=payment.kind,
        charged_in=payment.action,
        back=payment.back,
    )


def rebook(game: Game, payments: Sequence[Payment], mends: int | None) -> Events:
    """Only somebody who cannot meet their net sum gets a debt."""
    for name, due in net_sums(payments).items():
        if due and name in game.players:
            game.active_player(name)
    if POT in _short(game, payments):
        raise Forbidden.POT_TOO_SMALL(cash=game.pot)
    at_once, owed = _owing_whole_payments(game, payments)
    if _short(game, at_once):
        at_once, owed = _owing_net_sums(game, payments)
    yield from _set_off(game, at_once, mends)
    for payment in owed:
        yield from pay_as_told(game, payment, reason_for(payment, mends))


def _cash(game: Game, account: str) -> int:
    return game.pot if account == POT else game.players[account].cash


def _short(game: Game, payments: Sequence[Payment]) -> set[str]:
    due = net_sums(payments)
    return {name for name in due if name != BANK and _cash(game, name) + due[name] < 0}


def _owing_whole_payments(
    game: Game, payments: Sequence[Payment]
) -> tuple[list[Payment], list[Payment]]:
    """Whoever is short owes their last payments, as they would have at the time."""
    short, at_once, owed = _short(game, payments), list(payments), list[Payment]()
    for place, payment in reversed(list(enumerate(payments))):
        if payment.payer in short and payment.payer in _short(game, at_once):
            owed.insert(0, at_once.pop(place))
    return at_once, owed


def _owing_net_sums(game: Game, payments: Sequence[Payment]) -> tuple[list[Payment], list[Payment]]:
    """Others need that money for their own payments, so those who gain in the end advance it."""
    short = _short(game, payments)
    unmet = [each for each in settling(net_sums(payments)) if each.payer in short]
    advances = [Payment(each.payee, each.payer, each.amount, "advance") for each in unmet]
    return [*advances, *payments], [_repaying(each) for each in advances]


def _repaying(advance: Payment) -> Payment:
    return replace(advance, payer=advance.payee, payee=advance.payer, back=True)


def _set_off(game: Game, payments: Sequence[Payment], mends: int | None) -> Events:
    """Cash is never negative, so where each payment waits for another, the bank goes first."""

    def paid(payment: Payment) -> Paid:
        return Paid(payment.payer, payment.payee, payment.amount, reason_for(payment, mends))

    def is_covered(payment: Payment) -> bool:
        return payment.payer == BANK or _cash(game, payment.payer) >= payment.amount

    waiting, advances = list(payments), []
    while waiting:
        payment = next(filter(is_covered, waiting), waiting[0])
        if not is_covered(payment):
            lacking = payment.amount - _cash(game, payment.payer)
            advances.append(Payment(BANK, payment.payer, lacking, "advance"))
            yield paid(advances[-1])
        waiting.remove(payment)
        yield paid(payment)
    for advance in advances:
        yield paid(_repaying(advance))
