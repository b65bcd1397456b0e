"""Putting spare cash to work: buildings, lifting mortgages, and paying loans back."""

from projections.playouts.bots.raising import choose_mortgage
from projections.playouts.bots.values import choose, funds, may_deal, reserve
from projections.playouts.rules.deeds import lifting_cost
from projections.playouts.table import BUILD, LIFT, LOAN, NONE, REPAY, Group, Table


def choose_building(table: Table, seat: int) -> bool:
    """Or the step towards one: lifting a mortgage in its group, or raising its price."""
    if funds(table, seat) < reserve(table, seat) + table.cheapest_house or not may_deal(
        table, seat
    ):
        return False
    best, most = NONE, 0
    for number in range(table.group_count):
        group = table.groups[number]
        if group.owner == seat and group.room:
            square = _next_street(table, group)
            if square != NONE:
                street = table.squares[square]
                if street.appeal[street.level] > most:
                    best, most = square, street.appeal[street.level]
    if best == NONE:
        return False
    street = table.squares[best]
    cost = lifting_cost(table, street) if street.mortgaged else street.house_cost
    needed = cost + reserve(table, seat)
    if table.seats[seat].cash >= needed:
        return choose(table, LIFT if street.mortgaged else BUILD, seat, best, 0)
    return funds(table, seat) >= needed and choose_mortgage(table, seat, False)


def _next_street(table: Table, group: Group) -> int:
    """A mortgaged one, or else the best of the least built, if the bank has its building."""
    best = table.members[group.start]
    for member in range(group.start, group.end):
        street, other = table.squares[table.members[member]], table.squares[best]
        if street.mortgaged:
            return table.members[member]
        if street.level < other.level or (
            street.level == other.level < table.hotel_level
            and street.appeal[street.level] > other.appeal[other.level]
        ):
            best = table.members[member]
    is_for_hotel = table.squares[best].level + 1 == table.hotel_level
    return best if (table.hotels_left if is_for_hotel else table.houses_left) > 0 else NONE


def choose_lifting(table: Table, seat: int) -> bool:
    """The deed that earns the most for it, with a second reserve kept for buildings to come."""
    player = table.seats[seat]
    spare = player.cash - reserve(table, seat) * (2 if player.room else 1)
    if spare <= 0:
        return False
    best, most = NONE, -1
    for member in range(table.deed_count):
        deed = table.squares[table.members[member]]
        if deed.owner == seat and deed.mortgaged and lifting_cost(table, deed) <= spare:
            gain = deed.share * deed.rates[0] // (deed.mortgage + 1)
            if gain > most:
                best, most = table.members[member], gain
    return best != NONE and choose(table, LIFT, seat, best, 0)


def choose_repayment(table: Table, seat: int) -> bool:
    """Its oldest loan, if that has no date, once the cash is there and has no better use."""
    for number in range(table.deal_count):
        loan = table.deals[number]
        if loan.kind == LOAN and loan.borrower == seat:
            can_spare = table.seats[seat].cash - reserve(table, seat) >= loan.amount
            return loan.times == 0 and can_spare and choose(table, REPAY, seat, NONE, number)
    return False
