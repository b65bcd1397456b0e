"""Raising cash: spare deeds first, then the buildings and groups that earn the least."""

from projections.playouts.bots.values import choose, is_spare
from projections.playouts.rules.deeds import houses_at, payable_with_deeds, takings_of, value_of
from projections.playouts.table import (
    GO_BANKRUPT,
    MORTGAGE,
    NONE,
    PAY_WITH_DEED,
    SELL,
    SELL_DOWN,
    Group,
    Table,
)


def choose_way_out_of_debt(table: Table) -> bool:
    seat, owed = table.debts[0].debtor, table.debts[0].amount
    if table.seats[seat].cash + table.seats[seat].raisable >= owed:
        return choose_mortgage(table, seat, True) or _choose_sale(table, seat)
    if table.rules.pay_with_deeds and payable_with_deeds(table, seat) >= owed:
        return _choose_deed_to_hand_over(table, seat) or _choose_sale(table, seat)
    return choose(table, GO_BANKRUPT, seat, NONE, 0)


def choose_mortgage(table: Table, seat: int, is_desperate: bool) -> bool:
    """The deed that gives up the least rent for its cash. Only despair touches a whole group."""
    best, least, is_best_spare = NONE, 0, False
    for member in range(table.deed_count):
        deed = table.squares[table.members[member]]
        if deed.owner != seat or deed.mortgaged or table.groups[deed.group].buildings:
            continue
        spare = is_spare(table, deed)
        if spare or (is_desperate and not is_best_spare):
            loss = takings_of(deed) // (deed.mortgage + 1)
            if best == NONE or loss < least or spare != is_best_spare:
                best, least, is_best_spare = table.members[member], loss, spare
    return best != NONE and choose(table, MORTGAGE, seat, best, 0)


def _choose_deed_to_hand_over(table: Table, seat: int) -> bool:
    """The dearest spare one, or else any that is free of buildings."""
    best, most = NONE, -1
    for member in range(table.deed_count):
        deed = table.squares[table.members[member]]
        group = table.groups[deed.group]
        if deed.owner == seat and not group.buildings:
            value = 0 if group.room else value_of(deed)
            if value > most:
                best, most = table.members[member], value
    return best != NONE and choose(table, PAY_WITH_DEED, seat, best, 0)


def _choose_sale(table: Table, seat: int) -> bool:
    best, least = NONE, 0
    for number in range(table.group_count):
        group = table.groups[number]
        if group.owner != seat or not group.buildings:
            continue
        square = _most_built(table, group)
        street = table.squares[square]
        lost = street.rates[street.level] - street.rates[street.level - 1]
        loss = street.share * lost // street.house_cost
        if best == NONE or loss < least:
            best, least = square, loss
    street = table.squares[best]
    if street.level < table.hotel_level or table.houses_left >= street.level - 1:
        return choose(table, SELL, seat, best, 0)
    return choose(table, SELL_DOWN, seat, best, _level_in_supply(table, table.groups[street.group]))


def _most_built(table: Table, group: Group) -> int:
    found = table.members[group.start]
    for member in range(group.start + 1, group.end):
        if table.squares[table.members[member]].level > table.squares[found].level:
            found = table.members[member]
    return found


def _level_in_supply(table: Table, group: Group) -> int:
    """The highest that a group with hotels can come down to, in a shortage of houses."""
    for level in range(table.hotel_level - 1, 0, -1):
        wanted = 0
        for member in range(group.start, group.end):
            now = table.squares[table.members[member]].level
            wanted += min(now, level) - houses_at(table, now)
        if wanted <= table.houses_left:
            return level
    return 0
