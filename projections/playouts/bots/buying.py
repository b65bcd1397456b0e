"""Buying deeds, and bidding for them."""

from projections.playouts.bots.raising import choose_mortgage
from projections.playouts.bots.values import (
    choose,
    funds,
    group_at_stake,
    is_saving,
    may_deal,
    reserve,
    usual_worth,
)
from projections.playouts.table import BID, BUY, CLOSE_AUCTION, DECLINE, NONE, Table


def highest_price(table: Table, seat: int, square: int) -> int:
    """A bot gives up its reserve only for a deed that makes or blocks a group."""
    deed = table.squares[square]
    if is_saving(table):
        return 0
    worth, at_hand = usual_worth(table, seat, deed), funds(table, seat)
    at_stake = group_at_stake(table, seat, deed)
    if at_stake:
        return min(worth + at_stake, at_hand)
    return min(worth, at_hand, max(at_hand - reserve(table, seat), deed.mortgage))


def choose_purchase(table: Table) -> bool:
    seat, square = table.turn, table.step_place
    price, cash = table.squares[square].price, table.seats[seat].cash
    is_at_ease = cash - reserve(table, seat) >= price and not is_saving(table)
    if not is_at_ease and highest_price(table, seat, square) < price:
        return choose(table, DECLINE, seat, square, 0)
    if cash < price:
        return choose_mortgage(table, seat, False)
    return choose(table, BUY, seat, square, 0)


def choose_bid(table: Table) -> bool:
    """Whoever would go furthest bids at once what it takes, so a low bid before changes nothing."""
    auction = table.auctions[0]
    winner, highest, second, keenest_rival = NONE, 0, 0, 0
    for place in range(table.seat_count):
        seat = (table.turn + place + 1) % table.seat_count
        price = highest_price(table, seat, auction.square) if may_deal(table, seat) else 0
        second = max(second, min(price, highest))
        if price > highest:
            winner, highest = seat, price
        if seat != auction.bidder:
            keenest_rival = max(keenest_rival, price)
    if keenest_rival <= auction.bid:
        return choose(table, CLOSE_AUCTION, NONE, auction.square, 0)
    bid = min(max(second, auction.bid) + 1, highest)
    if table.seats[winner].cash < bid:
        return choose_mortgage(table, winner, False)
    return choose(table, BID, winner, auction.square, bid)
