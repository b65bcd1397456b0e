"""Which of the actions that were taken back can be entered again now, in one tap."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from domain.bank.cards import CardAwaited, DrawCard
from domain.bank.dice import has_speed_die
from domain.bank.rent import RentThrowAwaited
from domain.bank.trades import AcceptTrade
from domain.commands import BANKER, Actor, Command
from domain.play.action import Action
from domain.play.asking import ANY_RANDOMNESS
from domain.play.timeline import Timeline
from domain.play.what_if import deeds_chosen
from domain.referee.throws import Roll
from domain.refusals import Refusal
from domain.state.game import Game
from domain.state.pieces import Throw
from projections.disputes.taken_back import TakenBack, dice_of, in_one_go, is_throw, taken_back

MOST_TRIED = 12
MOST_AT_ONCE = 3


class Offers(NamedTuple):
    """Each is the action that its command would be now. `skipping` is the throw after the next.

    `unchanged` is the throw that was taken for a mistake, for a banker who thinks again.
    `others_first` comes next, but is not this actor's to enter.
    """

    in_order: list[Action]
    skipping: Action | None
    passed: dict[int, Action]
    unchanged: Action | None = None
    others_first: Action | None = None


def offers_for(timeline: Timeline, left: TakenBack, actor: Actor) -> Offers:
    possible = partial(_possible, timeline, actor)
    passed = [each for each in left.passed if not isinstance(each.command, DrawCard)]
    still_possible = {each.number: each for each in possible(passed)}
    if left.awaits_right_throw:
        mistakes = left.with_mistake[:1] if actor.role != "seat" else ()
        return Offers([], None, still_possible, next(possible(mistakes), None))
    throws = left.throws[:2]
    in_order = [*islice(possible(left.due), MOST_AT_ONCE), *possible(throws[:1])]
    can_skip = len(throws) == 2 and dice_of(throws[0]) != dice_of(throws[1])
    skipping = next(possible(throws[1:]), None) if can_skip else None
    first = next(_possible(timeline, BANKER, left.due), None)
    is_own = first is None or any(each.number == first.number for each in in_order)
    return Offers(in_order, skipping, still_possible, others_first=None if is_own else first)


def due_before_a_throw(timeline: Timeline) -> list[Action]:
    """What a throw would now pass over, though its rent or its square may depend on it."""
    left = taken_back(timeline, timeline.game.version)
    if left.awaits_right_throw or not isinstance(timeline.game.awaited, Throw):
        return []
    return list(_possible(timeline, BANKER, left.due))


def _possible(timeline: Timeline, actor: Actor, actions: Sequence[Action]) -> Iterator[Action]:
    tried = (_rehearsed(timeline, each, actor) for each in actions[:MOST_TRIED])
    return (each for each in tried if each)


def _rehearsed(timeline: Timeline, recorded: Action, actor: Actor) -> Action | None:
    command = _as_it_would_be_entered(timeline.game, recorded)
    if command is None:
        return None
    try:
        events, _ = timeline.decide(command, actor, ANY_RANDOMNESS)
    except Refusal:
        return None
    if deeds_chosen(events) != deeds_chosen(recorded.events):
        return None
    return recorded._replace(command=command, events=events)


def _as_it_would_be_entered(game: Game, recorded: Action) -> Command | None:
    """Dice and cards go to whoever's turn it now is. A choice stays with whoever made it."""
    command, awaited = in_one_go(recorded), game.awaited
    match command, recorded.command:
        case Roll() as roll, _:
            kind = Throw if is_throw(recorded) else RentThrowAwaited
            if not isinstance(awaited, Throw | RentThrowAwaited) or type(awaited) is not kind:
                return None
            with_speed = has_speed_die(game, game.players[awaited.player])
            return Roll(awaited.player, roll.dice, roll.speed if with_speed else None)
        case DrawCard() as draw, _ if isinstance(awaited, CardAwaited):
            return replace(draw, player=awaited.player)
        case _, AcceptTrade(offer=number) if any(each.offer == number for each in game.offers):
            return recorded.command
    return command
