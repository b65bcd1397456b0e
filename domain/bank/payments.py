"""Salary, the pot, and payments that the rules do not make."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, ClassVar

from domain.bank.cash import pay
from domain.bank.checks import need_free_cash, need_rent_covered
from domain.bank.deals.loans import count_salary
from domain.bank.debts import charge
from domain.commands import Actor, Command, decides, declare_command
from domain.events import Events
from domain.fields import AccountName, ActionNumber, FreeText, SquareNumber, Sum
from domain.money import BANK, POT, Reason, ReasonKind, Term
from domain.refusals import Forbidden, Invalid, NotYours
from domain.shapes import Mark
from domain.state.game import Game
from domain.state.pieces import Player


@declare_command("transfer")
class Transfer(Command):
    renamed: ClassVar[Mapping[str, str]] = {"payer": "from", "payee": "to"}

    payer: AccountName
    payee: AccountName
    amount: Sum
    note: Annotated[FreeText | None, Mark.NULL_ALLOWED] = None


@dataclass(frozen=True, slots=True)
class Payment:
    """With a `kind`, it books what `action` should have charged, or takes `back` what it did.

    One `in_kind` moves no cash: it is about rent that was met with deeds, or by a bankrupt.
    """

    payer: AccountName
    payee: AccountName
    amount: Sum
    kind: ReasonKind | None = None
    square: SquareNumber | None = None
    action: ActionNumber | None = None
    back: bool = False
    in_kind: bool = False


def salary_for(game: Game, player: Player, *, on_go: bool) -> Reason:
    salary = game.salary_of(player)
    doubled = on_go and game.rules.double_salary_on_go
    term = Term("salary", salary, 2, "on_go") if doubled else Term("salary", salary)
    return Reason("salary", working=(term,))


def pay_salary(game: Game, player: Player, *, on_go: bool) -> Events:
    reason = salary_for(game, player, on_go=on_go)
    yield from pay(BANK, player.name, reason.total, reason)
    yield from count_salary(game, player)


def pay_out_pot(game: Game, player: Player) -> Events:
    yield from pay(POT, player.name, game.pot, Reason("pot_payout"))
    yield from pay(BANK, POT, game.rules.free_parking_seed, Reason("pot_seed"))


@decides(Transfer)
def transfer(game: Game, command: Transfer, actor: Actor) -> Events:
    payer, payee = _sides(game, command)
    if actor.role == "seat":
        if payer != actor.player:
            raise NotYours.NOT_YOUR_SEAT(player=actor.player)
        need_free_cash(game, game.players[payer], command.amount)
    if payer in game.players:
        need_rent_covered(game, game.players[payer], command.amount)
    reason = Reason("transfer", note=command.note or None)
    yield from pay_as_told(game, Payment(payer, payee, command.amount), reason)


def pay_as_told(game: Game, payment: Payment, reason: Reason) -> Events:
    payer, payee = _sides(game, payment)
    if payer == POT and payment.amount > game.pot:
        raise Forbidden.POT_TOO_SMALL(cash=game.pot)
    if payer in (BANK, POT):
        yield from pay(payer, payee, payment.amount, reason)
    else:
        yield from charge(game, game.players[payer], payee, payment.amount, reason)


def _sides(game: Game, payment: Payment | Transfer) -> tuple[str, str]:
    payer, payee = _account(game, payment.payer), _account(game, payment.payee)
    if payer == payee:
        raise Invalid.PAYING_ONESELF()
    return payer, payee


def _account(game: Game, name: str) -> str:
    found = game.account(name)
    return found if found in (BANK, POT) else game.active_player(found).name
