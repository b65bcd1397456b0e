"""Debts that cannot be raised, and who wins."""

from projections.playouts.rules.cards import pass_release_card
from projections.playouts.rules.deeds import (
    charge_mortgage_fee,
    hand_over,
    holdings,
    set_level,
    value_of,
)
from projections.playouts.rules.money import (
    balance_of_promises,
    collect_claims,
    credit,
    drop_debt,
    heir_of,
    settle_debts,
)
from projections.playouts.rules.moving import set_free
from projections.playouts.rules.sales import call_auction
from projections.playouts.table import BANK, CLOSED, LOAN, NONE, Table


def pay_with_deed(table: Table, square: int) -> None:
    """Towards the oldest debt of all."""
    debt = table.debts[0]
    seat, heir, value = debt.debtor, heir_of(debt), value_of(table.squares[square])
    change = max(value - debt.amount, 0)
    if heir != BANK:
        change = min(change, table.seats[heir].cash)
    debt.amount -= value
    if debt.amount <= 0:
        drop_debt(table, 0)
    hand_over(table, square, heir)
    credit(table, heir, -change)
    table.seats[seat].cash += change
    charge_mortgage_fee(table, square)


def go_bankrupt(table: Table) -> None:
    """Whoever has the oldest debt of all."""
    seat, heir = table.debts[0].debtor, heir_of(table.debts[0])
    player = table.seats[seat]
    player.is_out = True
    table.players_left -= 1
    set_free(table, seat)
    if table.turn == seat:
        table.throw_due = False
    _let_lapse(table, seat, heir)
    for square in range(table.size):
        if table.squares[square].owner == seat and table.squares[square].level:
            set_level(table, square, 0)
    credit(table, heir, player.cash)
    player.cash = 0
    while player.release_cards:
        pass_release_card(table, seat, heir)
    is_over = table.players_left == 1
    for square in range(table.size):
        if table.squares[square].owner == seat:
            hand_over(table, square, heir)
            if heir == BANK and not table.rules.no_auctions:
                call_auction(table, square, False)
            elif not is_over:
                charge_mortgage_fee(table, square)
    if is_over or table.rules.short_game:
        end_game(table, False)


def _let_lapse(table: Table, seat: int, heir: int) -> None:
    is_over = table.players_left == 1
    for row in range(table.debt_count - 1, -1, -1):
        if is_over or table.debts[row].debtor == seat or table.debts[row].creditor == seat:
            drop_debt(table, row)
    for number in range(table.deal_count):
        deal = table.deals[number]
        if deal.kind == LOAN and deal.holder == seat and deal.borrower != heir and not is_over:
            deal.holder = heir
        elif deal.holder == seat or deal.borrower == seat or is_over:
            deal.kind = CLOSED
    if table.auction_count and table.auctions[0].bidder == seat:
        table.auctions[0].bidder = NONE
        table.auctions[0].bid = 0


def end_game(table: Table, by_cash: bool) -> None:
    if table.claim_count:
        collect_claims(table, NONE)
        settle_debts(table)
    best = 0
    for seat in range(table.seat_count):
        if table.seats[seat].is_out:
            continue
        score = table.seats[seat].cash if by_cash else holdings(table, seat, True)
        score += balance_of_promises(table, seat)
        if table.winners == 0 or score > best:
            table.winners = 0
            best = score
        if score == best:
            table.winners |= 1 << seat
