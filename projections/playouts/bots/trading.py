"""Trades that make colour groups, at a price that both sides would take.

Two bots swap when each gets a group by it, and whoever gets the better one pays half of the
difference. A street that makes only the buyer's group is held back while the bank has deeds, and
then costs twice that group's worth on top of its price. A group that three players share is first
gathered, by swapping streets.
"""

from projections.playouts.bots.values import choose, group_worth, may_deal, reserve
from projections.playouts.rules.deeds import value_of
from projections.playouts.rules.money import ten_per_cent
from projections.playouts.table import BANK, NONE, TRADE, Group, Table

# Nobody trades for a group without the cash for this many houses on each of its streets.
HOUSES_IN_REACH = 2


def choose_trade(table: Table, seat: int) -> bool:
    if not may_deal(table, seat):
        return False
    best = 0
    for wanted in range(table.group_count):
        group = table.groups[wanted]
        if not _is_open_to(group, seat):
            continue
        for other in range(table.seat_count):
            if other == seat or not _can_give(table, group, other):
                continue
            completes = _is_between(group, seat, other)
            if completes and table.unsold == 0:
                best = _weigh(table, seat, other, wanted, NONE, best)
            for given in range(table.group_count):
                in_return = table.groups[given]
                is_like = given != wanted and _is_between(in_return, seat, other) == completes
                if is_like and _is_open_to(in_return, other) and _can_give(table, in_return, seat):
                    best = _weigh(table, seat, other, wanted, given, best)
    return best > 0


def _is_open_to(group: Group, seat: int) -> bool:
    """Whether the player has a part of this colour group, and other players the rest."""
    return group.held[seat] > 0 and group.is_streets and group.owner == BANK and not group.unsold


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
    """The value of a player's streets in it, and the cash that their next owner will need."""
    value, costs = 0, HOUSES_IN_REACH * group.level_cost
    for member in range(group.start, group.end):
        street = table.squares[table.members[member]]
        if street.owner == seat:
            value += value_of(street)
            costs += ten_per_cent(street.mortgage) * street.mortgaged
    return value, costs


def _is_between(group: Group, seat: int, other: int) -> bool:
    return group.held[seat] + group.held[other] == group.end - group.start


def _can_afford(table: Table, seat: int, amount: int) -> bool:
    return amount <= max(table.seats[seat].cash - reserve(table, seat), 0)


def _weigh(table: Table, seat: int, other: int, wanted: int, given: int, best: int) -> int:
    """Choose this trade if it can be struck and gains more than `best`. Gives the new best."""
    group = table.groups[wanted]
    completes = _is_between(group, seat, other)
    worth = group_worth(table, group, seat) if completes else 0
    price, costs = _part(table, group, other)
    other_worth = other_costs = 0
    if given == NONE:
        price += 2 * worth
    else:
        in_return = table.groups[given]
        other_worth = group_worth(table, in_return, other) if completes else 0
        value, other_costs = _part(table, in_return, seat)
        price += (worth - other_worth) // 2 - value
    gain = 1 + worth + other_worth
    can_pay = _can_afford(table, seat, costs + price)
    if gain <= best or not can_pay or not _can_afford(table, other, other_costs - price):
        return best
    choose(table, TRADE, seat, table.members[group.start], price)
    table.choice.other = other
    table.choice.given = NONE if given == NONE else table.members[table.groups[given].start]
    return gain
