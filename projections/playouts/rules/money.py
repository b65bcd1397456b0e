"""Payments, debts, claims to rent, salary and loans."""

from projections.playouts.table import BANK, CLOSED, LOAN, NONE, POT, SHARE, Debt, Table


def ten_per_cent(amount: int) -> int:
    return (amount + 9) // 10


def credit(table: Table, account: int, amount: int) -> None:
    if account >= 0:
        table.seats[account].cash += amount
    elif account == POT:
        table.pot += amount


def is_in_debt(table: Table, seat: int, rows: int) -> bool:
    """By one of the oldest so many debts."""
    for row in range(rows):
        if table.debts[row].debtor == seat:
            return True
    return False


def charge(table: Table, seat: int, creditor: int, amount: int, rent_of: int) -> None:
    if amount == 0:
        return
    if table.seats[seat].cash >= amount and not is_in_debt(table, seat, table.debt_count):
        _meet(table, seat, creditor, amount, rent_of)
    else:
        write_debt(table.debts[table.debt_count], seat, creditor, amount, rent_of)
        table.debt_count += 1


def write_debt(row: Debt, debtor: int, creditor: int, amount: int, square: int) -> None:
    row.debtor = debtor
    row.creditor = creditor
    row.amount = amount
    row.square = square


def drop_debt(table: Table, place: int) -> None:
    table.debt_count -= 1
    for row in range(place, table.debt_count):
        later = table.debts[row + 1]
        write_debt(table.debts[row], later.debtor, later.creditor, later.amount, later.square)


def _meet(table: Table, seat: int, creditor: int, amount: int, rent_of: int) -> None:
    table.seats[seat].cash -= amount
    credit(table, creditor, amount)
    if table.deal_count and rent_of != NONE and table.squares[rent_of].owner == creditor:
        for number in range(table.deal_count):
            deal = table.deals[number]
            if deal.kind == SHARE and table.squares[rent_of].deals >> number & 1:
                part = amount * deal.amount // 100
                table.seats[creditor].cash -= part
                table.seats[deal.holder].cash += part


def settle_debts(table: Table) -> None:
    row = 0
    while row < table.debt_count:
        debt = table.debts[row]
        if table.seats[debt.debtor].cash >= debt.amount and not is_in_debt(table, debt.debtor, row):
            _meet(table, debt.debtor, debt.creditor, debt.amount, debt.square)
            drop_debt(table, row)
            row = 0
        else:
            row += 1


def collect_claims(table: Table, owner: int) -> None:
    """With NONE, everybody's."""
    kept = 0
    for row in range(table.claim_count):
        claim = table.claims[row]
        if owner == NONE or claim.creditor == owner:
            charge(table, claim.debtor, claim.creditor, claim.amount, claim.square)
        else:
            write_debt(table.claims[kept], claim.debtor, claim.creditor, claim.amount, claim.square)
            kept += 1
    table.claim_count = kept


def pay_salary(table: Table, seat: int, is_on_go: bool) -> None:
    player = table.seats[seat]
    player.passed_go = True
    player.cash += player.salary * (2 if is_on_go and table.rules.double_salary_on_go else 1)
    for number in range(table.deal_count):
        loan = table.deals[number]
        if loan.kind == LOAN and loan.borrower == seat and loan.times:
            loan.times -= 1
            if loan.times == 0:
                repay(table, number)


def repay(table: Table, number: int) -> None:
    loan = table.deals[number]
    loan.kind = CLOSED
    charge(table, loan.borrower, loan.holder, loan.amount, NONE)


def balance_of_promises(table: Table, seat: int) -> int:
    """Open loans and debts, for and against."""
    balance = 0
    for number in range(table.deal_count):
        loan = table.deals[number]
        if loan.kind == LOAN:
            balance += loan.amount * (int(loan.holder == seat) - int(loan.borrower == seat))
    for row in range(table.debt_count):
        debt = table.debts[row]
        balance += debt.amount * (int(debt.creditor == seat) - int(debt.debtor == seat))
    return balance


def heir_of(debt: Debt) -> int:
    return BANK if debt.creditor == POT else debt.creditor
