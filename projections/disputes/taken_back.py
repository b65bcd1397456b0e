"""What a going back took off the record, and the table has not yet entered again.

It follows from the actions alone, so it is the same on every phone and after a restart.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile, takewhile
from typing import NamedTuple

from domain.bank.auctions import Bid, CloseAuction
from domain.bank.cards import CardDrawn, DrawCard, PayInstead
from domain.bank.claims import ClaimRent
from domain.bank.deeds import DeedBought
from domain.bank.dice import DiceThrown
from domain.bank.pausing import Pause, Resume
from domain.bank.taxes import PayTax
from domain.bank.trades import (
    OfferAccepted,
    OfferClosed,
    OfferTrade,
    RejectTrade,
    Trade,
    TradeAgreed,
)
from domain.commands import Command
from domain.play.action import Action
from domain.play.timeline import Timeline
from domain.play.what_if import deeds_chosen, with_dice_and_card_named
from domain.referee.flow import TurnPassed
from domain.referee.sales import Decline
from domain.referee.speed_die import MoveTo
from domain.referee.throws import Roll
from domain.rulings.disputes import Challenge, Dismiss, RulingProposed, Veto
from domain.rulings.going_back import Rewind, Rewound, Undo

MOST_OFFERED_AGAIN = 100
# Room to enter them all again, with the answers that the new throws call for.
LOOKS_BACK = 3 * MOST_OFFERED_AGAIN
STRAYS_TO_END = 3

LEAVE_NO_TRACE = (Bid, RejectTrade, Challenge, Dismiss, Veto, Rewind, Pause, Resume)
# Once the next throw is in, the table has answered afresh or was never asked.
ONLY_ANSWERS = (Roll, Decline, CloseAuction, MoveTo, PayTax, PayInstead, ClaimRent)


class TakenBack(NamedTuple):
    """`mistake` is the oldest action, until something is entered in its place.

    `passed` were not entered again before a later throw was. `strays` counts the latest throws, or
    with just the bank the latest actions, that were none of these.
    """

    mistake: Action | None = None
    waiting: tuple[Action, ...] = ()
    passed: tuple[Action, ...] = ()
    strays: int = 0

    @property
    def due(self) -> tuple[Action, ...]:
        """What comes before the next recorded throw."""
        return tuple(takewhile(lambda action: not is_throw(action), self.waiting))

    @property
    def throws(self) -> list[Action]:
        return [action for action in self.waiting if is_throw(action)]

    @property
    def awaits_right_throw(self) -> bool:
        return self.mistake is not None and is_throw(self.mistake)

    @property
    def with_mistake(self) -> tuple[Action, ...]:
        return (self.mistake, *self.waiting) if self.mistake else self.waiting


NOTHING = TakenBack()


def thrown_in(action: Action) -> DiceThrown | None:
    return next((event for event in action.events if isinstance(event, DiceThrown)), None)


def is_throw(action: Action) -> bool:
    """One for a utility's rent only answers a card."""
    thrown = thrown_in(action)
    return thrown is not None and thrown.purpose != "rent"


def in_one_go(action: Action) -> Command:
    """The command that does it again with no bids, no offer, and nothing left to chance."""
    for event in action.events:
        match event, action.command:
            case TradeAgreed(), _:
                sides = (event.player, event.to, event.give, event.take)
                return Trade(*sides, event.others, event.legs, event.terms)
            case DeedBought(), CloseAuction():
                return CloseAuction(event.player, event.price)
            case CardDrawn(), DrawCard() as command:
                return replace(command, deck=event.deck, card=event.card)
    return with_dice_and_card_named(action)


def taken_back(timeline: Timeline, version: int) -> TakenBack:
    recent = timeline.actions[max(version - LOOKS_BACK, 0) : version]
    left, has_throws = NOTHING, timeline.game.mode == "full"
    # By the number of an action that stands, for an undo to return to.
    left_after: dict[int, TakenBack] = {}
    for action in dropwhile(lambda action: not _goes_far_back(action), recent):
        going_back = action.going_back
        if going_back is None:
            left = left if left == NOTHING else _after(left, action, has_throws)
        elif _goes_far_back(action):
            left = _gone_back(left, [timeline.action(n) for n in reversed(going_back.actions)])
        elif going_back.back_to in left_after:
            left = left_after[going_back.back_to]
        elif timeline.action(going_back.actions[0]).going_back:
            left = NOTHING
        else:
            # Undoing one more shows that this one was the mistake.
            left = left._replace(mistake=None, waiting=_worth_entering(left.with_mistake))
        left_after[action.undoing.back_to if action.undoing else action.number] = left
    return left


def _goes_far_back(action: Action) -> bool:
    """A tap on Undo takes back one action, which nobody wants to see again."""
    if isinstance(action.command, Undo):
        return action.command.to is not None
    return isinstance(action.going_back, Rewound)


def _gone_back(left: TakenBack, taken: list[Action]) -> TakenBack:
    mistake, *later = taken
    waiting = _worth_entering((*later, *left.waiting))
    return TakenBack(mistake, waiting[:MOST_OFFERED_AGAIN], left.passed)


def _worth_entering(actions: tuple[Action, ...]) -> tuple[Action, ...]:
    events = (event for action in actions for event in action.events)
    answered = {event.offer for event in events if isinstance(event, TradeAgreed | OfferClosed)}
    return tuple(
        action
        for action in actions
        if not isinstance(action.command, LEAVE_NO_TRACE)
        and not (isinstance(action.command, OfferTrade) and action.number in answered)
        and not any(isinstance(event, RulingProposed | OfferAccepted) for event in action.events)
    )


def _after(left: TakenBack, entered: Action, has_throws: bool) -> TakenBack:
    if left.awaits_right_throw and is_throw(entered):
        return left._replace(mistake=None)
    if left.awaits_right_throw and any(isinstance(each, TurnPassed) for each in entered.events):
        # The turn has moved on without a throw, so the throw was right and the player wrong.
        return left._replace(mistake=None, waiting=left.with_mistake)
    if not left.awaits_right_throw:
        left = left._replace(mistake=None)
    if is_throw(entered):
        left = _after_throw(left, entered)
    elif same := next((each for each in (*left.due, *left.passed) if _same(each, entered)), None):
        waiting, passed = _without(left.waiting, same), _without(left.passed, same)
        left = left._replace(waiting=waiting, passed=passed, strays=0)
    elif not has_throws:
        left = left._replace(strays=left.strays + 1)
    return left if left.strays < STRAYS_TO_END else NOTHING


def _after_throw(left: TakenBack, entered: Action) -> TakenBack:
    """It is the next recorded throw, the one after that, or one that was never recorded."""
    same = next((each for each in left.throws[:2] if dice_of(each) == dice_of(entered)), None)
    count = left.waiting.index(same) + 1 if same else len(left.due)
    passed = (*left.passed, *_worth_telling(left.waiting[:count]))
    return TakenBack(None, left.waiting[count:], passed, 0 if same else left.strays + 1)


def _worth_telling(actions: tuple[Action, ...]) -> Iterator[Action]:
    for action in actions:
        is_sale = any(isinstance(event, DeedBought) for event in action.events)
        if is_sale or not isinstance(action.command, ONLY_ANSWERS):
            yield action


def dice_of(action: Action) -> list[int]:
    thrown = thrown_in(action)
    return sorted(thrown.dice) if thrown else []


def _same(recorded: Action, entered: Action) -> bool:
    """A card lies on its deck for whoever draws next."""
    first, second = in_one_go(recorded), in_one_go(entered)
    if isinstance(first, DrawCard) and isinstance(second, DrawCard):
        first = replace(first, player=second.player)
    return first == second and deeds_chosen(recorded.events) == deeds_chosen(entered.events)


def _without(actions: tuple[Action, ...], entered: Action) -> tuple[Action, ...]:
    return tuple(action for action in actions if action is not entered)
