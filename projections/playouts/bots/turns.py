"""What the bots do next. Their business waits for their own throw."""

from domain.randomness import MEAN_TOTAL
from projections.playouts.bots.building import choose_building, choose_lifting, choose_repayment
from projections.playouts.bots.buying import choose_bid, choose_purchase, highest_price
from projections.playouts.bots.raising import choose_way_out_of_debt
from projections.playouts.bots.trading import choose_trade
from projections.playouts.bots.values import choose, is_saving, rent_a_throw
from projections.playouts.rules.money import ten_per_cent
from projections.playouts.rules.moving import is_rent_due
from projections.playouts.table import (
    BANK,
    BUS_RIDE,
    CALL_TIME,
    CARD_DUE,
    CARRY_ON,
    CLAIM,
    DRAW,
    FLAT_TAX,
    FREE_PARKING,
    GO_TO_JAIL,
    MOVE,
    NONE,
    PAY_FINE,
    PAY_INSTEAD,
    PURCHASE,
    RENT_THROW,
    TAX,
    TAX_DUE,
    TAX_OF_WORTH,
    THROW,
    USE_CARD,
    UTILITY,
    WHOLE,
    Table,
)


def choose_next(table: Table) -> bool:
    if table.claim_count:
        return choose(table, CLAIM, table.claims[0].creditor, NONE, 0)
    if table.debt_count:
        return choose_way_out_of_debt(table)
    if table.step:
        return _choose_step(table)
    if table.auction_count:
        return choose_bid(table)
    if not table.throw_due:
        return choose(table, CARRY_ON, NONE, NONE, 0)
    if 0 <= table.time_up_at <= table.throws and not table.time_up:
        return choose(table, CALL_TIME, NONE, NONE, 0)
    if (table.throws or not table.throws_at_once) and choose_business(table):
        return True
    return choose(table, THROW, table.turn, NONE, 0)


def choose_business(table: Table) -> bool:
    seat = table.turn
    player = table.seats[seat]
    if player.in_jail and _choose_to_leave_jail(table, seat):
        return True
    if is_saving(table):
        return False
    if table.is_bargaining and choose_trade(table, seat):
        return True
    if player.room and choose_building(table, seat):
        return True
    if player.mortgages and choose_lifting(table, seat):
        return True
    return table.deal_count > 0 and choose_repayment(table, seat)


def _cost_of_freedom(table: Table, seat: int) -> int:
    """What a throw costs in rent, less what it brings. Above zero, jail is the better place."""
    player = table.seats[seat]
    gain = player.salary * MEAN_TOTAL // table.size + player.salary * table.unsold // table.size
    if not table.rules.jailed_collects_rent:
        gain += player.takings * (table.players_left - 1) // WHOLE
    return rent_a_throw(table, seat) - gain


def _choose_to_leave_jail(table: Table, seat: int) -> bool:
    player, cost = table.seats[seat], _cost_of_freedom(table, seat)
    is_last_throw = player.jail_throws + 1 == table.jail_throws_allowed
    if player.release_cards and (cost < 0 or is_last_throw):
        return choose(table, USE_CARD, seat, NONE, 0)
    fine = table.rules.jail_fine
    if table.rules.jail_pay_early and player.cash >= fine and cost < -fine // 3:
        return not is_last_throw and choose(table, PAY_FINE, seat, NONE, 0)
    return False


def _choose_step(table: Table) -> bool:
    step, seat = table.step, table.turn
    if step == CARD_DUE:
        fine = table.step_number
        is_cheap = 0 < fine <= min(table.seats[seat].cash, rent_a_throw(table, seat))
        return choose(table, PAY_INSTEAD if is_cheap else DRAW, seat, NONE, 0)
    if step == PURCHASE:
        return choose_purchase(table)
    if step == RENT_THROW:
        return choose(table, THROW, seat, NONE, 0)
    if step == TAX_DUE:
        is_flat = table.squares[table.step_place].price <= ten_per_cent(table.step_number)
        return choose(table, FLAT_TAX if is_flat else TAX_OF_WORTH, seat, table.step_place, 0)
    return _choose_move(table)


def _choose_move(table: Table) -> bool:
    one, other = table.step_place, table.step_number
    best, most = 0, 0
    for steps in range(1, one + other + 1 if table.step == BUS_RIDE else table.size + 1):
        if table.step != BUS_RIDE or steps == one or steps == other or steps == one + other:
            gain = _gain_of_move(table, steps)
            if best == 0 or gain >= most:
                best, most = steps, gain
    square = (table.seats[table.turn].position + best) % table.size
    return choose(table, MOVE, table.turn, square, best)


def _gain_of_move(table: Table, steps: int) -> int:
    seat = table.turn
    player = table.seats[seat]
    number = (player.position + steps) % table.size
    square = table.squares[number]
    gain = player.salary * steps // table.size
    if square.kind <= UTILITY and square.owner == BANK:
        return gain + max(highest_price(table, seat, number) - square.mortgage, 0)
    if is_rent_due(table, square):
        return gain - square.rent * (table.last_total if square.kind == UTILITY else 1)
    if square.kind == TAX:
        return gain - square.price
    if square.kind == GO_TO_JAIL:
        return _cost_of_freedom(table, seat) - table.rules.jail_fine
    return gain + (table.pot if square.kind == FREE_PARKING else 0)
