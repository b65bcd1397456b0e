"""Dice and lots that no choice uses up.

Each is a hash of the play-out's key and of its occasion, such as a seat's fifth turn. So two
play-outs with one key give every player the same throws, whatever anybody did differently.
"""

from domain.limits import MAX_PLAYERS
from projections.playouts.table import Table

BITS = 32
MASK = (1 << BITS) - 1

# Each seat has the stream of its number, and each deck one from DECK_STREAMS on.
DECK_STREAMS = MAX_PLAYERS
RENT_STREAM = DECK_STREAMS + 2
SETTING_UP_STREAM = RENT_STREAM + 1
BARGAINING_STREAM = SETTING_UP_STREAM + 1
STREAMS = BARGAINING_STREAM + 1
THROWS_A_TURN = 3
# People trade seldom, and then all at once: a table bargains in one round of this many.
ROUNDS_TO_A_BARGAIN = 40


def scrambled(number: int) -> int:
    """No product passes 63 bits, so compiled and plain code agree."""
    number &= MASK
    number = ((number ^ (number >> 16)) * 0x21F0AAAD) & MASK
    number = ((number ^ (number >> 15)) * 0x735A2D97) & MASK
    return number ^ (number >> 15)


def lot(table: Table, stream: int, occasion: int, choices: int) -> int:
    """A number from 0 to below `choices`."""
    return (scrambled(table.key + (occasion * STREAMS + stream) * 0x9E3779B1) * choices) >> BITS


def next_throw(table: Table) -> int:
    """The occasion of a throw to move or to leave jail, which it counts.

    Only throws move these counts, so they are the same just before a choice and just after it.
    """
    player = table.seats[table.turn]
    if table.doubles == 0:
        player.turns += 1
        table.turns_left_in_spell -= 1
        if table.turns_left_in_spell == 0:
            begin_spell(table, table.players_left)
    return player.turns * THROWS_A_TURN + table.doubles


def begin_spell(table: Table, turns: int) -> None:
    table.spells += 1
    table.turns_left_in_spell = turns
    table.is_bargaining = lot(table, BARGAINING_STREAM, table.spells, ROUNDS_TO_A_BARGAIN) == 0
