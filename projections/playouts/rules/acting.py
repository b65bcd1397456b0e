"""One action: what was chosen, and then what happens by itself until somebody is needed again."""

from projections.playouts.rules.cards import draw, pass_release_card, raising_of, steps_by
from projections.playouts.rules.deeds import sell_down, set_level, set_mortgaged
from projections.playouts.rules.ending import end_game, go_bankrupt, pay_with_deed
from projections.playouts.rules.money import (
    charge,
    collect_claims,
    repay,
    settle_debts,
    ten_per_cent,
)
from projections.playouts.rules.moving import (
    charge_rent,
    is_rent_due,
    move,
    set_free,
    tycoon_steps,
)
from projections.playouts.rules.sales import close_auction, decline, sell_deed, trade
from projections.playouts.rules.throws import throw
from projections.playouts.table import (
    BANK,
    BID,
    BUILD,
    BUY,
    CALL_TIME,
    CLAIM,
    CLOSE_AUCTION,
    DECLINE,
    DRAW,
    FLAT_TAX,
    GO_BANKRUPT,
    LIFT,
    MORTGAGE,
    MOVE,
    MOVE_HELD,
    NO_STEP,
    NONE,
    PAY_FINE,
    PAY_INSTEAD,
    PAY_WITH_DEED,
    RENT_THROW,
    REPAY,
    SELL,
    SELL_DOWN,
    TAX_OF_WORTH,
    THROW,
    TRADE,
    USE_CARD,
    Table,
)


def act(table: Table) -> None:
    kind, steps, raised_by = table.choice.kind, 0, 0
    if kind == THROW:
        steps = throw(table)
    elif kind == DRAW:
        card = draw(table)
        steps, raised_by = steps_by(table, card), raising_of(card)
    elif kind == MOVE:
        steps = table.choice.amount
    elif kind <= USE_CARD:
        _take_step(table)
    else:
        _do_business(table)
    if steps:
        move(table, steps, raised_by)
    _carry_on(table)


def _take_step(table: Table) -> None:
    choice = table.choice
    kind, seat = choice.kind, choice.seat
    due = 0
    if kind == BUY:
        sell_deed(table, seat, choice.square, table.squares[choice.square].price)
    elif kind == DECLINE:
        decline(table)
    elif kind == BID:
        table.auctions[0].bidder = seat
        table.auctions[0].bid = choice.amount
    elif kind == CLOSE_AUCTION:
        close_auction(table)
    elif kind == USE_CARD:
        set_free(table, seat)
        pass_release_card(table, seat, BANK)
    elif kind == PAY_FINE:
        set_free(table, seat)
        due = table.rules.jail_fine
    else:
        table.step = NO_STEP
        if kind == FLAT_TAX:
            due = table.squares[choice.square].price
        elif kind == TAX_OF_WORTH:
            due = ten_per_cent(table.step_number)
        elif kind == PAY_INSTEAD:
            due = table.step_number
    charge(table, seat, table.collector, due, NONE)


def _do_business(table: Table) -> None:
    kind, square = table.choice.kind, table.choice.square
    if kind == BUILD or kind == SELL:
        set_level(table, square, table.squares[square].level + (1 if kind == BUILD else -1))
    elif kind == MORTGAGE or kind == LIFT:
        set_mortgaged(table, square, kind == MORTGAGE)
    elif kind == SELL_DOWN:
        sell_down(table, table.squares[square].group, table.choice.amount)
    elif kind == TRADE:
        trade(table)
    elif kind == CLAIM:
        collect_claims(table, table.choice.seat)
    elif kind == REPAY:
        repay(table, table.choice.amount)
    elif kind == PAY_WITH_DEED:
        pay_with_deed(table, square)
    elif kind == GO_BANKRUPT:
        go_bankrupt(table)
    elif kind == CALL_TIME:
        table.time_up = True


def _carry_on(table: Table) -> None:
    if table.winners:
        return
    if table.debt_count:
        settle_debts(table)
        if table.debt_count:
            return
    if table.step == MOVE_HELD or table.step == RENT_THROW or table.tycoon_due:
        _finish_move(table)
    if not (_is_held_up(table) or table.throw_due):
        _pass_turn(table)


def _finish_move(table: Table) -> None:
    player = table.seats[table.turn]
    if table.step == MOVE_HELD:
        set_free(table, table.turn)
        move(table, table.step_number, 0)
    elif table.step == RENT_THROW and not is_rent_due(table, table.squares[table.step_place]):
        table.step = NO_STEP
        charge_rent(table, table.step_place, 0)
    if table.tycoon_due and not (_is_held_up(table) or player.in_jail or player.is_out):
        table.tycoon_due = False
        steps = tycoon_steps(table)
        if steps:
            move(table, steps, 0)


def _is_held_up(table: Table) -> bool:
    return (table.debt_count | table.step | table.auction_count) != 0


def _pass_turn(table: Table) -> None:
    following, begins_round = table.turn, False
    while following == table.turn or table.seats[following].is_out:
        following = following + 1 if following + 1 < table.seat_count else 0
        begins_round |= following == table.first
    if begins_round and table.time_up:
        end_game(table, table.scores_by_cash)
        return
    table.rounds += begins_round
    table.turn = following
    table.throw_due = True
    table.tycoon_due = False
    table.doubles = 0
