"""One play-out, from its lots to its winner."""

from domain.editions.switches import DEEDS_DEALT
from projections.playouts.bots.turns import choose_next
from projections.playouts.effort import MOST_ACTIONS, MOST_ROUNDS
from projections.playouts.rules.acting import act
from projections.playouts.rules.chance import (
    SETTING_UP_STREAM,
    begin_spell,
    lot,
    scrambled,
)
from projections.playouts.rules.deeds import hand_over
from projections.playouts.rules.ending import end_game
from projections.playouts.table import BANK, GO_TO_JAIL, NONE, Table


def begin(table: Table, seed: int, number: int) -> None:
    """Make this the seed's play-out of that number, and draw the lots that it begins with."""
    table.key = scrambled(scrambled(seed) + number)
    # Whoever comes first in a round of bargaining has the pick of the trades.
    begin_spell(table, _setting_up_lot(table, table.players_left) + 1)
    while table.turn == NONE:
        seat = _setting_up_lot(table, table.seat_count)
        if not table.seats[seat].is_out:
            table.turn = table.first = seat
    for seat in range(table.seat_count):
        if table.places_tokens and not table.seats[seat].in_jail:
            _place_token(table, seat)
        if table.deals_deeds:
            _deal_deeds(table, seat)


def _setting_up_lot(table: Table, choices: int) -> int:
    table.lots += 1
    return lot(table, SETTING_UP_STREAM, table.lots, choices)


def _place_token(table: Table, seat: int) -> None:
    square = _setting_up_lot(table, table.size)
    table.seats[seat].position = table.jail if table.squares[square].kind == GO_TO_JAIL else square


def _deal_deeds(table: Table, seat: int) -> None:
    left = max(table.unsold - DEEDS_DEALT, 0)
    while table.unsold > left:
        square = table.members[_setting_up_lot(table, table.deed_count)]
        if table.squares[square].owner == BANK:
            hand_over(table, square, seat)


def play_action(table: Table) -> None:
    choose_next(table)
    act(table)


def goes_on(table: Table) -> bool:
    return table.winners == 0 and table.spells <= MOST_ROUNDS


def play_out(table: Table, seed: int, number: int) -> bool:
    """Whether the game came to an end of its own. It has winners either way."""
    begin(table, seed, number)
    for _ in range(MOST_ACTIONS):
        if not goes_on(table):
            break
        play_action(table)
    if table.winners:
        return True
    end_game(table, False)
    return False
