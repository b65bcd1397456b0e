"""Were the side deals kept? It is worked out without the rules' state."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from domain.bank.cash import Paid
from domain.bank.deals.loans import LoanClosed, LoanLapCounted, LoanMade, LoanPassed
from domain.bank.deals.rights import ImmunityGranted, RightEnded, ShareGranted
from domain.bank.debts import DebtOpened
from domain.bank.rent import RentWaived
from domain.events import Event
from domain.state.deals import Immunity, Loan, RentShare, SideDeal
from projections.ownership import Ownership

# A payer, a payee, a sum and its deal.
Due = tuple[str, str, int, int]


class Promises:
    def __init__(self, ownership: Ownership) -> None:
        self.deals: dict[int, SideDeal] = {}
        self._ownership = ownership
        self._struck = 0
        # What the deals call for in this action, less what was paid or charged under them.
        self._due: Counter[Due] = Counter()
        self._is_broken = False

    def post(self, event: Event) -> None:
        match event:
            case LoanMade(deal, lender, borrower, amount, repay, laps):
                self._strike(Loan(deal, lender, borrower, repay, laps))
                self._due[lender, borrower, amount, deal] += 1
            case ImmunityGranted(deal, visitor, squares, landings):
                self._strike(Immunity(deal, visitor, squares, landings))
            case ShareGranted(deal, partner, squares, percent):
                self._strike(RentShare(deal, partner, squares, percent))
            case LoanLapCounted() | LoanPassed() | LoanClosed():
                self._follow_loan(event)
            case RentWaived() if event.deal or event.cause == "immunity":
                self._use_immunity(event)
            case RightEnded():
                self._end_right(event)
            case DebtOpened(reason=reason) if reason.deal:
                self._due[event.debtor, event.creditor, event.owed, reason.deal] -= 1
            case Paid(reason=reason, debt=None) if reason.deal:
                self._due[event.payer, event.payee, event.amount, reason.deal] -= 1
            case Paid(reason=reason) if reason.deal:
                self._is_broken |= reason.deal > self._struck
            case Paid(reason=reason) if reason.kind == "rent" and self.deals:
                self._due.update(self._shares_of(event))

    def were_kept(self) -> bool:
        """In the action whose events were just posted."""
        kept = not self._is_broken and not any(self._due.values())
        self._due.clear()
        self._is_broken = False
        return kept

    def _strike(self, deal: SideDeal) -> None:
        self._struck += 1
        self._is_broken |= deal.id != self._struck
        self.deals[deal.id] = deal

    def _follow_loan(self, event: LoanLapCounted | LoanPassed | LoanClosed) -> None:
        loan = self.deals.get(event.deal)
        if not isinstance(loan, Loan):
            self._is_broken = True
            return
        self._is_broken |= (loan.borrower, loan.repay) != (event.borrower, event.repay)
        if isinstance(event, LoanLapCounted):
            self.deals[loan.id] = replace(loan, laps=(loan.laps or 0) - 1)
        elif isinstance(event, LoanPassed):
            self.deals[loan.id] = replace(loan, holder=event.lender)
        else:
            del self.deals[loan.id]
            if event.cause in ("repaid", "due"):
                self._due[loan.borrower, loan.holder, loan.repay, loan.id] += 1

    def _use_immunity(self, event: RentWaived) -> None:
        right = self.deals.get(event.deal or 0)
        if not isinstance(right, Immunity):
            self._is_broken = True
            return
        self._is_broken |= right.holder != event.player or event.square not in right.squares
        self.deals[right.id] = replace(right, used=right.used + 1)
        if right.used + 1 == right.landings:
            del self.deals[right.id]

    def _end_right(self, event: RightEnded) -> None:
        right = self.deals.get(event.deal)
        if not isinstance(right, Immunity | RentShare):
            self._is_broken = True
        elif left := tuple(square for square in right.squares if square not in event.squares):
            self.deals[right.id] = replace(right, squares=left)
        else:
            del self.deals[right.id]

    def _shares_of(self, rent: Paid) -> Iterator[Due]:
        square = rent.reason.square
        if square is None or self._ownership.titles[square].owner != rent.payee:
            return
        for share in self.deals.values():
            if not isinstance(share, RentShare) or square not in share.squares:
                continue
            if part := rent.amount * share.percent // 100:
                yield rent.payee, share.holder, part, share.id
