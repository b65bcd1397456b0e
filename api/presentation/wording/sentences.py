"""Each event as a sentence. Events that only keep the referee's place have none."""

from api.i18n.voice import Voice
from api.presentation.wording.boards import board_name
from api.presentation.wording.cards import card_text
from api.presentation.wording.deals import deal_sentence
from api.presentation.wording.payments import debt_text, houses_text, payment_text
from api.presentation.wording.rulings import ruling_sentence
from api.presentation.wording.sitting import sitting_sentence
from api.presentation.wording.variants import variant_sentence
from domain.bank.auctions import AuctionPassed, AuctionsCalled, BiddingRestarted, BidPlaced
from domain.bank.bank_mode import LandingReported, LapReported
from domain.bank.buildings import BuildingsSold, Built
from domain.bank.cards import CardDrawn
from domain.bank.cash import Paid
from domain.bank.debts import DebtOpened
from domain.bank.deeds import DeedBought, DeedPlaced, DeedTransferred
from domain.bank.dice import DiceThrown
from domain.bank.ending import GameEnded
from domain.bank.insolvency import DebtLapsed, DebtPaidWithDeed, WentBankrupt
from domain.bank.jail import Jailed, ReleaseCardMoved, Released
from domain.bank.mortgages import DeedMortgaged, MortgageLifted
from domain.bank.rent import RentWaived
from domain.events import Event
from domain.limits import HOTEL
from domain.lobby.creation import GameCreated
from domain.lobby.seating import PlayerSeated, PlayerUnseated, SeatsReordered
from domain.lobby.starting import GameStarted
from domain.money import BANK
from domain.referee.modes import ModeChanged
from domain.referee.movement import PlayerPlaced, TokenMoved
from domain.referee.sales import PurchaseDeclined
from domain.referee.throws import MoveHeld, StayedInJail
from domain.rulings.going_back import ActionsUndone
from domain.state.pieces import Deed
from domain.text import Plural, phrase

JAILINGS = {
    "square": phrase("{player} went to jail"),
    "card": phrase("{player} went to jail"),
    "reported": phrase("{player} went to jail"),
    "third_double": phrase("{player} went to jail for a third double"),
}
RELEASES = {
    "double": phrase("{player} left jail with a double"),
    "fine": phrase("{player} left jail"),
    "reported": phrase("{player} left jail"),
    "card": phrase("{player} left jail with a release card"),
}
WAIVERS = {
    "own": phrase("No rent: {square} is {player}'s own"),
    "mortgaged": phrase("No rent: {square} is mortgaged"),
    "unowned": phrase("No rent: nobody owns {square}"),
    "owner_in_jail": phrase(
        "No rent: {owner} was in jail, and under these rules a prisoner collects none"
    ),
}


def sentence(voice: Voice, event: Event) -> str | None:
    for topic in (
        deal_sentence,
        _money,
        variant_sentence,
        _turn,
        _sale,
        _property,
        _table,
        sitting_sentence,
        ruling_sentence,
    ):
        if said := topic(voice, event):
            return said
    return None


def _money(voice: Voice, event: Event) -> str | None:
    match event:
        case Paid():
            return payment_text(voice, event)
        case DebtOpened():
            return debt_text(voice, event)
        case DebtPaidWithDeed(debtor=player, square=square, value=value):
            said = phrase("{player} gave up {square} for a debt, at a value of {amount}")
            return voice.say(said, player=player, square=square, amount=value)
        case DebtLapsed(debtor=player, owed=owed):
            return voice.say("{player}'s debt of {amount} lapsed", player=player, amount=owed)
        case RentWaived(player=player, square=square, owner=owner, cause=cause):
            return voice.say(WAIVERS[cause], player=player, square=square, owner=owner)
        case WentBankrupt(player=player, resigned=True):
            return voice.say("{player} resigned", player=player)
        case WentBankrupt(player=player):
            return voice.say("{player} went bankrupt", player=player)
    return None


def _turn(voice: Voice, event: Event) -> str | None:
    match event:
        case DiceThrown(player=player, dice=(first, second)):
            said = phrase("{player} threw {first} and {second}")
            return voice.say(said, player=player, first=first, second=second)
        case TokenMoved(player=player, square=square, steps=steps) if steps < 0:
            return voice.say("{player} went back to {square}", player=player, square=square)
        case TokenMoved(player=player, square=square) | LandingReported(player, square):
            return voice.say("{player} landed on {square}", player=player, square=square)
        case LapReported(player=player):
            return voice.say("{player} passed {square}, with no salary", player=player, square=0)
        case CardDrawn(player=player, deck=deck):
            card = card_text(voice, event.card, event.effect)
            return voice.say(
                "{player} drew from {deck}: {card}", player=player, deck=deck, card=card
            )
        case ReleaseCardMoved(receiver=player) if player != BANK:
            return voice.say("{player} now holds a release card", player=player)
        case Jailed(player=player, cause=cause):
            return voice.say(JAILINGS[cause], player=player)
        case StayedInJail(player=player):
            return voice.say("{player} stayed in jail", player=player)
        case MoveHeld(player=player):
            return voice.say("That was {player}'s last throw in jail", player=player)
        case Released(player=player, cause=release):
            return voice.say(RELEASES[release], player=player)
    return None


def _sale(voice: Voice, event: Event) -> str | None:
    match event:
        case DeedBought(player=player, square=square, at_auction=True):
            return voice.say("{player} won the auction of {square}", player=player, square=square)
        case DeedBought(player=player, square=square):
            return voice.say("{player} bought {square}", player=player, square=square)
        case PurchaseDeclined(player=player, square=square):
            return voice.say("{player} declined {square}", player=player, square=square)
        case AuctionsCalled(squares=squares, cause="closing") if squares:
            said = phrase("The bank's last deeds go to auction: {deeds}")
            return voice.say(said, deeds=voice.squares(squares))
        case AuctionsCalled(squares=squares) if squares:
            return voice.say("Up for auction: {deeds}", deeds=voice.squares(squares))
        case BidPlaced(player=player, square=square, bid=bid):
            said = phrase("{player} bid {amount} for {square}")
            return voice.say(said, player=player, amount=bid, square=square)
        case BiddingRestarted(square=square):
            return voice.say("Bidding for {square} starts again", square=square)
        case AuctionPassed(square=square):
            return voice.say("Nobody bid, and the bank keeps {square}", square=square)
    return None


def _property(voice: Voice, event: Event) -> str | None:
    match event:
        case Built(player=player, square=square, buildings=buildings) if buildings == HOTEL:
            return voice.say("{player} built a hotel on {square}", player=player, square=square)
        case Built(player=player, square=square):
            return voice.say("{player} built a house on {square}", player=player, square=square)
        case BuildingsSold(player=player, square=square, buildings=left):
            said = phrase("{player} sold from {square}, leaving {buildings}")
            return voice.say(said, player=player, square=square, buildings=built_text(voice, left))
        case DeedMortgaged(player=player, square=square):
            return voice.say("{player} mortgaged {square}", player=player, square=square)
        case MortgageLifted(player=player, square=square):
            said = phrase("{player} lifted the mortgage on {square}")
            return voice.say(said, player=player, square=square)
        case DeedTransferred(square=square, receiver="bank") | DeedPlaced(square, None):
            return voice.say("{square} went back to the bank", square=square)
        case DeedTransferred(square=square, giver=giver, receiver=receiver):
            said = phrase("{square} passed from {giver} to {receiver}")
            return voice.say(said, square=square, giver=giver, receiver=receiver)
        case DeedPlaced(square=square, owner=owner):
            said = voice.say("{square} belongs to {player}", square=square, player=owner)
            return ", ".join(filter(None, (said, condition_text(voice, event))))
    return None


def _table(voice: Voice, event: Event) -> str | None:
    match event:
        case GameCreated(edition=edition):
            return voice.say(
                "A new game on the board “{name}”", name=board_name(voice, edition.name)
            )
        case PlayerSeated(player=player):
            return voice.say("{player} took a seat", player=player)
        case PlayerUnseated(player=player):
            return voice.say("{player} left the table", player=player)
        case SeatsReordered(order=order):
            return voice.say("The seating is now {names}", names=voice.listing(order))
        case PlayerPlaced(player=player, in_jail=True):
            return voice.say("{player} is in jail", player=player)
        case PlayerPlaced(player=player, square=square):
            return voice.say("{player} stands on {square}", player=player, square=square)
        case GameStarted(first=None):
            return voice.say("The game began")
        case GameStarted(first=first):
            return voice.say("The game began, and {player} goes first", player=first)
        case ModeChanged(mode="bank"):
            return voice.say("From here on the ledger is just the bank")
        case ModeChanged():
            return voice.say("From here on every throw is entered")
        case GameEnded(winners=winners):
            return winners_text(voice, winners)
        case ActionsUndone(actions=(number,)):
            return voice.say("{action} was taken back", action=number)
        case ActionsUndone(back_to=number):
            return voice.say("Everything after {action} was taken back", action=number)
    return None


def winners_text(voice: Voice, winners: tuple[str, ...]) -> str:
    said = Plural("{names} won the game", "{names} share the win")
    return voice.say(said, names=voice.players(winners), count=len(winners))


def built_text(voice: Voice, buildings: int) -> str:
    if buildings == HOTEL:
        return voice.say("hotel")
    return houses_text(voice, buildings) if buildings else voice.say("no buildings")


def condition_text(voice: Voice, deed: Deed | DeedPlaced) -> str:
    if deed.mortgaged:
        return voice.say("mortgaged")
    return built_text(voice, deed.buildings) if deed.buildings else ""


def deed_text(voice: Voice, deed: Deed) -> str:
    return ", ".join(filter(None, (deed.face.name, condition_text(voice, deed))))
