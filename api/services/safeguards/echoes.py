"""Whether a tap only says again what has just been entered, here or on another device."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import islice
from typing import NamedTuple

from domain.bank.auctions import CloseAuction
from domain.bank.bank_mode import ClaimSalary, PayRent, TakePot
from domain.bank.buildings import Build, SellBuildings
from domain.bank.cards import DrawCard
from domain.bank.cash import Paid
from domain.bank.debts import DebtOpened
from domain.bank.exchange import Bargain
from domain.bank.insolvency import PayWithDeed
from domain.bank.mortgages import Mortgage, Unmortgage
from domain.bank.payments import Transfer
from domain.bank.raising import RaiseCash
from domain.bank.taxes import PayTax
from domain.bank.trades import (
    AcceptTrade,
    OfferClosed,
    OfferTrade,
    Trade,
    TradeAgreed,
    TradeOffered,
)
from domain.commands import Actor, Command
from domain.lobby.seating import RemovePlayer, ReorderSeats
from domain.plain import plain
from domain.play.action import Action
from domain.play.asking import ANY_RANDOMNESS
from domain.play.timeline import Timeline
from domain.referee.catching_up import CatchUp, TokenStopped
from domain.referee.movement import TokenMoved
from domain.referee.throws import Roll
from domain.refusals import Refusal
from domain.rulings.changing_rules import ChangeRules
from domain.rulings.corrections import Correct
from domain.rulings.going_back import Undo
from domain.state.game import Game
from ledger.clock import now, stamp

MOST_LOOKED_AT = 200
# How long two people can take over the same intention. Throws follow one another quickly, and
# the app's own cannot be told apart by their dice.
SECONDS: dict[type[Command], int] = {
    Roll: 5,
    Undo: 10,
    Transfer: 60,
    Trade: 120,
    OfferTrade: 120,
    Correct: 600,
    CatchUp: 120,
}
USUAL_SECONDS = 20
SERVER_THROW_SECONDS = 3
NEW_TERMS_SECONDS = 5
# No token comes round again, and no dice are thrown and read, this quickly.
SECOND_TAP_SECONDS = 1.5

REPORTS = (ClaimSalary, PayRent, PayTax, TakePot, DrawCard)
TRADES = (OfferTrade, AcceptTrade)
OUTSIDE_TURNS = (*TRADES, Transfer, Correct, Undo, CatchUp)


class Tap(NamedTuple):
    """`opened` is the newest action when its form was opened. `device` begins its actions' keys."""

    command: Command
    actor: Actor
    device: str
    opened: int
    confirmed: bool = False

    def is_from_device_of(self, action: Action) -> bool:
        return (action.key or "").startswith(self.device)


def echo_of(timeline: Timeline, tap: Tap) -> Action | None:
    """The action that this tap would repeat. What the rules refuse repeats nothing."""
    suspects = list(_suspects(timeline, tap))
    if not suspects and not isinstance(tap.command, AcceptTrade):
        return None
    try:
        events, _ = timeline.decide(tap.command, tap.actor, ANY_RANDOMNESS)
    except Refusal:
        return None
    new = Action(0, tap.command, tap.actor, now(), None, events)
    found = next((each for each in suspects if _is_echo(timeline.game, new, each)), None)
    if found is None and isinstance(tap.command, AcceptTrade) and not tap.confirmed:
        return _overtaking(timeline, timeline.action(tap.command.offer), new)
    return found


def entered_meanwhile(timeline: Timeline, tap: Tap) -> Action | None:
    """What has done the work of a tap that never arrived, even if the rules now refuse that."""
    for action in islice(timeline.standing(timeline.game.version), MOST_LOOKED_AT):
        if action.number > tap.opened and action.command == tap.command:
            return action
    return echo_of(timeline, tap)


def _ago(seconds: float) -> str:
    return stamp(datetime.fromisoformat(now()) - timedelta(seconds=seconds))


def _suspects(timeline: Timeline, tap: Tap) -> Iterator[Action]:
    """Anything since the form was opened, and another device's actions of a moment ago."""
    command, version = tap.command, timeline.game.version
    seconds = SECONDS.get(type(command), USUAL_SECONDS)
    if isinstance(command, Roll) and command.dice is None:
        seconds = SERVER_THROW_SECONDS
    since = _ago(seconds)
    for action in reversed(timeline.actions[max(version - MOST_LOOKED_AT, 1) : version]):
        is_unseen = action.number > tap.opened
        if not is_unseen and (tap.confirmed or action.at < since):
            return
        if timeline.undone_by(action.number):
            continue
        is_own = tap.is_from_device_of(action)
        is_second_tap = action.number == version and _is_too_soon_after(action, command)
        if is_unseen or not is_own or is_second_tap or isinstance(command, Correct | CatchUp):
            yield action
        # Whoever has played on since an undo knows of it.
        if is_own and isinstance(command, Undo):
            return
        # After a throw, the same purchase or building is a new one.
        if isinstance(action.command, Roll) and not isinstance(command, OUTSIDE_TURNS):
            return


def _is_too_soon_after(earlier: Action, command: Command) -> bool:
    """Rounds of houses, undos and the app's own dice are tapped in a row on purpose."""
    is_slow = isinstance(command, REPORTS) or (isinstance(command, Roll) and bool(command.dice))
    is_same_kind = type(command) is type(earlier.command) and not earlier.used_server_randomness
    return is_slow and is_same_kind and earlier.at >= _ago(SECOND_TAP_SECONDS)


def _is_echo(game: Game, new: Action, earlier: Action) -> bool:
    command, before = new.command, earlier.command
    match command:
        case Undo():
            return earlier.going_back is not None
        case Roll():
            return isinstance(before, Roll) and _is_same_throw(new.by, command, before)
        case CatchUp():
            return bool(_stops(new) & _stops(earlier))
        case Correct() if isinstance(before, Correct | Transfer):
            mended = {command.action, getattr(before, "action", None)} - {None}
            if len(mended) < 2 and _charges(new) & _charges(earlier):
                return True
    is_report = (
        game.mode == "bank" and isinstance(command, REPORTS) and not new.used_server_randomness
    )
    if (is_report or isinstance(command, Transfer)) and _charges(new) & _charges(earlier):
        return True
    if isinstance(command, TRADES):
        if _was_paid_by_hand(new, earlier):
            return True
        meant = {event.substance for event in new.events if isinstance(event, Bargain)}
        if any(isinstance(x, TradeAgreed) and x.substance in meant for x in earlier.events):
            return True
    return _gist(command) == _gist(before)


def _is_same_throw(actor: Actor, roll: Roll, earlier: Roll) -> bool:
    """Only for somebody who could have entered the earlier one too."""
    if actor.role == "seat" and roll.player != earlier.player:
        return False
    if roll.dice is None or earlier.dice is None:
        is_own_turn = actor.player == roll.player != earlier.player
        return roll.dice == earlier.dice and not is_own_turn
    return sorted(roll.dice) == sorted(earlier.dice)


def _gist(command: Command) -> object:
    """It is equal for two taps on one button, which the first may have changed for the second."""
    match command:
        case Build() | SellBuildings():
            return type(command), sorted(command.squares)
        case Mortgage() | Unmortgage():
            return Mortgage, command.square
        case ChangeRules():
            return ChangeRules, plain(command.options).keys()
        case RaiseCash() | PayWithDeed() | DrawCard():
            return type(command), command.player
        case CloseAuction() | ReorderSeats() | RemovePlayer():
            return type(command)
        case Correct():
            return replace(command, reason="")
    return command


def _charges(action: Action) -> set[tuple[str, str, int]]:
    paid = {(x.payer, x.payee, x.amount) for x in action.events if isinstance(x, Paid)}
    owed = {(x.debtor, x.creditor, x.owed) for x in action.events if isinstance(x, DebtOpened)}
    return paid | owed


def _stops(action: Action) -> set[tuple[str, int]]:
    return {(x.player, x.square) for x in action.events if isinstance(x, TokenStopped | TokenMoved)}


def _was_paid_by_hand(trade: Action, earlier: Action) -> bool:
    return isinstance(earlier.command, Transfer) and bool(_charges(trade) & _charges(earlier))


def _overtaking(timeline: Timeline, offer: Action, acceptance: Action) -> Action | None:
    """Since the offer, a payment of its cash, or a trade that the banker has entered for them.
    Or the offer itself, if it has just taken the place of another, under the accepting finger.
    """
    [terms] = (event for event in offer.events if isinstance(event, TradeOffered))
    for action in islice(timeline.standing(timeline.game.version), MOST_LOOKED_AT):
        if action.number <= offer.number:
            break
        if _was_paid_by_hand(acceptance, action):
            return action
        trades = (event for event in action.events if isinstance(event, TradeAgreed))
        if any(not x.offer and set(x.parties) == set(terms.parties) for x in trades):
            return action
    has_replaced = isinstance(offer.events[0], OfferClosed)
    return offer if has_replaced and offer.at >= _ago(NEW_TERMS_SECONDS) else None
