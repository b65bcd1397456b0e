"""Purchases, auctions and trades."""

from projections.playouts.rules.deeds import charge_mortgage_fee, hand_over
from projections.playouts.rules.money import charge
from projections.playouts.table import BANK, NO_STEP, NONE, UTILITY, Auction, Table


def _write_auction(row: Auction, square: int, bidder: int, bid: int) -> None:
    row.square = square
    row.bidder = bidder
    row.bid = bid


def drop_auction(table: Table, square: int) -> None:
    kept = 0
    for row in range(table.auction_count):
        auction = table.auctions[row]
        if auction.square != square:
            _write_auction(table.auctions[kept], auction.square, auction.bidder, auction.bid)
            kept += 1
    table.auction_count = kept


def call_auction(table: Table, square: int, comes_first: bool) -> None:
    drop_auction(table, square)
    place = 0 if comes_first else table.auction_count
    for row in range(table.auction_count, place, -1):
        earlier = table.auctions[row - 1]
        _write_auction(table.auctions[row], earlier.square, earlier.bidder, earlier.bid)
    _write_auction(table.auctions[place], square, NONE, 0)
    table.auction_count += 1


def sell_deed(table: Table, seat: int, square: int, price: int) -> None:
    hand_over(table, square, seat)
    table.step = NO_STEP
    drop_auction(table, square)
    charge(table, seat, BANK, price, NONE)
    last_deeds = table.rules.closing_auction
    if last_deeds and table.unsold <= last_deeds and not table.closing_auction_held:
        table.closing_auction_held = True
        for other in range(table.size):
            if table.squares[other].kind <= UTILITY and table.squares[other].owner == BANK:
                call_auction(table, other, False)


def decline(table: Table) -> None:
    table.step = NO_STEP
    if not table.rules.no_auctions:
        call_auction(table, table.step_place, True)


def close_auction(table: Table) -> None:
    auction = table.auctions[0]
    if auction.bidder == NONE:
        drop_auction(table, auction.square)
    else:
        sell_deed(table, auction.bidder, auction.square, auction.bid)


def trade(table: Table) -> None:
    choice = table.choice
    table.seats[choice.seat].cash -= choice.amount
    table.seats[choice.other].cash += choice.amount
    taken = table.squares[choice.square].group
    given = NONE if choice.given == NONE else table.squares[choice.given].group
    for square in range(table.size):
        deed = table.squares[square]
        is_taken = deed.group == taken and deed.owner == choice.other
        if is_taken or (deed.group == given and deed.owner == choice.seat):
            hand_over(table, square, choice.seat if is_taken else choice.other)
            charge_mortgage_fee(table, square)
