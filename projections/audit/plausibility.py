"""Could any version of the rules have written this? Anybody can rehash a file that they made."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from domain.bank.amending import DeedAmended
from domain.bank.cards import CardDrawn
from domain.bank.exchange import Bargain
from domain.bank.trades import TradeOffered
from domain.editions.faults import faults_of, faults_of_square
from domain.editions.switches import SWITCHES
from domain.events import Event
from domain.limits import (
    MAX_ACTIONS,
    MAX_NAME,
    MAX_NOTE,
    MAX_PLAYERS,
    MIN_PLAYERS,
)
from domain.lobby.creation import Create, GameCreated
from domain.lobby.naming import GameNamed
from domain.lobby.seating import COLOURS, PlayerSeated, PlayerUnseated, SeatsReordered, clean_name
from domain.money import BANK, POT
from domain.play.action import Action
from domain.play.timeline import Timeline
from domain.refusals import Refusal, RefusalKind
from domain.rulings.changing_rules import RulesChanged
from domain.rulings.corrections import Corrected
from domain.rulings.disputes import Challenged, RulingApproved, RulingProposed
from domain.rulings.going_back import GoingBack
from domain.shapes import Leaf, OneOf, Text, Whole, leaves_of
from domain.state.game import Game
from domain.text import is_printable

STAMP = re.compile(r"[12]\d{3}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", re.ASCII)


class Implausible(RefusalKind):
    COULD_NOT_HAPPEN = "Action {number} holds something that no game can."


def check_plausibility(timeline: Timeline) -> Iterator[Refusal]:
    """Undone actions are looked at too, since the history shows them. One finding is enough."""
    created = timeline.actions[0].events[0]
    if not isinstance(created, GameCreated) or any(faults_of(created.edition)):
        yield Implausible.COULD_NOT_HAPPEN(number=1)
        return
    game = Game.empty(created)
    if not _has_fitting_fields(game, created):
        yield Implausible.COULD_NOT_HAPPEN(number=1)
        return
    for action in timeline.actions[: timeline.game.version]:
        if action.going_back:
            game = timeline.game_at(action.number).copy()
        if not _is_sound_action(game, action):
            yield Implausible.COULD_NOT_HAPPEN(number=action.number)
            return


def _is_sound_action(game: Game, action: Action) -> bool:
    if action.number > MAX_ACTIONS + 1 or not _is_stamp(action.at):
        return False
    if isinstance(action.command, Create) != (action.number == 1):
        return False
    if action.going_back:
        return all(isinstance(event, RulingApproved) for event in action.events[1:])
    for event in action.events[action.number == 1 :]:
        if not _is_sound_event(game, event, action.number):
            return False
        event.apply(game)
    return _can_go_on(game)


def _is_stamp(text: str) -> bool:
    try:
        return bool(STAMP.fullmatch(text) and datetime.fromisoformat(text))
    except ValueError:
        return False


def _is_sound_event(game: Game, event: Event, number: int) -> bool:
    match event:
        case PlayerSeated(player=name):
            has_room = len(game.players) < MAX_PLAYERS and not game.find_player(name)
            return has_room and event.colour in COLOURS and _is_clean(name)
        case GameCreated() | GoingBack():
            return False
        case DeedAmended():
            return _is_sound_amendment(game, event)
        case RulesChanged() if event.was != game.rules or _moves_a_fixed_switch(event):
            return False
        case GameNamed(name=str(name)) if len(name) > MAX_NAME or not is_printable(name):
            return False
        case Bargain() if not _is_sound_trade(event):
            return False
        case RulingProposed(correction=None, dismissal=None, rewind=None):
            return False
        case SeatsReordered(order=order) if sorted(order) != sorted(game.players):
            return False
        case PlayerUnseated() if game.status != "lobby":
            return False
        case Challenged(challenged=named) | Corrected(mends=int(named)) if not 0 < named < number:
            return False
        case CardDrawn(effect=effect) if not game.edition.has_target(effect):
            return False
    return _has_fitting_fields(game, event)


def _moves_a_fixed_switch(change: RulesChanged) -> bool:
    return any(SWITCHES[name].fixed for name in change.switches)


def _is_sound_trade(trade: Bargain) -> bool:
    """A field that a term lacks has its default, which the check of its fields passes over."""
    if isinstance(trade, TradeOffered) and trade.accepted:
        return False
    givers = {name for leg in trade.legs for name in (leg.giver, leg.receiver)}
    return givers <= set(trade.parties) and all(term.is_whole for term in trade.terms)


def _is_sound_amendment(game: Game, event: DeedAmended) -> bool:
    was, now = game.deeds[event.square].face, event.now
    same_deed = (now.name, now.kind, now.group) == (was.name, was.kind, was.group)
    return event.was == was and same_deed and not list(faults_of_square(now, event.square))


def _is_clean(name: str) -> bool:
    try:
        return clean_name(name) == name
    except Refusal:
        return False


def _has_fitting_fields(game: Game, event: Event) -> bool:
    return all(_fits(game, shape, value) for shape, value in leaves_of(event))


def _fits(game: Game, shape: Leaf, value: Any) -> bool:
    match shape:
        case Text(means="player"):
            return value in game.players
        case Text(means="account"):
            return value in game.players or value in (BANK, POT)
        case Text():
            return len(value) <= MAX_NOTE
        case Whole(means="square"):
            return bool(0 <= value < len(game.edition.squares))
        case Whole(means="deed"):
            return value in game.deeds
        case Whole(means="distance"):
            return bool(1 <= value <= len(game.edition.squares))
        case Whole():
            return bool(shape.least <= value <= shape.most)
        case OneOf():
            return value in shape.choices
    return True


def _can_go_on(game: Game) -> bool:
    if game.status != "playing":
        return (game.status == "ended") == bool(game.winners)
    owners = {deed.owner for deed in game.deeds.values()} - {None}
    owners |= {deal.holder for deal in game.deals} - {BANK}
    active = {player.name for player in game.active_players}
    has_turns = game.turn is not None
    return len(active) >= MIN_PLAYERS and owners <= active and has_turns == (game.mode == "full")
