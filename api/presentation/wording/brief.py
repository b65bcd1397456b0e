"""An action in as few words as a glance takes in. Nothing is told twice, and a run is one line."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from api.i18n.voice import HOTELS, HOUSES, Voice
from api.presentation.history import Told
from api.presentation.wording.rulings import voice_for
from api.presentation.wording.sentences import sentence
from domain.bank.buildings import BuildingsSold, Built
from domain.bank.cash import Paid
from domain.bank.deeds import DeedBought, DeedTransferred
from domain.bank.dice import DiceThrown
from domain.bank.insolvency import WentBankrupt
from domain.bank.jail import ReleaseCardMoved
from domain.bank.mortgages import DeedMortgaged, MortgageLifted
from domain.bank.pausing import GameResumed
from domain.bank.trades import TradeAgreed, TradeOffered
from domain.events import Event
from domain.limits import HOTEL
from domain.lobby.starting import DeedDealt
from domain.money import BANK
from domain.play.action import Action
from domain.referee.movement import TokenMoved
from domain.text import Plural, phrase

# The payment that follows one of these says nothing new but its sum.
PRICED = (DeedBought, Built, BuildingsSold, DeedMortgaged, MortgageLifted)
CHIEF_EVENTS = (WentBankrupt, TradeAgreed, TradeOffered)


@dataclass
class Run:
    """Events that are told in one sentence, and what they brought their player."""

    events: list[Any]
    gain: int = 0
    last_payment: Paid | None = None


def briefly(voice: Voice, action: Action) -> list[Told]:
    lines, voice = [], voice_for(voice, action.by)
    for run in runs_of(action.events):
        if text := run_text(voice, run):
            if run.last_payment:
                sign = "+" if run.gain > 0 else "−\N{WORD JOINER}"
                text = f"{text} ({sign}{voice.money(abs(run.gain))})"
            lines.append(Told(text, run.last_payment or run.events[-1]))
    return lines


def gist(voice: Voice, action: Action) -> str:
    lines = briefly(voice, action._replace(events=from_the_chief(action.events)))
    return lines[0].text if lines else ""


def from_the_chief(events: tuple[Event, ...]) -> tuple[Event, ...]:
    """Without what only made way for it, such as the end of a pause or of an earlier offer."""
    chief = (x for x, event in enumerate(events) if isinstance(event, CHIEF_EVENTS))
    others = (x for x, event in enumerate(events) if not isinstance(event, GameResumed))
    return events[next(chain(chief, others), 0) :]


def runs_of(events: Sequence[Event]) -> list[Run]:
    runs: dict[Hashable, Run] = {}
    is_trade = any(isinstance(event, TradeAgreed) for event in events)
    run = None
    for place, event in enumerate(events):
        if is_trade and _retells_a_trade(event):
            continue
        if run and isinstance(event, Paid) and _prices(event, events[place - 1]):
            run.gain += event.amount if event.payer == BANK else -event.amount
            run.last_payment = event
        elif run and _moves_by(event, events[place - 1]):
            run.events.append(event)
        else:
            run = runs.setdefault(_kin_of(event) or place, Run([]))
            run.events.append(event)
    return list(runs.values())


def _retells_a_trade(event: Event) -> bool:
    if isinstance(event, Paid):
        return event.reason.kind == "trade"
    return isinstance(event, DeedTransferred | ReleaseCardMoved)


def _prices(paid: Paid, deal: Event) -> bool:
    return isinstance(deal, PRICED) and paid.debt is None and paid.reason.square == deal.square


def _moves_by(event: Event, throw: Event) -> bool:
    return isinstance(event, TokenMoved) and isinstance(throw, DiceThrown) and not throw.speed


def _kin_of(event: Event) -> Hashable:
    match event:
        case Built(bid=None) | BuildingsSold() | DeedMortgaged() | DeedDealt():
            return type(event).__name__, event.player
        case DeedTransferred(giver=giver, receiver=receiver):
            return type(event).__name__, giver, receiver
    return None


def run_text(voice: Voice, run: Run) -> str | None:
    first, *others = events = run.events
    if not others:
        return sentence(voice, first)
    if isinstance(first, DiceThrown):
        said = phrase("{player} threw {first} and {second}, and landed on {square}")
        (one, other), square = first.dice, others[0].square
        return voice.say(said, player=first.player, first=one, second=other, square=square)
    deeds = voice.squares(sorted({event.square for event in events}))
    match first:
        case Built(player=player):
            things = _buildings_text(voice, events)
            said = phrase("{player} built {things} on {deeds}")
            return voice.say(said, player=player, things=things, deeds=deeds)
        case BuildingsSold(player=player):
            sold = Plural(
                "{player} sold {count} building on {deeds}",
                "{player} sold {count} buildings on {deeds}",
            )
            return voice.say(sold, player=player, deeds=deeds, count=sum(x.sold for x in events))
        case DeedMortgaged(player=player):
            return voice.say("{player} mortgaged {deeds}", player=player, deeds=deeds)
        case DeedDealt(player=player):
            return voice.say("{player} was dealt {deeds}", player=player, deeds=deeds)
    if first.receiver == BANK:
        return voice.say("The bank took back {deeds}", deeds=deeds)
    said = phrase("{receiver} got {deeds} from {giver}")
    return voice.say(said, receiver=first.receiver, deeds=deeds, giver=first.giver)


def _buildings_text(voice: Voice, built: list[Built]) -> str:
    hotels = sum(event.buildings == HOTEL for event in built)
    counts = ((HOUSES, len(built) - hotels), (HOTELS, hotels))
    return voice.language.listing([voice.say(said, count=count) for said, count in counts if count])
