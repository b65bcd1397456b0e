"""Deeds, mortgages and buildings. Every change goes between `_unbook` and `_book`."""

from domain.limits import HOTEL
from domain.randomness import MEAN_TOTAL
from projections.playouts.rules.money import charge, ten_per_cent
from projections.playouts.table import BANK, NONE, STREET, UTILITY, Square, Table


def takings_of(deed: Square) -> int:
    return deed.share * deed.rent * (MEAN_TOTAL if deed.kind == UTILITY else 1)


def book_group(table: Table, number: int) -> None:
    """Work out who has a group, and add it to its owners' totals."""
    group = table.groups[number]
    owner = table.squares[table.members[group.start]].owner
    group.owner = owner if owner != BANK and group.held[owner] == group.end - group.start else BANK
    for member in range(group.start, group.end):
        _book(table, table.squares[table.members[member]])


def _book(table: Table, deed: Square) -> None:
    group = table.groups[deed.group]
    if deed.owner == BANK or deed.mortgaged:
        deed.rent = 0
    elif deed.kind != STREET:
        deed.rent = deed.rates[min(group.held[deed.owner] - 1, HOTEL)]
    else:
        deed.rent = deed.rates[deed.level] * (1 if deed.level or group.owner == BANK else 2)
    _add_to_totals(table, deed, 1)


def _unbook(table: Table, deed: Square) -> None:
    _add_to_totals(table, deed, -1)


def _add_to_totals(table: Table, deed: Square, sign: int) -> None:
    group = table.groups[deed.group]
    if deed.owner == BANK:
        group.unsold += sign
        table.unsold += sign
        return
    owner, takings = table.seats[deed.owner], sign * takings_of(deed)
    mortgage = 0 if deed.mortgaged else sign * deed.mortgage
    table.takings += takings
    owner.takings += takings
    owner.raisable += mortgage + sign * deed.level * (deed.house_cost // 2)
    owner.mortgages += sign * deed.mortgaged
    group.mortgages += sign * deed.mortgaged
    group.buildings += sign * deed.level
    if not group.is_streets or group.owner == BANK:
        owner.spare += mortgage
    elif deed.level < table.hotel_level:
        owner.room += sign
        group.room += sign


def hand_over(table: Table, square: int, receiver: int) -> None:
    deed = table.squares[square]
    group = table.groups[deed.group]
    for member in range(group.start, group.end):
        _unbook(table, table.squares[table.members[member]])
    if deed.owner != BANK:
        group.held[deed.owner] -= 1
    if receiver == BANK:
        deed.mortgaged = False
    else:
        group.held[receiver] += 1
    is_from_bankrupt = deed.owner != BANK and table.seats[deed.owner].is_out
    deed.owner = receiver
    deed.deals = 0
    deed.fee_paid_at = table.throws if deed.mortgaged else NONE
    book_group(table, deed.group)
    if group.first_owner == BANK and not is_from_bankrupt:
        group.first_owner = group.owner


def charge_mortgage_fee(table: Table, square: int) -> None:
    deed = table.squares[square]
    if deed.mortgaged:
        charge(table, deed.owner, BANK, ten_per_cent(deed.mortgage), NONE)


def lifting_cost(table: Table, deed: Square) -> int:
    return deed.mortgage + (0 if deed.fee_paid_at == table.throws else ten_per_cent(deed.mortgage))


def set_mortgaged(table: Table, square: int, mortgaged: bool) -> None:
    deed = table.squares[square]
    table.seats[deed.owner].cash += deed.mortgage if mortgaged else -lifting_cost(table, deed)
    _unbook(table, deed)
    deed.mortgaged = mortgaged
    deed.fee_paid_at = NONE
    _book(table, deed)


def houses_at(table: Table, level: int) -> int:
    return 0 if level == table.hotel_level else level


def set_level(table: Table, square: int, level: int) -> None:
    """Buy buildings, or sell them back."""
    deed = table.squares[square]
    each = deed.house_cost if level > deed.level else deed.house_cost // 2
    table.seats[deed.owner].cash -= each * (level - deed.level)
    table.houses_left -= houses_at(table, level) - houses_at(table, deed.level)
    table.hotels_left -= int(level == table.hotel_level) - int(deed.level == table.hotel_level)
    _unbook(table, deed)
    deed.level = level
    _book(table, deed)


def sell_down(table: Table, number: int, level: int) -> None:
    group = table.groups[number]
    for member in range(group.start, group.end):
        if table.squares[table.members[member]].level > level:
            set_level(table, table.members[member], level)


def value_of(deed: Square) -> int:
    return deed.price - (deed.mortgage if deed.mortgaged else 0)


def holdings(table: Table, seat: int, with_mortgages: bool) -> int:
    """Cash, deeds, and buildings at cost."""
    total = table.seats[seat].cash
    for member in range(table.deed_count):
        deed = table.squares[table.members[member]]
        if deed.owner == seat:
            total += value_of(deed) if with_mortgages else deed.price
            total += deed.level * deed.house_cost
    return total


def payable_with_deeds(table: Table, seat: int) -> int:
    total = table.seats[seat].cash
    for member in range(table.deed_count):
        deed = table.squares[table.members[member]]
        if deed.owner == seat:
            total += value_of(deed) + deed.level * (deed.house_cost // 2)
    return total
