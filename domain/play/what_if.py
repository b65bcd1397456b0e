"""The game as it would have gone with one action changed. Nothing is written."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from domain import commands as c
from domain import events as e
from domain.play.action import Action, RecordedLuck
from domain.play.decide import decide
from domain.play.subjects import correction_in, corrections_of
from domain.play.timeline import Decision, Timeline
from domain.refusals import Forbidden, Nonsense, Refusal
from domain.state.evolve import enact, evolve
from domain.state.game import Game


class WhatIf(NamedTuple):
    """The changed action's events, and both games just before `stopped_at`, or at the end.

    `story` leads to `now`, and `other_story` to `would_be`. `corrections` are the changed action's.
    """

    events: tuple[e.Event, ...]
    was: Game
    would_be: Game
    stopped_at: int | None
    obstacle: Refusal | None
    now: Game
    story: list[Action]
    other_story: list[Action]
    corrections: list[Action]

    @property
    def later_corrections(self) -> list[Action]:
        stop = self.stopped_at
        return [each for each in self.corrections if stop and each.number > stop]


def what_if(timeline: Timeline, number: int, instead: c.Command | None) -> WhatIf:
    now = timeline.game
    original = timeline.standing_action(number)
    if number == 1 or original.going_back:
        raise Forbidden.CANNOT_BE_REPLACED(number=number)
    if isinstance(instead, c.Undo | c.Rewind):
        raise Nonsense.NO_UNDO_INSTEAD()
    game = timeline.game_at(number - 1).copy()
    # Recorded throws and cards are named, whoever made them at the time.
    game.dice = "table"
    events: tuple[e.Event, ...] = ()
    if instead is not None:
        by = original.by if instead == original.command else c.BANKER
        events, game = decide(game, instead, by, RecordedLuck(original.events))
    story, corrections = timeline.story(now.version), corrections_of(timeline, number, now.version)
    replay = _Replay(timeline, game, {each.number for each in corrections})
    replay.story = {each.number: each for each in story if each.number < number}
    replay.story[number] = original._replace(events=events)
    stopped_at, obstacle = replay.run([each for each in story if each.number > number])
    was = now if stopped_at is None else _just_before(timeline, stopped_at, corrections)
    other_story = list(replay.story.values())
    return WhatIf(
        events, was, replay.game, stopped_at, obstacle, now, story, other_story, corrections
    )


def _just_before(timeline: Timeline, number: int, corrections: list[Action]) -> Game:
    """With the deeds where a later correction has put them."""
    game = timeline.game_at(number - 1).copy()
    for event in (event for each in corrections if each.number > number for event in each.events):
        if isinstance(event, e.DeedPlaced):
            evolve(game, event)
    return game


class _Replay:
    """The corrections in `needless` mend a mistake that this game never had."""

    def __init__(self, timeline: Timeline, game: Game, needless: set[int]) -> None:
        self.game = game
        self.story: dict[int, Action] = {}
        self._timeline = timeline
        self._needless = needless
        # Which rulings waited for a second seat is on record.
        game.rules = replace(game.rules, second_approval=False)

    def run(self, actions: list[Action]) -> tuple[int | None, Refusal | None]:
        for action in actions:
            if not action.going_back:
                self.game.version = action.number - 1
                try:
                    events, self.game = self._decide(action)
                except Refusal as obstacle:
                    return action.number, obstacle
                self.story[action.number] = action._replace(events=events)
        return None, None

    def _decide(self, action: Action) -> Decision:
        luck, corrected = RecordedLuck(action.events), correction_in(action)
        if action.events and isinstance(action.events[0], e.RulingProposed):
            return _only_noted(self.game, action.events[0])
        command, game = _with_luck_named(action), self.game
        if isinstance(command, c.Approve) and game.proposal and game.proposal.correction:
            command = game.proposal.correction
            _, game = _only_noted(game, action.events[0])
            game.version = self.game.version
        if not corrected or not isinstance(command, c.Correct):
            return decide(self.game, _with_luck_named(action), action.by, luck)
        if action.number not in self._needless:
            payments = tuple(self._still_refundable(command.payments, corrected.mends))
            command = replace(command, action=corrected.mends, settles=corrected.settles)
            try:
                return decide(game, replace(command, payments=payments), c.BANKER, luck)
            except Refusal as refusal:
                if refusal.ground is not Nonsense.EMPTY_CORRECTION:
                    raise
        return _only_noted(game, replace(corrected, in_kind=()))

    def _still_refundable(
        self, payments: tuple[c.Payment, ...], mends: int | None
    ) -> Iterator[c.Payment]:
        """Another action's correction refunds nothing that this game never charged."""
        for payment in payments:
            amount, number = payment.amount, payment.action or mends
            if number in self.story and number and (payment.back or not payment.kind):
                really = _charged(self.game, self._timeline.action(number), payment)
                here = _charged(self.game, self.story[number], payment)
                amount -= max(min(amount, really) - here, 0)
            if amount:
                yield replace(payment, amount=amount)


def _only_noted(game: Game, event: e.Event) -> Decision:
    after = game.copy()
    after.version += 1
    return enact(after, iter([event])), after


def _charged(game: Game, action: Action, refund: c.Payment) -> int:
    """What the action charged that this payment could give back."""
    sums: Counter[tuple[str, str]] = Counter()
    for event in action.events:
        if not isinstance(event, e.Paid | e.DebtOpened):
            continue
        if refund.kind and (event.reason.kind, event.reason.square) != (refund.kind, refund.square):
            continue
        if isinstance(event, e.DebtOpened):
            sums[event.debtor, event.creditor] += event.owed
        elif event.debt is None:
            sums[event.payer, event.payee] += event.amount
    return sums[game.account(refund.payee), game.account(refund.payer)]


def _with_luck_named(action: Action) -> c.Command:
    command = action.command
    for event in action.events:
        if isinstance(event, e.DiceThrown) and isinstance(command, c.Roll | c.PayRent):
            return replace(command, dice=event.dice, speed=event.speed)
        if isinstance(event, e.CardDrawn) and isinstance(command, c.DrawCard):
            return replace(command, card=event.card)
    return command
