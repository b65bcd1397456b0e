"""From the squares that were tapped to a catch-up: what the table most likely did at each."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from domain.bank.ending import worth_after_debts
from domain.bank.jail import Released
from domain.bank.rent import why_no_rent
from domain.bank.taxes import CHOICES, TaxChoice, leaves_a_choice
from domain.commands import BANKER
from domain.editions.edition import DECKS
from domain.events import Event, enact
from domain.play.action import Action
from domain.play.asking import ANY_RANDOMNESS, refusal_of
from domain.play.decide import decide
from domain.randomness import HIGHEST_THROW, HIGHEST_WITH_SPEED_DIE
from domain.referee.catching_up import CatchUp, CaughtUp, Stop, TokenStopped, catch_up
from domain.refusals import Refusal
from domain.state.game import Game
from domain.state.pieces import Player

LIKELIEST_TOTAL = 7


class Tapped(NamedTuple):
    """None leaves a thing to the ledger, which proposes it afresh if an earlier stop changes."""

    player: str
    square: int
    passed_go: bool | None = None
    buy: bool | None = None
    fine: bool | None = None
    total: int | None = None
    choice: TaxChoice | None = None


class Proposed(NamedTuple):
    """`action` holds this stop's events alone. One that `is_far` is beyond any single throw."""

    stop: Stop
    was_in_jail: bool
    is_far: bool
    can_buy: bool
    not_for_sale: Refusal | None
    action: Action | None = None


class Plan(NamedTuple):
    """With no stops there is no `command`. `in_turn` is whoever follows the last stop."""

    stops: list[Proposed]
    in_turn: str
    turn: str
    command: CatchUp | None
    after: Game


def totals_in(game: Game) -> range:
    return range(2, (HIGHEST_WITH_SPEED_DIE if game.rules.speed_die else HIGHEST_THROW) + 1)


def in_reach(game: Game, player: Player) -> set[int]:
    return {(player.position + total) % len(game.edition.squares) for total in totals_in(game)}


def plan_for(game: Game, tapped: Sequence[Tapped], turn: str | None) -> Plan:
    """It is refused as the catch-up itself would be."""
    anybody = game.turn or ""
    if refusal := refusal_of(game, CatchUp((Stop(anybody, 0),), anybody)):
        raise refusal
    proposals: list[Proposed] = []
    for each in tapped:
        proposals.append(_proposed(game, tuple(earlier.stop for earlier in proposals), each))
    in_turn = game.players_after(tapped[-1].player)[0].name if tapped else anybody
    turn = game.active_player(turn or in_turn).name
    if not tapped:
        return Plan([], in_turn, turn, None, game)
    command = CatchUp(tuple(each.stop for each in proposals), turn)
    events, after = decide(game, command, BANKER, ANY_RANDOMNESS)
    stops = [
        proposed._replace(action=Action(0, command, BANKER, "", None, tuple(own)))
        for proposed, own in zip(proposals, _by_stop(events), strict=True)
    ]
    return Plan(stops, in_turn, turn, command, after)


def _after(game: Game, stops: tuple[Stop, ...]) -> Game:
    """As the next stop finds it, so with its debts still open."""
    trial = game.copy()
    trial.time_up = False
    if stops:
        enact(trial, catch_up(trial, CatchUp(stops, stops[-1].player)))
    return trial


def _proposed(game: Game, earlier: tuple[Stop, ...], tapped: Tapped) -> Proposed:
    before = _after(game, earlier)
    player, square = before.active_player(tapped.player), before.square(tapped.square)
    deed = before.deeds.get(square.square)
    distance = (square.square - player.position) % len(game.edition.squares)
    is_thrown = distance in totals_in(game)
    passed_go = _has_wrapped(before, player, square.square, distance)
    stop = Stop(
        player.name,
        square.square,
        passed_go if tapped.passed_go is None else tapped.passed_go,
        fine=player.in_jail and tapped.fine is not False,
    )
    if deed and square.kind == "utility" and not why_no_rent(before, player, deed):
        stop = replace(stop, total=tapped.total or (distance if is_thrown else LIKELIEST_TOTAL))
    if leaves_a_choice(game, square):
        stop = replace(stop, choice=tapped.choice or _cheaper_tax(game, earlier, stop))
    can_buy, not_for_sale = False, None
    if deed and deed.owner is None:
        try:
            _after(game, (*earlier, replace(stop, buy=True)))
            can_buy = True
        except Refusal as refusal:
            not_for_sale = refusal
    stop = replace(stop, buy=can_buy and tapped.buy is not False)
    is_led_there = square.kind == "go_to_jail" or before.square(player.position).kind in DECKS
    return Proposed(stop, player.in_jail, not (is_thrown or is_led_there), can_buy, not_for_sale)


def _has_wrapped(game: Game, player: Player, square: int, distance: int) -> bool:
    """A card that sends a token back, or to jail, takes it past no salary."""
    if distance not in totals_in(game):
        if game.square(square).kind in ("go_to_jail", "jail"):
            return False
        here, lap = game.square(player.position), len(game.edition.squares)
        decks = (game.edition.deck(deck) for deck in DECKS if deck == here.kind)
        effects = (card.effect for deck in decks for card in deck.cards)
        if any(game.edition.steps_by(each, here.square) == distance - lap for each in effects):
            return False
    return square < player.position


def _cheaper_tax(game: Game, earlier: tuple[Stop, ...], stop: Stop) -> TaxChoice:
    def left_with(choice: TaxChoice) -> int:
        after = _after(game, (*earlier, replace(stop, choice=choice)))
        return worth_after_debts(after, after.players[stop.player])

    return max(CHOICES, key=left_with)


def _by_stop(events: tuple[Event, ...]) -> list[list[Event]]:
    """A prisoner's stop begins with their release. What follows the last stop is told with it."""
    stops: list[list[Event]] = [[]]
    has_arrived = False
    for event in events:
        if has_arrived and isinstance(event, Released | TokenStopped):
            stops.append([])
            has_arrived = False
        has_arrived |= isinstance(event, TokenStopped)
        if not isinstance(event, CaughtUp):
            stops[-1].append(event)
    return stops
