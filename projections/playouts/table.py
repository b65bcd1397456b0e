"""A game as the play-outs hold it. Players, squares, groups and cards go by their numbers.

A list has a fixed number of rows, and a count beside it says how many are in use.
"""

from dataclasses import dataclass, field
from typing import Annotated

from domain.limits import HOTEL, MAX_CARDS, MAX_DEALS, MAX_DEBTS, MAX_PLAYERS, MAX_SQUARES

# An account or an owner that is no player, and a number that names nothing.
BANK, POT = -1, -2
NONE = -1

# Landing shares are in parts of this.
WHOLE = 10_000
# Compiled code does not check its rows, so these leave room for the worst. One action can add two
# claims. Debts can be over their limit already, and then come the claims, loans and mortgage fees.
MOST_CLAIMS = 46
CLAIM_ROWS = MOST_CLAIMS + 2
DEBT_ROWS = MAX_DEBTS + CLAIM_ROWS + MAX_DEALS + 2 * MAX_SQUARES
HELD_CARD_ROWS = 2 * MAX_CARDS + 16

# What a square is. The deeds come first.
STREET, STATION, UTILITY, TAX, CARDS, GO_TO_JAIL, FREE_PARKING, IDLE = range(8)

# What a card does.
ADVANCE, BACK, BACK_TO, TO_STATION, TO_UTILITY, TO_JAIL, RELEASE = range(7)
COLLECT, PAY, PAY_OR_DRAW, COLLECT_EACH, PAY_EACH, REPAIRS = range(7, 13)

# What the player whose turn it is must do before anything else.
NO_STEP, PURCHASE, CARD_DUE, TAX_DUE, RENT_THROW, MOVE_HELD, BUS_RIDE, FREE_MOVE = range(8)

CLOSED, LOAN, IMMUNITY, SHARE = range(4)

# The speed die's symbols, beside its numbers and 0 for no such die.
BUS, TYCOON = 4, 5

# What can be chosen. Each is one action of the ledger's.
THROW, DRAW, BUY, DECLINE, BID, CLOSE_AUCTION, MOVE, FLAT_TAX, TAX_OF_WORTH = range(9)
PAY_INSTEAD, PAY_FINE, USE_CARD, BUILD, SELL, SELL_DOWN, MORTGAGE, LIFT, TRADE = range(9, 18)
CLAIM, REPAY, PAY_WITH_DEED, GO_BANKRUPT, CALL_TIME = range(18, 23)
# This one is not: a game that was ended between two turns goes on with the next.
CARRY_ON = 23


@dataclass(slots=True)
class Seat:
    cash: int = 0
    position: int = 0
    salary: int = 0
    in_jail: bool = False
    passed_go: bool = False
    is_out: bool = False
    jail_throws: int = 0
    release_cards: int = 0
    turns: int = 0
    # Kept up to date for the bots. The rent that one rival's throw brings, in parts of WHOLE:
    takings: int = 0
    # What mortgages and sales would raise, and the part of it that is in no whole colour group:
    raisable: int = 0
    spare: int = 0
    # How many deeds are mortgaged, and how many streets of whole groups lack their hotel:
    mortgages: int = 0
    room: int = 0


@dataclass(slots=True)
class Square:
    kind: int = IDLE
    owner: int = BANK
    # As things stand. At a utility it is the multiplier.
    rent: int = 0
    mortgaged: bool = False
    # How many buildings were bought for it.
    level: int = 0
    # A card square has its deck here, and a tax square its sum as the price.
    group: int = NONE
    price: int = 0
    mortgage: int = 0
    house_cost: int = 0
    share: int = 0
    # One bit for each deal that names it.
    deals: int = 0
    # The number of throws made when its owner paid the fee on its mortgage.
    fee_paid_at: int = NONE
    # A street's go by its level, and the others' by how many are held, from one.
    rates: Annotated[list[int], HOTEL + 1] = field(default_factory=list)
    # For each level, how much rent the money for the next buildings would bring.
    appeal: Annotated[list[int], HOTEL] = field(default_factory=list)


@dataclass(slots=True)
class Group:
    """Its deeds are `Table.members[start:end]`."""

    start: int = 0
    end: int = 0
    is_streets: bool = False
    # Who has all of it now, and who first had, unless from a bankrupt.
    owner: int = BANK
    first_owner: int = BANK
    unsold: int = 0
    buildings: int = 0
    mortgages: int = 0
    room: int = 0
    held: Annotated[list[int], MAX_PLAYERS] = field(default_factory=list)
    # What one more building on every street costs, and the takings at each level.
    level_cost: int = 0
    takings: Annotated[list[int], HOTEL + 1] = field(default_factory=list)


@dataclass(slots=True)
class Card:
    """`number` is its square, steps, factor or sum. Repairs cost that for a house."""

    kind: int = 0
    number: int = 0
    for_hotel: int = 0


@dataclass(slots=True)
class Deck:
    """`pile[:unseen]` are the cards that have yet to come up in this pass through it."""

    size: int = 0
    unseen: int = 0
    draws: int = 0
    pile: Annotated[list[int], MAX_CARDS] = field(default_factory=list)
    cards: Annotated[list[Card], MAX_CARDS] = field(default_factory=list)


@dataclass(slots=True)
class HeldCard:
    """`card` is NONE for one that belongs to no deck."""

    holder: int = 0
    deck: int = 0
    card: int = NONE


@dataclass(slots=True)
class Debt:
    """`square` is the deed whose rent it is, if it is one."""

    debtor: int = 0
    creditor: int = 0
    amount: int = 0
    square: int = NONE


@dataclass(slots=True)
class Auction:
    square: int = 0
    bidder: int = NONE
    bid: int = 0


@dataclass(slots=True)
class Deal:
    """`amount` is a loan's repayment or a share's per cent. `times` is 0 for no end."""

    kind: int = CLOSED
    holder: int = 0
    borrower: int = NONE
    amount: int = 0
    times: int = 0


@dataclass(slots=True)
class Choice:
    """The next action. In a trade, `seat` pays `other` the amount, which may be below zero, for
    their deeds in the group of `square`, and gives up its own in the group of `given`.
    """

    kind: int = THROW
    seat: int = 0
    square: int = NONE
    amount: int = 0
    other: int = NONE
    given: int = NONE
    # What chance made of it.
    first_die: int = 0
    second_die: int = 0
    speed_die: int = 0
    card: int = NONE


@dataclass(slots=True)
class Switches:
    """Those of `Rules` that play-outs need, under the same names."""

    jail_fine: int = 0
    jail_pay_early: bool = False
    jail_free_throws: int = 0
    jailed_can_deal: bool = False
    jailed_collects_rent: bool = False
    trade_mortgaged: bool = False
    pay_with_deeds: bool = False
    closing_auction: int = 0
    free_parking_pot: bool = False
    free_parking_seed: int = 0
    double_salary_on_go: bool = False
    no_auctions: bool = False
    no_buying_first_lap: bool = False
    double_one_bonus: int = 0
    rent_must_be_claimed: bool = False
    short_game: bool = False
    speed_die: bool = False


@dataclass(slots=True)
class Table:
    rules: Switches = field(default_factory=Switches)
    choice: Choice = field(default_factory=Choice)

    size: int = 0
    jail: int = 0
    jail_throws_allowed: int = 0
    hotel_level: int = 0
    cheapest_house: int = 0
    # The square whose tax leaves a choice.
    income_tax: int = NONE
    collector: int = BANK
    scores_by_cash: bool = False

    # What is left to chance before a play-out begins. So is the turn, if it is NONE.
    places_tokens: bool = False
    deals_deeds: bool = False
    # The first throw is made with no business before it.
    throws_at_once: bool = False
    key: int = 0
    lots: int = 0

    first: int = 0
    turn: int = NONE
    throw_due: bool = False
    tycoon_due: bool = False
    doubles: int = 0
    last_total: int = 0
    # With its square or deck, and its sum, multiplier or steps. A bus ride has the two dice.
    step: int = NO_STEP
    step_place: int = 0
    step_number: int = 0

    throws: int = 0
    rounds: int = 0
    # A spell is a round that is counted by throws, from a seat that is drawn by lot.
    spells: int = 0
    turns_left_in_spell: int = 0
    is_bargaining: bool = False
    # After how many throws the time is up.
    time_up_at: int = NONE
    time_up: bool = False
    # One bit for each seat, and none while the game goes on.
    winners: int = 0

    pot: int = 0
    houses_left: int = 0
    hotels_left: int = 0
    unsold: int = 0
    closing_auction_held: bool = False
    takings: int = 0
    players_left: int = 0

    seat_count: int = 0
    deed_count: int = 0
    group_count: int = 0
    debt_count: int = 0
    claim_count: int = 0
    auction_count: int = 0
    deal_count: int = 0
    held_card_count: int = 0

    seats: Annotated[list[Seat], MAX_PLAYERS] = field(default_factory=list)
    squares: Annotated[list[Square], MAX_SQUARES] = field(default_factory=list)
    members: Annotated[list[int], MAX_SQUARES] = field(default_factory=list)
    groups: Annotated[list[Group], MAX_SQUARES] = field(default_factory=list)
    decks: Annotated[list[Deck], 2] = field(default_factory=list)
    debts: Annotated[list[Debt], DEBT_ROWS] = field(default_factory=list)
    claims: Annotated[list[Debt], CLAIM_ROWS] = field(default_factory=list)
    auctions: Annotated[list[Auction], MAX_SQUARES] = field(default_factory=list)
    deals: Annotated[list[Deal], MAX_DEALS] = field(default_factory=list)
    held_cards: Annotated[list[HeldCard], HELD_CARD_ROWS] = field(default_factory=list)
