"""What deeds and cash are worth to a bot, from the board's rents and landing shares."""

from projections.playouts.table import BANK, NONE, WHOLE, Group, Square, Table

# A group is valued by the rent of this many throws of each rival. A bot that pays more loses more.
THROWS_AHEAD = 5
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
    return table.seats[seat].cash + table.seats[seat].spare


def group_worth(table: Table, group: Group, seat: int) -> int:
    """Beyond its price, with the buildings that the player's cash and next salary will buy."""
    budget = table.seats[seat].cash + table.seats[seat].salary
    throws = THROWS_AHEAD * (table.players_left - 1)
    best = 0
    for level in range(table.hotel_level + 1):
        cost = level * group.level_cost
        if cost <= budget:
            best = max(best, group.takings[level] * throws // WHOLE - cost // 2)
    return best


def usual_worth(table: Table, seat: int, deed: Square) -> int:
    """Of an unowned deed. Play-outs put it well above the price, and higher with cash to spare."""
    group, player = table.groups[deed.group], table.seats[seat]
    premium = player.salary // 2 + funds(table, seat) // 20
    if group.held[seat] == 0 and group.unsold < group.end - group.start:
        premium //= 2
    return deed.price + min(premium, 2 * deed.price) + deed.price * group.held[seat] // 4


def group_at_stake(table: Table, seat: int, deed: Square) -> int:
    """What it adds if it makes the player's colour group, or keeps a rival from theirs."""
    group = table.groups[deed.group]
    if group.is_streets:
        for holder in range(table.seat_count):
            if group.held[holder] == group.end - group.start - 1 and group.held[holder]:
                rivals = 1 if holder == seat else table.players_left - 1
                return group_worth(table, group, holder) // rivals
    return 0
