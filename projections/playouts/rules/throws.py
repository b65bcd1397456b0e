"""A throw of the dice: to move, to leave jail, or for a utility's rent."""

from domain.referee.throws import DOUBLES_ALLOWED
from projections.playouts.rules.chance import RENT_STREAM, lot, next_throw
from projections.playouts.rules.money import charge
from projections.playouts.rules.moving import await_step, charge_rent, send_to_jail, set_free
from projections.playouts.table import (
    BUS,
    BUS_RIDE,
    FREE_MOVE,
    MOVE_HELD,
    NO_STEP,
    NONE,
    RENT_THROW,
    TYCOON,
    Table,
)

FACES = 6


def throw(table: Table) -> int:
    """The steps that it moves the token at once, or 0."""
    player, dice = table.seats[table.turn], table.choice
    total = _cast(table)
    table.throws += 1
    if table.step == RENT_THROW:
        table.step = NO_STEP
        charge_rent(table, table.step_place, table.step_number * total)
        return 0
    is_double = dice.first_die == dice.second_die
    table.last_total = total
    table.tycoon_due = dice.speed_die == TYCOON
    table.throw_due = False
    if is_double and dice.first_die == 1:
        player.cash += table.rules.double_one_bonus
    if player.in_jail:
        return _throw_in_jail(table, is_double, total)
    if is_double and dice.speed_die == dice.first_die and dice.speed_die < BUS:
        await_step(table, FREE_MOVE, 0, 0)
        return 0
    if is_double and table.doubles == DOUBLES_ALLOWED:
        send_to_jail(table)
        return 0
    table.throw_due = is_double
    table.doubles += is_double
    if dice.speed_die == BUS:
        await_step(table, BUS_RIDE, dice.first_die, dice.second_die)
        return 0
    return total


def _cast(table: Table) -> int:
    player, dice = table.seats[table.turn], table.choice
    if table.step == RENT_THROW:
        cast = lot(table, RENT_STREAM, table.throws, FACES * FACES * FACES)
    else:
        cast = lot(table, table.turn, next_throw(table), FACES * FACES * FACES)
    dice.first_die = cast % FACES + 1
    dice.second_die = cast // FACES % FACES + 1
    dice.speed_die = 0
    if table.rules.speed_die and player.passed_go and not player.in_jail:
        dice.speed_die = min(cast // (FACES * FACES) + 1, TYCOON)
    return dice.first_die + dice.second_die + (dice.speed_die if dice.speed_die < BUS else 0)


def _throw_in_jail(table: Table, is_double: bool, total: int) -> int:
    player = table.seats[table.turn]
    throws = player.jail_throws + 1
    if is_double and throws <= table.rules.jail_free_throws:
        set_free(table, table.turn)
        return total
    if throws < table.jail_throws_allowed:
        player.jail_throws = throws
    else:
        await_step(table, MOVE_HELD, 0, total)
        charge(table, table.turn, table.collector, table.rules.jail_fine, NONE)
    return 0
