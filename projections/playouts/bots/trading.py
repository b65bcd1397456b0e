"""Trades that make colour groups, at a price that both sides would take.

Two bots swap when each gets a group by it, and whoever gets the better one pays half of the
difference. A street that makes only the buyer's group costs half of what that group is worth. A
group that three players share is first gathered, by swaps of one street for another.
"""

from projections.playouts.bots.values import choose, group_worth, may_deal, reserve
from projections.playouts.rules.deeds import value_of
from projections.playouts.rules.money import ten_per_cent
from projections.playouts.table import BANK, NONE, TRADE, Group, Table


def choose_trade(table: Table, seat: int) -> bool:
    if not may_deal(table, seat):
        return False
    best = 0
    for wanted in range(table.group_count):
        if not _is_open_to(table, table.groups[wanted], seat):
            continue
        for other in range(table.seat_count):
            if other == seat or not _can_give(table, table.groups[wanted], other):
                continue
            best = _weigh(table, seat, other, wanted, NONE, best)
            for given in range(table.group_count):
                group = table.groups[given]
                if given != wanted and _is_open_to(table, group, other):  # noqa: SIM102
                    if _can_give(table, group, seat):
                        best = _weigh(table, seat, other, wanted, given, best)
    return best > 0


def _is_open_to(table: Table, group: Group, seat: int) -> bool:
    """Whether the player has a part of this colour group, and other players the rest."""
    if not group.is_streets or group.owner != BANK or group.held[seat] == 0:
        return False
    held = 0
    for other in range(table.seat_count):
        held += group.held[other]
    return held == group.end - group.start


def _can_give(table: Table, group: Group, seat: int) -> bool:
    if group.held[seat] == 0 or not may_deal(table, seat):
        return False
    if group.mortgages and not table.rules.trade_mortgaged:
        for member in range(group.start, group.end):
            street = table.squares[table.members[member]]
            if street.owner == seat and street.mortgaged:
                return False
    return True


def _part(table: Table, group: Group, seat: int) -> tuple[int, int]:
    """The value of a player's streets in it, and the fees on their mortgages."""
    value = fees = 0
    for member in range(group.start, group.end):
        street = table.squares[table.members[member]]
        if street.owner == seat:
            value += value_of(street)
            fees += ten_per_cent(street.mortgage) * street.mortgaged
    return value, fees


def _is_between(group: Group, seat: int, other: int) -> bool:
    return group.held[seat] + group.held[other] == group.end - group.start


def _weigh(table: Table, seat: int, other: int, wanted: int, given: int, best: int) -> int:
    """Choose this trade if it can be struck and gains more than `best`. Gives the new best."""
    group, cash, other_cash = table.groups[wanted], table.seats[seat].cash, table.seats[other].cash
    completes = _is_between(group, seat, other)
    price, fees = _part(table, group, other)
    other_fees = 0
    if given == NONE:
        if not completes:
            return best
        gain = group_worth(table, group, seat, cash)
        price += gain // 2
        if group_worth(table, group, seat, cash - price) <= gain // 2:
            return best
        gain //= 2
    else:
        in_return = table.groups[given]
        if completes != _is_between(in_return, seat, other):
            return best
        value, other_fees = _part(table, in_return, seat)
        price -= value
        gain = 1
        if completes:
            worth = group_worth(table, group, seat, cash)
            other_worth = group_worth(table, in_return, other, other_cash)
            price += (worth - other_worth) // 2
            gain += (worth + other_worth) // 2
    can_pay = price + fees <= max(cash - reserve(table, seat), 0)
    if gain <= best or not can_pay or other_fees - price > max(other_cash - reserve(table, other), 0):
        return best
    choose(table, TRADE, seat, table.members[group.start], price)
    table.choice.other = other
    table.choice.given = NONE if given == NONE else table.members[table.groups[given].start]
    return gain
