"""The game as it would have gone with one action changed. Nothing is written."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from domain.bank.auctions import AuctionPassed, Bid, BidPlaced, CloseAuction
from domain.bank.bank_mode import PayRent
from domain.bank.cards import CardAwaited, CardDrawn, DrawCard, PayInstead
from domain.bank.cash import Paid
from domain.bank.claims import ClaimRent
from domain.bank.debts import DebtOpened
from domain.bank.deeds import Buy, DeedBought, DeedPlaced
from domain.bank.dice import DiceThrown
from domain.bank.insolvency import PayWithDeed
from domain.bank.payments import Payment
from domain.bank.taxes import PayTax
from domain.bank.waiting import out_of_order
from domain.commands import BANKER, Command
from domain.events import Event, enact
from domain.play.action import Action, RecordedRandomness
from domain.play.decide import decide
from domain.play.subjects import correction_in, corrections_of
from domain.play.timeline import Decision, Timeline
from domain.referee.catching_up import CatchUp
from domain.referee.flow import carry_on
from domain.referee.modes import ModeChanged
from domain.referee.movement import TokenMoved
from domain.referee.sales import Decline, PurchaseDeclined, PurchaseOffered
from domain.referee.speed_die import MoveTo
from domain.referee.throws import Roll
from domain.refusals import Forbidden, Invalid, Refusal
from domain.rulings.corrections import Correct
from domain.rulings.disputes import Approve, RulingProposed
from domain.rulings.going_back import Rewind, Undo
from domain.rulings.resuming import TurnResumed
from domain.state.game import Game
from domain.state.pieces import Auction

# What a table enters because a throw or a card has led to it.
ANSWERS = (Buy, Decline, Bid, CloseAuction, DrawCard, PayInstead, PayTax, MoveTo)
LEADS_TO_ANSWERS = (DiceThrown, CardDrawn, TokenMoved, TurnResumed)
# Their commands name no deed, and apply to whichever is on offer.
CHOICES_OF_A_DEED = (DeedBought, PurchaseDeclined, BidPlaced, AuctionPassed)


class WhatIf(NamedTuple):
    """The changed action's events, and both games just before `stopped_at`, or at the end.

    `story` leads to `now`, and `other_story` to `would_be`. `corrections` are the changed action's.
    `onward` goes on past the stop, having `dropped` the steps that only answered the mistake.

    A purchase or a bid is a choice of one deed, so the replay stops where it would meet another.
    `to_the_letter` is then the replay that lets it, which is nothing to draft a correction from.
    """

    events: tuple[Event, ...]
    was: Game
    would_be: Game
    stopped_at: int | None
    obstacle: Refusal | None
    now: Game
    story: list[Action]
    other_story: list[Action]
    corrections: list[Action]
    dropped: tuple[Action, ...] = ()
    onward: "WhatIf | None" = None
    to_the_letter: "WhatIf | None" = None

    @property
    def later_corrections(self) -> list[Action]:
        stop = self.stopped_at
        return [each for each in self.corrections if stop and each.number > stop]


def what_if(timeline: Timeline, number: int, instead: Command | None) -> WhatIf:
    now = timeline.game
    original = timeline.standing_action(number)
    if number == 1 or original.going_back:
        raise Forbidden.CANNOT_BE_REPLACED(action=number)
    if isinstance(instead, Undo | Rewind):
        raise Invalid.NO_UNDO_INSTEAD()
    game = timeline.game_at(number - 1).copy()
    # Recorded throws and cards are named, whoever made them at the time.
    game.dice = "table"
    events: tuple[Event, ...] = ()
    if instead is not None:
        by = original.by if instead == original.command else BANKER
        events, game = decide(game, instead, by, RecordedRandomness(original.events))
    story, corrections = timeline.story(now.version), corrections_of(timeline, number, now.version)
    replay = _Replay(timeline, game, {each.number for each in corrections})
    replay.story = {each.number: each for each in story if each.number < number}
    replay.story[number] = original._replace(events=events)
    later = [each for each in story if each.number > number and not each.going_back]

    def outcome(replay: _Replay, stop: int | None, obstacle: Refusal | None) -> WhatIf:
        was = now if stop is None else _just_before(timeline, stop, corrections)
        would_be, other_story = replay.game.copy(), list(replay.story.values())
        return WhatIf(events, was, would_be, stop, obstacle, now, story, other_story, corrections)

    result = outcome(replay, *replay.run(later))
    if result.stopped_at is None:
        return result
    rest = [each for each in later if each.number >= result.stopped_at]
    if replay.met_another_deed and not corrections:
        literal = replay.for_any_deed()
        result = result._replace(to_the_letter=outcome(literal, *literal.run(rest)))
    has_turns = timeline.game_at(number).mode == "full"
    answers = set(_answers_to(original, later)) if has_turns else set()
    stop, obstacle = replay.run_on(rest, answers)
    if stop == result.stopped_at:
        return result
    onward = outcome(replay, stop, obstacle)
    return result._replace(onward=onward._replace(dropped=tuple(replay.dropped)))


def beyond_the_stop(timeline: Timeline, result: WhatIf) -> WhatIf:
    """Its `other_story` goes on as if nobody took up a purchase or a card that was never answered.

    That shows which later actions a mistake reaches. It is nothing to draft a correction from.
    """
    stop = result.stopped_at
    if stop is None:
        return result
    replay = _Replay(timeline, result.would_be.copy(), {each.number for each in result.corrections})
    replay.story = {each.number: each for each in result.other_story}
    replay.run_loosely([x for x in result.story if x.number >= stop and not x.going_back])
    return result._replace(other_story=list(replay.story.values()))


def _answers_to(original: Action, later: list[Action]) -> Iterator[int]:
    if not any(isinstance(event, LEADS_TO_ANSWERS) for event in original.events):
        return
    for action in later:
        throws = {event.purpose for event in action.events if isinstance(event, DiceThrown)}
        moves_on = (isinstance(event, TurnResumed | ModeChanged) for event in action.events)
        if throws - {"rent"} or any(moves_on):
            return
        if throws or isinstance(action.command, ANSWERS):
            yield action.number


def _just_before(timeline: Timeline, number: int, corrections: list[Action]) -> Game:
    """With the deeds where a later correction has put them."""
    game = timeline.game_at(number - 1).copy()
    for event in (event for each in corrections if each.number > number for event in each.events):
        if isinstance(event, DeedPlaced):
            event.apply(game)
    return game


class _Replay:
    """The corrections in `needless` mend a mistake that this game never had."""

    def __init__(self, timeline: Timeline, game: Game, needless: set[int]) -> None:
        self.game = game
        self.story: dict[int, Action] = {}
        self.dropped: list[Action] = []
        self.met_another_deed = False
        self._keeps_to_deeds = True
        self._timeline = timeline
        self._needless = needless
        # Which rulings waited for a second seat is on record.
        game.rules = replace(game.rules, second_approval=False)

    def for_any_deed(self) -> "_Replay":
        twin = _Replay(self._timeline, self.game.copy(), self._needless)
        twin.story, twin._keeps_to_deeds = dict(self.story), False
        return twin

    def run(self, actions: list[Action]) -> tuple[int | None, Refusal | None]:
        for action in actions:
            if obstacle := self._replay(action):
                return action.number, obstacle
        return None, None

    def run_on(self, actions: list[Action], answers: set[int]) -> tuple[int | None, Refusal | None]:
        """Once one answer is dropped so are the rest, or a `buy` could meet another deed."""
        astray = False
        for action in actions:
            command, is_answer = action.command, action.number in answers
            if astray and is_answer:
                self._drop(action)
                continue
            obstacle = self._replay(action)
            if obstacle and isinstance(command, ClaimRent):
                # An owner who claimed one rent would have claimed the other.
                obstacle = self._replay(action._replace(command=replace(command, square=None)))
            if obstacle:
                if not (is_answer or isinstance(command, ClaimRent | PayWithDeed)):
                    return action.number, obstacle
                astray |= is_answer
                self._drop(action)
        return None, None

    def run_loosely(self, actions: list[Action]) -> None:
        """As far as the throws can go."""
        for action in actions:
            is_throw = isinstance(action.command, Roll | CatchUp)
            if is_throw and isinstance(self.game.awaited, PurchaseOffered | CardAwaited | Auction):
                self.game.step, self.game.auctions = None, ()
                enact(self.game, carry_on(self.game))
            if self._replay(action):
                if is_throw:
                    return
                self._drop(action)

    def _drop(self, action: Action) -> None:
        self.dropped.append(action)
        self.story[action.number] = action._replace(events=())

    def _replay(self, action: Action) -> Refusal | None:
        self.game.version = action.number - 1
        try:
            events, after = self._decide(action)
        except Refusal as obstacle:
            return obstacle
        if self._keeps_to_deeds and deeds_chosen(events) - deeds_chosen(action.events):
            self.met_another_deed = True
            return out_of_order(self.game)
        self.game = after
        self.story[action.number] = action._replace(events=events)
        return None

    def _decide(self, action: Action) -> Decision:
        randomness, corrected = RecordedRandomness(action.events), correction_in(action)
        if action.events and isinstance(action.events[0], RulingProposed):
            return _only_noted(self.game, action.events[0])
        command, game = with_dice_and_card_named(action), self.game
        if isinstance(command, Approve) and game.proposal and game.proposal.correction:
            command = game.proposal.correction
            _, game = _only_noted(game, action.events[0])
            game.version = self.game.version
        if not corrected or not isinstance(command, Correct):
            return decide(self.game, with_dice_and_card_named(action), action.by, randomness)
        if action.number not in self._needless:
            payments = tuple(self._still_refundable(command.payments, corrected.mends))
            command = replace(command, action=corrected.mends, settles=corrected.settles)
            try:
                return decide(game, replace(command, payments=payments), BANKER, randomness)
            except Refusal as refusal:
                if refusal.kind is not Invalid.EMPTY_CORRECTION:
                    raise
        return _only_noted(game, replace(corrected, in_kind=()))

    def _still_refundable(
        self, payments: tuple[Payment, ...], mends: int | None
    ) -> Iterator[Payment]:
        """Another action's correction refunds nothing that this game never charged."""
        for payment in payments:
            amount, number = payment.amount, payment.action or mends
            if number in self.story and number and (payment.back or not payment.kind):
                really = _charged(self.game, self._timeline.action(number), payment)
                here = _charged(self.game, self.story[number], payment)
                amount -= max(min(amount, really) - here, 0)
            if amount:
                yield replace(payment, amount=amount)


def deeds_chosen(events: tuple[Event, ...]) -> set[int]:
    return {event.square for event in events if isinstance(event, CHOICES_OF_A_DEED)}


def _only_noted(game: Game, event: Event) -> Decision:
    after = game.copy()
    after.version += 1
    return enact(after, iter([event])), after


def _charged(game: Game, action: Action, refund: Payment) -> int:
    """What the action charged that this payment could give back."""
    sums: Counter[tuple[str, str]] = Counter()
    for event in action.events:
        if not isinstance(event, Paid | DebtOpened):
            continue
        if refund.kind and (event.reason.kind, event.reason.square) != (refund.kind, refund.square):
            continue
        if isinstance(event, DebtOpened):
            sums[event.debtor, event.creditor] += event.owed
        elif event.debt is None:
            sums[event.payer, event.payee] += event.amount
    return sums[game.account(refund.payee), game.account(refund.payer)]


def with_dice_and_card_named(action: Action) -> Command:
    command = action.command
    for event in action.events:
        if isinstance(event, DiceThrown) and isinstance(command, Roll | PayRent):
            return replace(command, dice=event.dice, speed=event.speed)
        if isinstance(event, CardDrawn) and isinstance(command, DrawCard):
            return replace(command, card=event.card)
    return command
