"""Could any version of the rules have written this? Anybody can rehash a file that they made."""

import re
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from datetime import datetime
from functools import cache
from typing import Any

from domain import events as e
from domain.commands import Create
from domain.editions.edition import HOTEL, Effect
from domain.editions.faults import faults_of, faults_of_square
from domain.editions.switches import JAIL_THROWS, RULE_SETS
from domain.limits import MAX_ACTIONS, MAX_MINUTES, MAX_NOTE, MAX_PLAYERS, MIN_PLAYERS
from domain.lobby.seating import COLOURS, clean_name
from domain.money import BANK, POT
from domain.play.action import Action
from domain.play.timeline import Timeline
from domain.refusals import Refusal, RefusalKind
from domain.state.evolve import evolve
from domain.state.game import Game

# Far above any sum that the limits allow, and within what a float or a spreadsheet can hold.
LARGEST = 10**20
SIGNED = {"steps", "each"}
PLAYER_FIELDS = {"player", "to", "debtor", "owner", "first", "order", "winners", "approvers"}
ACCOUNT_FIELDS = {"payer", "payee", "creditor", "giver", "receiver"}
DEED_EVENTS = (
    *(e.PurchaseOffered, e.PurchaseDeclined, e.RentThrowAwaited, e.RentWaived, e.BidPlaced),
    *(e.AuctionPassed, e.BiddingRestarted, e.DebtPaidWithDeed, e.RentClaimable),
)
STAMP = re.compile(r"[12]\d{3}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", re.ASCII)


class Implausible(RefusalKind):
    COULD_NOT_HAPPEN = "Action {number} holds something that no game can."


def check_plausibility(timeline: Timeline) -> Iterator[Refusal]:
    """Undone actions are looked at too, since the history shows them. One finding is enough."""
    created = timeline.actions[0].events[0]
    if not isinstance(created, e.GameCreated) or not _is_sound_beginning(created):
        yield Implausible.COULD_NOT_HAPPEN(number=1)
        return
    game = Game.empty(created)
    for action in timeline.actions[: timeline.game.version]:
        if action.going_back:
            game = timeline.game_at(action.number).copy()
        if not _is_sound_action(game, action):
            yield Implausible.COULD_NOT_HAPPEN(number=action.number)
            return


def _is_sound_beginning(created: e.GameCreated) -> bool:
    switches = (getattr(created.rules, field.name) for field in fields(created.rules))
    return (
        created.rule_set in RULE_SETS
        and created.rules.time_limit_minutes <= MAX_MINUTES
        and next(faults_of(created.edition), None) is None
        and all(0 <= value < LARGEST for value in switches if isinstance(value, int))
    )


def _is_sound_action(game: Game, action: Action) -> bool:
    if action.number > MAX_ACTIONS + 1 or not _is_stamp(action.at):
        return False
    if isinstance(action.command, Create) != (action.number == 1):
        return False
    if action.going_back:
        return all(isinstance(event, e.RulingApproved) for event in action.events[1:])
    for event in action.events[action.number == 1 :]:
        if not _is_sound_event(game, event, action.number):
            return False
        evolve(game, event)
    return _can_go_on(game)


def _is_stamp(text: str) -> bool:
    try:
        return bool(STAMP.fullmatch(text) and datetime.fromisoformat(text))
    except ValueError:
        return False


def _is_sound_event(game: Game, event: e.Event, number: int) -> bool:
    match event:
        case e.PlayerSeated(player=name):
            has_room = len(game.players) < MAX_PLAYERS and not game.find_player(name)
            return has_room and event.colour in COLOURS and _is_clean(name)
        case e.GameCreated() | e.ActionsUndone() | e.Rewound():
            return False
        case e.DeedAmended():
            return _is_sound_amendment(game, event)
        case e.RulingProposed():
            rulings = (event.correction, event.dismissal, event.rewind)
            return any(rulings) and _fits(game, "approvers", event.approvers)
        case e.SeatsReordered(order=order) if sorted(order) != sorted(game.players):
            return False
        case e.PlayerUnseated() if game.status != "lobby":
            return False
        case e.Challenged(challenged=named) | e.Corrected(mends=int(named)) if (
            not 0 < named < number
        ):
            return False
    if isinstance(event, DEED_EVENTS) and event.square not in game.deeds:
        return False
    return _fits(game, "", event)


def _is_sound_amendment(game: Game, event: e.DeedAmended) -> bool:
    was, now = game.deeds[event.square].face, event.now
    same_deed = (now.name, now.kind, now.group) == (was.name, was.kind, was.group)
    return event.was == was and same_deed and not list(faults_of_square(now, event.square))


def _is_clean(name: str) -> bool:
    try:
        return clean_name(name) == name
    except Refusal:
        return False


def _fits(game: Game, name: str, value: Any) -> bool:
    """A field's name says what its values must be."""
    if isinstance(value, int):
        return _number_fits(game, name, value)
    if isinstance(value, str):
        if name in PLAYER_FIELDS | ACCOUNT_FIELDS:
            return value in game.players or (name in ACCOUNT_FIELDS and value in (BANK, POT))
        return len(value) <= MAX_NOTE
    if isinstance(value, tuple):
        return all(_fits(game, name, item) for item in value)
    if isinstance(value, dict):
        return all(key in game.players and abs(item) < LARGEST for key, item in value.items())
    if isinstance(value, Effect) and not game.edition.has_target(value):
        return False
    kind: type = type(value)
    return all(_fits(game, field, getattr(value, field)) for field in _field_names(kind))


@cache
def _field_names(kind: Any) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind)) if is_dataclass(kind) else ()


def _number_fits(game: Game, name: str, value: int) -> bool:
    match name:
        case "square":
            return 0 <= value < len(game.edition.squares)
        case "squares" | "deeds":
            return value in game.deeds
        case "minutes":
            return 0 <= value <= MAX_MINUTES
        case "choices":
            return 1 <= value <= len(game.edition.squares)
        case "dice":
            return 1 <= value <= 6
        case "buildings" | "sold":
            return 0 <= value <= HOTEL
        case "throws" | "jail_throws":
            return 0 <= value < JAIL_THROWS
    return abs(value) < LARGEST and (value >= 0 or name in SIGNED)


def _can_go_on(game: Game) -> bool:
    if game.status != "playing":
        return (game.status == "ended") == bool(game.winners)
    owners = {deed.owner for deed in game.deeds.values()} - {None}
    active = {player.name for player in game.active_players}
    has_turns = game.turn is not None
    return len(active) >= MIN_PLAYERS and owners <= active and has_turns == (game.mode == "full")
