"""Moving the token whose turn it is, and what the square then does."""

from projections.playouts.rules.deeds import holdings
from projections.playouts.rules.money import charge, pay_salary, write_debt
from projections.playouts.table import (
    BANK,
    CARD_DUE,
    CARDS,
    CLOSED,
    FREE_PARKING,
    GO_TO_JAIL,
    IMMUNITY,
    NO_STEP,
    NONE,
    PURCHASE,
    RENT_THROW,
    TAX,
    TAX_DUE,
    UTILITY,
    Square,
    Table,
)


def await_step(table: Table, step: int, place: int, number: int) -> None:
    table.step = step
    table.step_place = place
    table.step_number = number


def move(table: Table, steps: int, raised_by: int) -> None:
    """`raised_by` is a card's factor at a station, or its multiplier at a utility, or 0."""
    player = table.seats[table.turn]
    square = player.position + steps
    while square < 0:
        square += table.size
    while square >= table.size:
        square -= table.size
        pay_salary(table, table.turn, square == 0)
    player.position = square
    table.step = NO_STEP
    _land(table, square, raised_by)


def send_to_jail(table: Table) -> None:
    player = table.seats[table.turn]
    player.position = table.jail
    player.in_jail = True
    table.throw_due = False


def set_free(table: Table, seat: int) -> None:
    table.seats[seat].in_jail = False
    table.seats[seat].jail_throws = 0
    if seat == table.turn:
        table.step = NO_STEP


def _land(table: Table, number: int, raised_by: int) -> None:
    square, seat = table.squares[number], table.turn
    if square.kind <= UTILITY:
        if square.owner == BANK:
            if table.seats[seat].passed_go or not table.rules.no_buying_first_lap:
                await_step(table, PURCHASE, number, 0)
        elif raised_by and square.kind == UTILITY and is_rent_due(table, square):
            await_step(table, RENT_THROW, number, raised_by)
        elif square.kind == UTILITY:
            charge_rent(table, number, square.rent * table.last_total)
        else:
            charge_rent(table, number, square.rent * max(raised_by, 1))
    elif square.kind == CARDS:
        await_step(table, CARD_DUE, square.group, 0)
    elif number == table.income_tax:
        await_step(table, TAX_DUE, number, holdings(table, seat, False))
    elif square.kind == TAX:
        charge(table, seat, table.collector, square.price, NONE)
    elif square.kind == GO_TO_JAIL:
        send_to_jail(table)
    elif square.kind == FREE_PARKING and table.rules.free_parking_pot:
        table.seats[seat].cash += table.pot
        table.pot = table.rules.free_parking_seed


def _earns(table: Table, deed: Square) -> bool:
    if deed.owner == BANK or deed.owner == table.turn or deed.mortgaged:
        return False
    return table.rules.jailed_collects_rent or not table.seats[deed.owner].in_jail


def _immunity(table: Table, deed: Square) -> int:
    """The visitor's deal that spares them this rent. One for good comes first."""
    found = NONE
    for number in range(table.deal_count):
        deal = table.deals[number]
        if deal.kind == IMMUNITY and deal.holder == table.turn and deed.deals >> number & 1:
            if deal.times == 0:
                return number
            if found == NONE:
                found = number
    return found


def is_rent_due(table: Table, deed: Square) -> bool:
    return _earns(table, deed) and _immunity(table, deed) == NONE


def charge_rent(table: Table, square: int, rent: int) -> None:
    deed = table.squares[square]
    if not _earns(table, deed):
        return
    number = _immunity(table, deed)
    if number != NONE:
        immunity = table.deals[number]
        if immunity.times == 1:
            immunity.kind = CLOSED
        immunity.times = max(immunity.times - 1, 0)
    elif table.rules.rent_must_be_claimed and rent:
        write_debt(table.claims[table.claim_count], table.turn, deed.owner, rent, square)
        table.claim_count += 1
    else:
        charge(table, table.turn, deed.owner, rent, square)


def tycoon_steps(table: Table) -> int:
    """To the next unowned deed, or failing that the next where rent is due, or 0."""
    start, to_rent = table.seats[table.turn].position, 0
    for steps in range(1, table.size):
        square = table.squares[(start + steps) % table.size]
        if square.kind <= UTILITY and square.owner == BANK:
            return steps
        if to_rent == 0 and is_rent_due(table, square):
            to_rent = steps
    return to_rent
