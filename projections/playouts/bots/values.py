"""What deeds and cash are worth to a bot. It all comes from the board's rents and landing shares."""

from projections.playouts.table import BANK, NONE, WHOLE, Group, Square, Table

# A group is valued by the rent of this many throws of each rival,
THROWS_AHEAD = 20
# with the buildings that its owner's cash and this many salaries will buy.
SALARIES_AHEAD = 3
# Cash is kept in hand for the rent of this many throws.
THROWS_IN_RESERVE = 4
# With so few throws left for each player, spending only lowers a score that goes by cash.
THROWS_OF_SAVING = 4


def choose(table: Table, kind: int, seat: int, square: int, amount: int) -> bool:
    choice = table.choice
    choice.kind = kind
    choice.seat = seat
    choice.square = square
    choice.amount = amount
    return True


def may_deal(table: Table, seat: int) -> bool:
    player = table.seats[seat]
    return not player.is_out and (table.rules.jailed_can_deal or not player.in_jail)


def is_saving(table: Table) -> bool:
    if not table.scores_by_cash or table.time_up_at == NONE:
        return False
    return table.time_up_at - table.throws < THROWS_OF_SAVING * table.players_left


def rent_a_throw(table: Table, seat: int) -> int:
    return (table.takings - table.seats[seat].takings) // WHOLE


def reserve(table: Table, seat: int) -> int:
    return table.seats[seat].salary // 2 + THROWS_IN_RESERVE * rent_a_throw(table, seat)


def is_spare(table: Table, deed: Square) -> bool:
    """Whether mortgaging it stands in the way of no building."""
    group = table.groups[deed.group]
    return not deed.mortgaged and not (group.is_streets and group.owner != BANK)


def funds(table: Table, seat: int) -> int:
    """Cash, and what the spare deeds would raise."""
    total = table.seats[seat].cash
    for member in range(table.deed_count):
        deed = table.squares[table.members[member]]
        if deed.owner == seat and is_spare(table, deed):
            total += deed.mortgage
    return total


def group_worth(table: Table, group: Group, seat: int, cash: int) -> int:
    """What all of a colour group would bring a player who has this cash, beyond its price."""
    budget = max(cash, 0) + SALARIES_AHEAD * table.seats[seat].salary
    throws = THROWS_AHEAD * (table.players_left - 1)
    best = 0
    for level in range(table.hotel_level + 1):
        cost = level * group.level_cost
        if cost <= budget:
            best = max(best, group.takings[level] * throws // WHOLE - cost // 2)
    return best


def deed_worth(table: Table, seat: int, square: int) -> int:
    """Of an unowned one."""
    deed = table.squares[square]
    group = table.groups[deed.group]
    lacking = group.end - group.start - 1
    if not group.is_streets:
        return deed.price + deed.price * group.held[seat] // 4
    if group.held[seat] == lacking:
        return deed.price + group_worth(table, group, seat, table.seats[seat].cash) // 3
    for rival in range(table.seat_count):
        if group.held[rival] == lacking:
            threat = group_worth(table, group, rival, table.seats[rival].cash)
            return deed.price + threat // (3 * (table.players_left - 1))
    return deed.price + deed.price * group.held[seat] // 4
