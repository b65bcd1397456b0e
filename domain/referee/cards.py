"""Cards in `full` mode, where they also move tokens."""

from domain.bank.cards import CardAwaited, DrawCard, apply_to_money, take_card
from domain.bank.waiting import out_of_order
from domain.commands import Actor, decides
from domain.editions.edition import Effect
from domain.events import Events
from domain.randomness import Randomness
from domain.referee.movement import move, send_to_jail
from domain.state.game import Game
from domain.state.pieces import Player


@decides(DrawCard, "full")
def draw(
    game: Game, player: Player, command: DrawCard, actor: Actor, randomness: Randomness
) -> Events:
    awaited = game.awaited
    if not isinstance(awaited, CardAwaited) or awaited.player != player.name:
        raise out_of_order(game)
    if command.deck not in (None, awaited.deck):
        raise out_of_order(game)
    drawn = take_card(game, player, awaited.deck, command, actor, randomness)
    yield drawn
    yield from apply_to_money(game, player, drawn)
    yield from _apply_to_token(game, player, drawn.effect)


def _apply_to_token(game: Game, player: Player, effect: Effect) -> Events:
    if effect.kind == "jail":
        yield from send_to_jail(game, player, "card")
    elif steps := game.edition.steps_by(effect, player.position):
        yield from move(game, player, steps, effect.factor or effect.multiplier)
