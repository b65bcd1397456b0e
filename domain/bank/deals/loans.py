"""Loans between players."""

from typing import Literal

from domain.bank.cash import pay
from domain.bank.checks import need_spendable
from domain.bank.debts import charge
from domain.commands import PlayerCommand, decides, declare_command
from domain.events import Event, Events, declare_event
from domain.fields import AccountName, DealNumber, PlayerName, Sum, Times
from domain.money import Reason
from domain.refusals import Forbidden
from domain.state.deals import Loan
from domain.state.game import Game
from domain.state.pieces import Player

LoanEnd = Literal["repaid", "due", "lapsed", "released"]


@declare_command("repay")
class Repay(PlayerCommand):
    lender: AccountName


@declare_event("loan_made", found_as="deal")
class LoanMade(Event):
    deal: DealNumber
    lender: PlayerName
    borrower: PlayerName
    amount: Sum
    repay: Sum
    laps: Times | None

    def apply(self, game: Game) -> None:
        game.add_deal(Loan(self.deal, self.lender, self.borrower, self.repay, self.laps))


@declare_event("loan_lap_counted", found_as="deal")
class LoanLapCounted(Event):
    """`laps` are the salaries still to come."""

    deal: DealNumber
    borrower: PlayerName
    repay: Sum
    laps: Times

    def apply(self, game: Game) -> None:
        game.change_deal(self.deal, laps=self.laps)


@declare_event("loan_passed", found_as="deal")
class LoanPassed(Event):
    deal: DealNumber
    borrower: PlayerName
    repay: Sum
    lender: AccountName

    def apply(self, game: Game) -> None:
        game.change_deal(self.deal, holder=self.lender)


@declare_event("loan_closed", found_as="deal")
class LoanClosed(Event):
    deal: DealNumber
    lender: AccountName
    borrower: PlayerName
    repay: Sum
    cause: LoanEnd

    def apply(self, game: Game) -> None:
        game.drop_deal(self.deal)


def loans_of(game: Game, borrower: Player) -> list[Loan]:
    return [loan for loan in game.open_deals(Loan) if loan.borrower == borrower.name]


def close_loan(loan: Loan, cause: LoanEnd) -> LoanClosed:
    return LoanClosed(loan.id, loan.holder, loan.borrower, loan.repay, cause)


@decides(Repay)
def repay(game: Game, player: Player, lender: str) -> Events:
    holder = game.account(lender)
    loan = next((each for each in loans_of(game, player) if each.holder == holder), None)
    if loan is None:
        raise Forbidden.NO_SUCH_LOAN(player=player.name)
    need_spendable(game, player, loan.repay)
    yield close_loan(loan, "repaid")
    yield from pay(player.name, holder, loan.repay, _repayment(loan))


def _repayment(loan: Loan) -> Reason:
    return Reason("repayment", deal=loan.id)


def count_salary(game: Game, borrower: Player) -> Events:
    for loan in loans_of(game, borrower):
        if loan.laps == 1:
            yield close_loan(loan, "due")
            yield from charge(game, borrower, loan.holder, loan.repay, _repayment(loan))
        elif loan.laps:
            yield LoanLapCounted(loan.id, borrower.name, loan.repay, loan.laps - 1)


def leave_loans(game: Game, leaver: Player, heir: str, *, is_over: bool) -> Events:
    """Nobody owes themselves, and the last player left pays nothing more."""
    for loan in game.open_deals(Loan):
        is_passed = loan.holder == leaver.name
        if is_over or loan.borrower == leaver.name or (is_passed and loan.borrower == heir):
            yield close_loan(loan, "lapsed")
        elif is_passed:
            yield LoanPassed(loan.id, loan.borrower, loan.repay, heir)
