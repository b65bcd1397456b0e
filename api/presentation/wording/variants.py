"""What the house rules and the variants add, as sentences, and the rule behind each."""

from api.i18n.voice import Voice
from domain.bank.amending import DeedAmended
from domain.bank.buildings import Built
from domain.bank.cards import DrawDeclined
from domain.bank.claims import ClaimClosed, RentClaimable
from domain.bank.dice import DiceThrown
from domain.bank.ending import ClockSet, TimeAdded, TimeCalled
from domain.bank.taxes import TaxChosen
from domain.events import Event
from domain.lobby.starting import DeedDealt
from domain.randomness import Speed
from domain.referee.sales import PurchaseWithheld
from domain.referee.speed_die import ExtraMove, MoveAwaited
from domain.text import Plural, phrase

SYMBOLS = {"bus": phrase("the bus"), "tycoon": phrase("the tycoon")}

RULES: dict[type[Event], str] = {
    DeedDealt: phrase("In a short game, each player is dealt three deeds free."),
    DeedAmended: phrase("The deed in hand is right. Its figures apply from here on."),
    MoveAwaited: phrase(
        "The bus moves by either white die or by both. Three equal numbers move to any square."
    ),
    ExtraMove: phrase(
        "The tycoon moves on to the next unowned deed, or else to the next where rent is due."
    ),
    PurchaseWithheld: phrase("By this table's house rule, nobody buys on their first lap."),
    RentClaimable: phrase(
        "By this table's house rule, rent is due only if it is claimed before the next throw."
    ),
    TaxChosen: phrase(
        "By this table's house rule, the tax is its flat sum or 10% of cash, deeds and buildings."
    ),
    TimeCalled: phrase("When time is up, a game with turns finishes its round and then ends."),
}
RULES[ClaimClosed] = RULES[RentClaimable]


def speed_text(voice: Voice, speed: Speed) -> str:
    return str(speed) if isinstance(speed, int) else voice.say(SYMBOLS[speed])


def variant_sentence(voice: Voice, event: Event) -> str | None:
    return _of_a_turn(voice, event) or _of_the_table(voice, event)


def _of_a_turn(voice: Voice, event: Event) -> str | None:
    match event:
        case DiceThrown(player=player, dice=(first, second), speed=speed) if speed:
            said = phrase("{player} threw {first}, {second} and {third}")
            third = speed_text(voice, speed)
            return voice.say(said, player=player, first=first, second=second, third=third)
        case MoveAwaited(player=player):
            return voice.say("{player} chooses where to move", player=player)
        case ExtraMove(player=player, square=None):
            return voice.say("The tycoon has nowhere to take {player}", player=player)
        case ExtraMove(player=player):
            return voice.say("The tycoon takes {player} further", player=player)
        case PurchaseWithheld(player=player, square=square):
            said = phrase("{player} cannot buy {square} on the first lap")
            return voice.say(said, player=player, square=square)
        case RentClaimable(owner=owner, square=square, reason=reason):
            said = phrase("{player} may claim {amount} for {square}")
            return voice.say(said, player=owner, amount=reason.total, square=square)
        case ClaimClosed(owner=owner, square=square, claimed=True):
            return voice.say("{player} claimed the rent of {square}", player=owner, square=square)
        case ClaimClosed(owner=owner, square=square):
            said = phrase("No rent: {player} did not claim it for {square}")
            return voice.say(said, player=owner, square=square)
        case TaxChosen(player=player, choice="flat"):
            return voice.say("{player} chose the flat sum", player=player)
        case TaxChosen(player=player):
            return voice.say("{player} chose to pay 10%", player=player)
        case DrawDeclined(player=player, deck=deck):
            said = phrase("{player} chose to pay, and not to draw from {deck}")
            return voice.say(said, player=player, deck=deck)
    return None


def _of_the_table(voice: Voice, event: Event) -> str | None:
    match event:
        case DeedDealt(player=player, square=square):
            return voice.say("{player} was dealt {square}", player=player, square=square)
        case DeedAmended(square=square):
            said = phrase("The banker amended {square}: {things}")
            return voice.say(said, square=square, things=_amendments(voice, event))
        case Built(player=player, square=square, bid=int()):
            said = phrase("{player} won a scarce building at auction, for {square}")
            return voice.say(said, player=player, square=square)
        case TimeAdded(minutes=minutes):
            more = Plural("{count} minute was added", "{count} minutes were added")
            return voice.say(more, count=minutes)
        case ClockSet(minutes=0):
            return voice.say("The clock was stopped")
        case ClockSet(minutes=minutes):
            clock = Plural(
                "The clock was set to {count} minute", "The clock was set to {count} minutes"
            )
            return voice.say(clock, count=minutes)
        case TimeCalled():
            return voice.say("Time is up")
    return None


def _amendments(voice: Voice, event: DeedAmended) -> str:
    was, now = event.was, event.now
    figures = (
        (phrase("price {old} → {new}"), (was.price,), (now.price,)),
        (phrase("mortgage {old} → {new}"), (was.mortgage,), (now.mortgage,)),
        (phrase("house {old} → {new}"), (was.house_cost,), (now.house_cost,)),
        (phrase("rent {old} → {new}"), was.rates, now.rates),
    )

    def sums(amounts: tuple[int, ...]) -> str:
        return " / ".join(map(voice.money, amounts))

    return "; ".join(
        voice.say(said, old=sums(old), new=sums(new)) for said, old, new in figures if old != new
    )
