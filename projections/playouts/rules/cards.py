"""Drawing cards, and release cards changing hands.

A deck is gone through in a random order, and then in another, so no card is known before it comes.
"""

from projections.playouts.rules.chance import DECK_STREAMS, lot
from projections.playouts.rules.money import charge
from projections.playouts.rules.moving import await_step, send_to_jail
from projections.playouts.table import (
    ADVANCE,
    BACK,
    BACK_TO,
    BANK,
    CARD_DUE,
    COLLECT,
    COLLECT_EACH,
    NO_STEP,
    NONE,
    PAY,
    PAY_EACH,
    PAY_OR_DRAW,
    RELEASE,
    REPAIRS,
    STATION,
    TO_JAIL,
    TO_STATION,
    TO_UTILITY,
    UTILITY,
    Card,
    HeldCard,
    Table,
)


def draw(table: Table) -> Card:
    number = table.step_place
    deck = table.decks[number]
    if deck.unseen == 0:
        deck.unseen = deck.size
    place = lot(table, DECK_STREAMS + number, deck.draws, deck.unseen)
    drawn = deck.pile[place]
    deck.draws += 1
    deck.unseen -= 1
    deck.pile[place] = deck.pile[deck.unseen]
    deck.pile[deck.unseen] = drawn
    table.choice.card = drawn
    table.step = NO_STEP
    card = deck.cards[drawn]
    if card.kind == RELEASE:
        deck.size -= 1
        deck.pile[deck.unseen] = deck.pile[deck.size]
        _keep(table, table.turn, number, drawn)
    elif card.kind == PAY_OR_DRAW:
        await_step(table, CARD_DUE, 1 - number, card.number)
    elif card.kind == TO_JAIL:
        send_to_jail(table)
    else:
        _apply_to_money(table, card)
    return card


def _apply_to_money(table: Table, card: Card) -> None:
    seat = table.turn
    if card.kind == COLLECT:
        table.seats[seat].cash += card.number
    elif card.kind == PAY or card.kind == REPAIRS:
        amount = card.number if card.kind == PAY else _repairs(table, card)
        charge(table, seat, table.collector, amount, NONE)
    elif card.kind == PAY_EACH or card.kind == COLLECT_EACH:
        for place in range(1, table.seat_count):
            other = (seat + place) % table.seat_count
            if not table.seats[other].is_out:
                payer = seat if card.kind == PAY_EACH else other
                charge(table, payer, seat + other - payer, card.number, NONE)


def _repairs(table: Table, card: Card) -> int:
    total = 0
    for member in range(table.deed_count):
        deed = table.squares[table.members[member]]
        if deed.owner == table.turn:
            total += card.for_hotel if deed.level == table.hotel_level else card.number * deed.level
    return total


def steps_by(table: Table, card: Card) -> int:
    start = table.seats[table.turn].position
    if card.kind == ADVANCE:
        return card.number - start + (table.size if card.number <= start else 0)
    if card.kind == BACK:
        return -card.number
    if card.kind == BACK_TO:
        return card.number - start - (table.size if card.number > start else 0)
    if card.kind == TO_STATION or card.kind == TO_UTILITY:
        wanted = STATION if card.kind == TO_STATION else UTILITY
        for steps in range(1, table.size + 1):
            square = start + steps
            if table.squares[square - (table.size if square >= table.size else 0)].kind == wanted:
                return steps
    return 0


def raising_of(card: Card) -> int:
    return card.number if card.kind == TO_STATION or card.kind == TO_UTILITY else 0


def _write_held(row: HeldCard, holder: int, deck: int, card: int) -> None:
    row.holder = holder
    row.deck = deck
    row.card = card


def _keep(table: Table, seat: int, deck: int, card: int) -> None:
    _write_held(table.held_cards[table.held_card_count], seat, deck, card)
    table.held_card_count += 1
    table.seats[seat].release_cards += 1


def pass_release_card(table: Table, seat: int, receiver: int) -> None:
    """The holder's oldest. The bank stands for its deck."""
    place = 0
    while table.held_cards[place].holder != seat:
        place += 1
    number, card = table.held_cards[place].deck, table.held_cards[place].card
    table.seats[seat].release_cards -= 1
    table.held_card_count -= 1
    for row in range(place, table.held_card_count):
        later = table.held_cards[row + 1]
        _write_held(table.held_cards[row], later.holder, later.deck, later.card)
    if receiver != BANK:
        _keep(table, receiver, number, card)
    elif card != NONE:
        deck = table.decks[number]
        deck.pile[deck.size] = card
        deck.size += 1
