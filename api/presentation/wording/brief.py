"""An action in as few words as a glance takes in."""

from api.i18n.voice import Voice
from api.presentation.history import Told, told
from domain.bank.buildings import BuildingsSold, Built
from domain.bank.cash import Paid
from domain.bank.deeds import DeedBought
from domain.bank.dice import DiceThrown
from domain.bank.mortgages import DeedMortgaged, MortgageLifted
from domain.events import Event
from domain.play.action import Action
from domain.referee.movement import TokenMoved
from domain.text import phrase

# The payment that follows one of these says nothing new but its sum.
PRICED = (DeedBought, Built, BuildingsSold, DeedMortgaged, MortgageLifted)


def briefly(voice: Voice, action: Action) -> list[Told]:
    lines: list[Told] = []
    for line in told(voice, action):
        if joined := lines and _joined(voice, lines[-1], line.event):
            lines[-1] = Told(joined, line.event)
        else:
            lines.append(line)
    return lines


def _joined(voice: Voice, before: Told, event: Event) -> str | None:
    match before.event, event:
        case DiceThrown(player=player, dice=(first, second), speed=None), TokenMoved(square=square):
            said = phrase("{player} threw {first} and {second}, and landed on {square}")
            return voice.say(said, player=player, first=first, second=second, square=square)
        case deal, Paid(debt=None) if isinstance(deal, PRICED):
            if event.reason.square == deal.square:
                sign = "−\N{WORD JOINER}" if event.payer == deal.player else "+"
                return f"{before.text} ({sign}{voice.money(event.amount)})"
    return None
