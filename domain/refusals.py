"""What the rules refuse. The ledger, the audit and the API add kinds of their own.

A member's name, in lower case, is its stable code in the API. The English sentences double as the
keys of their translations.
"""

from enum import Enum
from typing import Any

from domain.text import Plural


class RefusalKind(Enum):
    def __call__(self, **details: object) -> "Refusal":
        return Refusal(self, details)


class Refusal(Exception):
    def __init__(self, kind: RefusalKind, details: dict[str, Any]) -> None:
        super().__init__(kind, details)
        self.kind = kind
        self.details = details

    @property
    def code(self) -> str:
        return self.kind.name.lower()


class Invalid(RefusalKind):
    """The request could not be right at any moment of this game."""

    BLANK_NAME = "A name cannot be blank."
    NAME_TOO_LONG = "A name can have at most {limit} characters."
    UNPRINTABLE_NAME = "A name cannot hold line breaks or invisible control characters."
    RESERVED_NAME = "“{name}” is reserved for the game itself. Choose another name."
    REPEATED_NAME = "Two players are called {name}. Names must differ by more than their case."
    TOO_MANY_PLAYERS = "A game has at most {limit} players."
    UNKNOWN_PLAYER = "Nobody in this game is called {name}."
    UNKNOWN_EDITION = "There is no edition “{name}”. Name a saved one, or use {choices}."
    UNKNOWN_SQUARE = "There is no square {number}. The board runs from 0 to {limit}."
    UNKNOWN_CARD = "{deck} has no card “{name}”. Enter it by its effect instead."
    UNKNOWN_ACTION = "There is no action {number}. This game has actions 1 to {limit}."
    NOT_A_DEED = "{square} is not a deed."
    NOT_A_STREET = "Only streets take buildings, and {square} is not one."
    TAKES_NO_BUILDINGS = "Nothing can be built on {square} on this board."
    NOT_A_TAX = "{square} is not a tax square."
    NO_SUCH_SQUARE_KIND = "This board has no square for that card to lead to."
    PAYING_ONESELF = "A payment needs two different sides."
    TRADING_WITH_ONESELF = "A trade needs two different players."
    EMPTY_TRADE = "Put some cash, a deed or a release card into the trade."
    REPEATED_PARTY = "{player} is named twice as a party to the trade."
    REPEATED_LEG = "What {player} gives {to} is listed twice. Put it together."
    NOT_A_PARTY = "{player} is not a party to this trade. Add them, so that they can agree to it."
    IDLE_PARTY = "{player} gives and gets nothing in this trade. Leave them out."
    LENDING_TO_ONESELF = "A loan needs two different players."
    LOAN_NEEDS_A_SUM = "Say how much {player} borrows, or clear that loan."
    DEAL_NEEDS_DEEDS = "Tick the deeds that {player}'s side deal is about, or clear it."
    SHARE_NEEDS_A_SIZE = "Say how many per cent of the rent {player} gets, or untick the deeds."
    BAD_LAPS = "A loan falls due after 1 to {limit} salaries. Leave that empty for no date."
    BAD_LANDINGS = "There can be 1 to {limit} free landings. Leave that empty for good."
    BAD_SHARE = "A share of rent is 1 to {limit} per cent."
    TOTAL_NEEDED = "The rent of {square} depends on the throw. Say what {player} threw in all."
    IMPOSSIBLE_TOTAL = "Two dice cannot make {number}."
    RULE_IS_FIXED = "“{name}” is chosen when a game is set up, and cannot change afterwards."
    REPEATED_SQUARE = "{square} is listed twice."
    NOTHING_TO_RAISE = "Name at least one building to sell or deed to mortgage."
    FIRST_PLAYER_NEEDED = "Say who goes first."
    SQUARE_NEEDED = "Say which deed was bought."
    DECK_NEEDED = "Say which deck the card came from."
    DICE_NEEDED = "The rent of {square} depends on the throw. Enter the dice."
    DICE_NOT_NEEDED = "The rent of {square} does not depend on the dice. Leave them out."
    CARD_DOES_NOT_RAISE_RENT = "The card “{name}” does not raise the rent of {square}."
    INCOMPLETE_ORDER = "List every player exactly once."
    POSITIONS_NEEDED = "Say where each token stands, and who throws next."
    SEED_WITHOUT_POT = "A sum to start the pot with needs the Free Parking pot turned on."
    POT_WITHOUT_RULE = "There can be money in the pot only if the Free Parking pot is turned on."
    PRISONER_ELSEWHERE = "{player} is in jail, so their token must stand on {square}."
    THROWS_OUT_OF_JAIL = "{player} is not in jail, so cannot have used throws there."
    NOBODY_RESTS_THERE = "No token ever stays on {square}."
    TOO_MANY_RELEASE_CARDS = Plural(
        "This edition has only {count} release card.",
        "This edition has only {count} release cards.",
    )
    UNOWNED_BUT_USED = "{square} has no owner, so it can have no mortgage and no buildings."
    BUILT_WITHOUT_GROUP = "{square} has buildings, so one player must own its whole group."
    BUILT_BESIDE_MORTGAGE = "{square} has buildings, so no street of its group can be mortgaged."
    BUILT_UNEVENLY = "{square} cannot be more than one building ahead of {other_square}."
    NO_FOURTH_HOUSE = "In a short game a hotel follows three houses, so {square} cannot have four."
    SHORT_STAY_IN_JAIL = "In a short game {player} leaves jail on the first throw."
    SPEED_DIE_NEEDED = "{player} has passed {square}, and throws the speed die too. Enter it."
    NO_SPEED_DIE = "{player} does not throw the speed die now. Leave it out."
    TAX_CHOICE_NEEDED = "Say whether {player} pays the flat sum or 10%."
    NO_TAX_CHOICE = "{square} leaves no choice in this game: it charges its sum."
    NOTHING_AMENDED = "The ledger already has those figures for {square}."
    BAD_AMENDMENT = "{square}: {cause}"
    IDLE_SWITCH = "“{name}” needs every throw to be entered. Turn it off, or enter every throw."
    SWITCHES_CLASH = "“{name}” and “{other_name}” do not go together. Turn one of them off."
    SAME_PLAYER = "Those two names already count as one player."
    CONFIRMATION_NEEDED = "Deleting a game cannot be undone. Confirm it by repeating its id."
    REASON_NEEDED = "Say why, in a few words."
    EMPTY_CORRECTION = "That correction changes nothing."
    PAYMENT_NEEDS_A_SQUARE = "Say which square that payment is for."
    RENT_NEEDS_PLAYERS = "Rent goes from one player to another."
    NO_UNDO_INSTEAD = "An undo cannot stand in for an action. Drop the action instead."
    OVER_SUPPLY = "That is more buildings than the {houses} and {hotels} in the box."


class NotYours(RefusalKind):
    """Somebody could do this, but not the one who asked."""

    BANKER_ONLY = "Only the banker can do that."
    JUDGE_ONLY = "At this table only a judge can do that. Call one."
    PAYMENT_NEEDS_A_JUDGE = "At this table a free payment needs a judge. Call one."
    WATCHING_ONLY = "You are watching this game. Join it by name to play."
    OTHER_GAMES_TOKEN = "You have not joined this game. Ask the banker for its join code."
    NOT_YOUR_EDITION = "Only its maker can change that edition. Make a copy of it instead."
    NOT_YOUR_SEAT = "This seat acts only for {player}."
    EFFECT_TOO_LARGE = "A player's own card is limited to {amount}. Ask the banker to enter it."
    UNDO_NOT_OWN = "You can take back only the newest action, if you entered it. Ask the banker."
    NOT_AN_APPROVER = (
        "A player who gains nothing by this ruling must answer it, from their own seat."
    )
    NOT_YOUR_DEAL = "Only whoever gains by a deal can give it up."
    UNDO_OF_LUCK = "Only the banker can take back a throw or a draw that the app made."


class Forbidden(RefusalKind):
    """The rules do not allow it now."""

    NOT_STARTED = "The game has not started yet. The banker starts it."
    ALREADY_STARTED = "The game has already started."
    TURN_CANNOT_RESUME = "{player}'s turn cannot go on that way from {square}."
    GAME_OVER = "The game is over. The banker can undo its ending."
    GAME_FULL = "This game has reached its limit of {limit} actions. The banker can still end it."
    NAME_TAKEN = "Somebody in this game is already called {name}. Choose another name."
    COLOUR_TAKEN = "{player} already has that colour. Choose another."
    TABLE_FULL = "All {limit} seats are taken."
    TOO_FEW_PLAYERS = "A game needs at least {limit} players. Add another before starting."
    PLAYER_OUT = "{player} is out of the game."
    NEEDS_FULL_MODE = "This game keeps just the bank, so it has no throws and no bidding."
    NEEDS_BANK_MODE = "This game follows every throw, so the ledger does that by itself."
    SAME_MODE = "The game is already played that way."
    SERVER_DICE = "In this game the app throws the dice and draws the cards. Leave them to it."
    AWAITING_ROLL = "It is {player}'s turn to throw."
    AWAITING_BUY = "{player} must first buy or decline {square}."
    AWAITING_AUCTION = "The auction of {square} must be closed first."
    AWAITING_CARD = "{player} must first draw a card from {deck}."
    AWAITING_RENT_ROLL = "{player} must first throw for the rent of {square}."
    AWAITING_MOVE = "{player} must first choose where to move."
    AWAITING_TAX = "{player} must first choose how to pay {square}."
    OUT_OF_REACH = "That throw does not lead to {square}. Choose one of the squares offered."
    NO_CLAIM = "{player} has no such rent to claim. A claim ends with the next throw."
    NO_FINE_ON_OFFER = "No card lets {player} pay in place of drawing now."
    NOT_SCARCE = "The bank has enough of those for all who can build, so it sells at the price."
    TOO_FEW_TO_DEAL = "A short game deals three deeds each, and this board has only {count}."
    NO_CLOCK = "No clock is running. Set one instead."
    TOO_MUCH_TIME = "A clock runs for at most {limit} minutes."
    TIME_ALREADY_UP = "Time is already up. The banker can set the clock again."
    DEBT_OPEN = "{player} must first settle a debt of {amount}."
    CHEATS_CREDITOR = (
        "That would leave {player} unable to raise the {amount} that they owe. "
        "Trade with the creditor, or ask for more."
    )
    RENT_COMES_FIRST = (
        "{player} may still be asked for {amount} in rent, and could not raise it afterwards."
    )
    TOO_MANY_DEBTS = "There are {limit} open debts. Settle or forgive some first."
    NOT_ENOUGH_CASH = "That takes {amount}, and {player} has {cash}. Raise the rest first."
    SHORT_OF_CASH = "That takes {amount}, which is more than {player} has."
    POT_TOO_SMALL = "The pot holds only {cash}."
    NO_POT = "This game has no Free Parking pot."
    NO_DOUBLE_SALARY = "This game pays no double salary."
    NO_AUCTIONS = "This game has no auctions, so a deed costs its price."
    ALREADY_OWNED = "{square} already belongs to {player}."
    NOT_OWNER = "{player} does not own {square}."
    NOBODY_TO_PAY = "Nobody owns {square}, so no rent is due."
    OWN_DEED = "{player} owns {square}, so no rent is due."
    BID_TOO_LOW = "The bid stands at {amount}. Bid more than that."
    CARD_IS_HELD = "That release card is with a player, so it is not in the deck."
    DECK_IS_EMPTY = "{deck} has no card left to draw."
    NOT_IN_JAIL = "{player} is not in jail."
    ALREADY_IN_JAIL = "{player} is already in jail."
    NOT_BEFORE_THROW = "{player} can leave jail only on their own turn, before throwing."
    NO_PAYING_EARLY = "Under these rules a prisoner cannot pay early. Throw, or use a release card."
    NOT_ENOUGH_RELEASE_CARDS = "{player} does not hold enough release cards for that."
    PRISONER_CANNOT_DEAL = "Under these rules {player} cannot buy, bid, trade or build from jail."
    NOT_OWN_TURN = "Under these rules {player} can build only in their own turn."
    GROUP_INCOMPLETE = "{player} needs {other_square} too before building on {square}."
    GROUP_MORTGAGED = "Lift the mortgage on {other_square} before building on {square}."
    FIRST_HOUSE_FIRST = "{other_square} needs a house before {square} gets a second."
    BUILD_EVENLY = "{other_square} needs another house before {square} gets one more building."
    HOTEL_IS_THE_TOP = "{square} already has a hotel."
    NO_HOUSES_LEFT = "The bank has no house left for {square}. Wait until some come back."
    NO_HOTELS_LEFT = "The bank has no hotel left for {square}. Wait until one comes back."
    TOO_FEW_BUILDINGS = "{square} does not have that many buildings to sell."
    SELL_EVENLY = "Sell from {other_square} too: it cannot stay two buildings ahead of {square}."
    HOUSE_SHORTAGE = "The bank has too few houses to replace the hotels. Sell more in one go."
    ALREADY_MORTGAGED = "{square} is already mortgaged."
    NOT_MORTGAGED = "{square} is not mortgaged."
    SELL_BUILDINGS_FIRST = "First sell the buildings on {square} and the rest of its group."
    MORTGAGED_NOT_TRADED = "Under these rules {square} cannot be traded while it is mortgaged."
    OFFER_NOT_OPEN = "{action} is not an open offer."
    OFFER_OUTDATED = (
        "The mortgage or figures of {square} have changed since this offer. It takes a new offer."
    )
    OFFER_FOR_ANOTHER = "That offer is for {player} to answer."
    ALREADY_ACCEPTED = "{player} has already accepted that offer. It waits for the others."
    NO_SIDE_DEALS = (
        "This game has no loans, free landings or shares of rent. "
        "The banker can turn on side deals, under “Rules in force”."
    )
    TOO_MANY_DEALS = "A game can have {limit} open side deals. Settle or give up some first."
    OWNER_NOT_A_PARTY = "No party to this trade would own {square}, so none can promise its rent."
    RIGHT_OVER_OWN_DEED = "{player} would own {square}, and needs no deal about its rent."
    SHARES_OVER_THE_WHOLE = "The shares of {square} would add up to {number}%. The most is 100%."
    NO_SUCH_LOAN = "{player} has no open loan from that lender."
    DEAL_NOT_OPEN = "Side deal {number} is not open."
    FIRST_LAP = "Under these rules {player} cannot buy {square} on the first lap."
    STOP_NOT_AFFORDED = (
        "{player} would not have the cash for {square} at that stop. "
        "Enter first how they raised it, or leave the deed with the bank."
    )
    STOP_AFTER_THE_END = (
        "Time is up, and the last round ends before that stop of {player}'s. "
        "Leave it out, or set the clock again."
    )
    ALREADY_PAUSED = "The game is already paused."
    NOT_PAUSED = "The game is not paused."
    SAME_NAME = "That does not change the game's name."
    SAME_HANDICAP = "{player} already has those sums."
    SAME_RULES = "Those rules are already in force."
    BUILDINGS_BREAK_THE_RULE = "The buildings that stand do not fit that rule. {cause}"
    NO_DEBT = "{player} owes nothing. A player who wants to leave can resign."
    NO_PAYING_WITH_DEEDS = (
        "Under these rules a debt is not paid with deeds. Mortgage or trade them."
    )
    CAN_RAISE = "{player} can still raise {amount} by selling buildings and mortgaging."
    CAN_PAY_WITH_DEEDS = "{player} can still meet the debt of {amount} by handing over deeds."
    NOTHING_TO_UNDO = "There is nothing to take back."
    NOT_THE_NEWEST = "{action} is not the newest that stands. Look at the game again."
    REWOUND_TOO_OFTEN = (
        "{action} has already been rewound {limit} times. Undo or correct it instead."
    )
    LUCK_DIFFERS = "The recorded throw or card does not fit here."
    DOES_NOT_STAND = "{action} was taken back, or is itself an undo."
    CANNOT_BE_REPLACED = "{action} creates or rewinds the game, and cannot be changed."
    ALREADY_CHALLENGED = "{player} has already challenged {action}."
    TOO_MANY_DISPUTES = "There are {limit} open disputes. The banker must settle one first."
    DISPUTE_NOT_OPEN = "{action} is not an open challenge."
    ALREADY_CORRECTED = "{action} was already corrected. Undo or correct that correction."
    NO_SUCH_DEBT = "{player} has no such open debt of {amount}."
    RULING_PENDING = "Another ruling is waiting for approval. Withdraw it first."
    NO_RULING_PENDING = "No ruling is waiting for approval."
