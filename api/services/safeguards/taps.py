"""A tap becomes an action: once, and only in the situation that was on the screen.

The API asks none of this. A program sends its own key, and the version that it expects.
"""

import hashlib
import json
from contextlib import suppress
from typing import NamedTuple

from api.services.mending.entering_again import due_before_a_throw
from api.services.safeguards.echoes import Tap, echo_of
from domain.bank.deals.releasing import ReleaseDeal
from domain.bank.ending import End
from domain.bank.exchange import need_possible
from domain.bank.insolvency import GoBankrupt, Resign
from domain.bank.payments import Transfer
from domain.bank.trades import AcceptTrade, Trade, bargain_in
from domain.commands import Command
from domain.lobby.creation import is_taken_over
from domain.lobby.seating import RemovePlayer
from domain.plain import plain, plain_command
from domain.play.action import Action
from domain.play.asking import ANY_RANDOMNESS
from domain.play.situation import means_the_same, outdated
from domain.play.timeline import Timeline
from domain.referee.throws import Roll
from domain.refusals import Forbidden, Refusal
from domain.rulings.changing_rules import ChangeRules
from domain.rulings.corrections import Correct
from domain.rulings.going_back import Rewind, Undo
from domain.state.deals import Loan
from domain.state.game import Game
from ledger.access.seats import Seats
from ledger.clock import now
from ledger.errors import Stale
from ledger.open_game import OpenGame
from ledger.randomness import ServerRandomness
from projections.appraisal import appraise

GRAVE = (GoBankrupt, Resign, End, Correct, Rewind, ReleaseDeal)


class AskFirst(Exception):
    """The tap is grave, or it `repeats` an action. Nothing was entered."""

    def __init__(self, repeats: Action | None = None) -> None:
        self.repeats = repeats


class Rehearsal(NamedTuple):
    action: Action
    after: Game


def device_mark(game_id: str, token: str | None) -> str:
    return _digest(f"{game_id} {token}")


def command_text(command: Command) -> str:
    return json.dumps(plain_command(command), ensure_ascii=False)


def enter(seats: Seats, open_game: OpenGame, tap: Tap, shown: int) -> Action:
    """`shown` is the version that was on the screen."""
    is_only_a_preview = not tap.confirmed and _is_grave(seats, open_game, tap.command)

    def check(timeline: Timeline) -> None:
        if isinstance(tap.command, AcceptTrade) and (
            refusal := outdated(timeline, timeline.game, tap.command.offer)
        ):
            raise refusal
        if echo := echo_of(timeline, tap):
            raise AskFirst(echo)
        if is_only_a_preview:
            # A refusal is better heard now, while the form is still filled in.
            timeline.decide(tap.command, tap.actor, ANY_RANDOMNESS)
            raise AskFirst()
        if not means_the_same(timeline, shown, tap.command, tap.actor):
            raise Stale.SCREEN_WAS_BEHIND()

    return open_game.act(tap.command, tap.actor, ServerRandomness(), _key(tap, shown), check).action


def entered_by(timeline: Timeline, tap: Tap, shown: int) -> Action | None:
    """The action that this very tap became, if it arrived."""
    key, since = _key(tap, shown), timeline.actions[shown : timeline.game.version]
    return next((action for action in since if action.key == key), None)


def rehearse(timeline: Timeline, tap: Tap) -> Rehearsal | None:
    """What the tap would do. None if it has just been done, here or on another device."""
    try:
        events, after = timeline.decide(tap.command, tap.actor, ANY_RANDOMNESS)
    except Refusal as refusal:
        if not isinstance(refusal.kind, Forbidden) and tap.opened == timeline.game.version:
            raise
        return None
    return Rehearsal(Action(0, tap.command, tap.actor, now(), None, events), after)


def overlooked(timeline: Timeline, command: Command, opened: int) -> list[Action]:
    """The play since a correction was filled in, if it says where tokens, deeds or the turn are."""
    if not isinstance(command, Correct):
        return []
    if not (command.players or command.deeds or command.turn or command.mid_turn or command.claims):
        return []
    since = timeline.actions[max(opened, 0) : timeline.game.version]
    return [each for each in reversed(since) if not timeline.undone_by(each.number)]


def passed_over(timeline: Timeline, command: Command) -> list[Action]:
    return due_before_a_throw(timeline) if isinstance(command, Roll) else []


def follows_going_back(timeline: Timeline, command: Command) -> bool:
    """Such an Undo may be meant to cancel the going back, but takes one more action instead."""
    newest = timeline.action(timeline.game.version).command
    is_plain_undo = isinstance(command, Undo) and command.to is None
    return is_plain_undo and isinstance(newest, Undo) and newest.to is not None


def _is_grave(seats: Seats, open_game: OpenGame, command: Command) -> bool:
    timeline, game = open_game.timeline, open_game.timeline.game
    if passed_over(timeline, command) or follows_going_back(timeline, command):
        return True
    if isinstance(command, ChangeRules):
        return game.pot > 0 and plain(command.options).get("free_parking_pot") is False
    if isinstance(command, RemovePlayer):
        if is_taken_over(game):
            return True
        # A name that was only typed is as quickly typed again.
        return game.player(command.name).name in seats.taken(open_game.id, game)
    with suppress(Refusal):
        if isinstance(command, Trade):
            return _is_worth_a_second_look(game, command)
        if isinstance(command, Transfer):
            return loan_meant_by(game, command) is not None
    return isinstance(command, GRAVE) or (isinstance(command, Undo) and command.to is not None)


def _is_worth_a_second_look(game: Game, command: Trade) -> bool:
    """At a table without phones, nobody is shown the trade as an offer."""
    trade = bargain_in(game, command)
    need_possible(game, trade)
    sides = (appraise(game, trade, name) for name in trade.parties)
    return any(side.burdens or (side.is_lopsided and side.given.deeds) for side in sides)


def loan_meant_by(game: Game, payment: Transfer) -> Loan | None:
    """A payment by hand to one's lender pays nothing back."""
    sides = (game.account(payment.payer), game.account(payment.payee))
    return next((x for x in game.open_deals(Loan) if (x.borrower, x.holder) == sides), None)


def _key(tap: Tap, shown: int) -> str:
    """The same tap on the same screen has the same key, however often it is sent."""
    return f"{tap.device}-{shown}-{_digest(command_text(tap.command))}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]
