"""Drawing a card, and what it does to money. Its moves are the referee's."""

from typing import Annotated

from domain.bank.cash import pay
from domain.bank.checks import need_no_debts, need_table_dice
from domain.bank.debts import charge
from domain.bank.jail import ReleaseCardMoved
from domain.commands import Actor, Flaw, PlayerCommand, decides, declare_command
from domain.editions.edition import OTHER_DECK, DeckName, Effect
from domain.events import Event, Events, Step, declare_event
from domain.fields import Name, PlayerName, Reckoned
from domain.limits import HOTEL
from domain.money import BANK, Reason, Term
from domain.randomness import HIGHEST_THROW, Randomness
from domain.refusals import Forbidden, Invalid, NotYours, Refusal
from domain.shapes import Mark
from domain.state.game import Game
from domain.state.pieces import Player


@declare_command("card")
class DrawCard(PlayerCommand):
    deck: DeckName | None = None
    card: Name | None = None
    effect: Effect | None = None

    def flaw(self) -> Flaw | None:
        if self.card is not None and self.effect is not None:
            return Flaw("Give either card or effect, not both.")
        return None


@declare_command("pay_instead")
class PayInstead(PlayerCommand):
    """Pay a card's fine, in place of drawing from the other deck."""


@declare_event("card_awaited")
class CardAwaited(Step):
    """`or_pay` is a fine that the player may pay in place of drawing."""

    deck: DeckName
    or_pay: Reckoned = 0

    def reminder(self) -> Refusal:
        return Forbidden.AWAITING_CARD(player=self.player, deck=self.deck)


@declare_event("card_drawn")
class CardDrawn(Event):
    """`card` is None for one that was entered by its effect."""

    player: PlayerName
    deck: DeckName
    card: Name | None
    effect: Annotated[Effect, Mark.NOT_SEARCHED]
    by_server: bool

    def apply(self, game: Game) -> None:
        game.step = None
        if self.card is not None:
            pile = game.piles[self.deck]
            game.piles[self.deck] = pile.without(self.card).with_at_bottom(self.card)


@declare_event("draw_declined")
class DrawDeclined(Event):
    player: PlayerName
    deck: DeckName

    def apply(self, game: Game) -> None:
        game.step = None


def take_card(
    game: Game,
    player: Player,
    deck: DeckName,
    command: DrawCard,
    actor: Actor,
    randomness: Randomness,
) -> CardDrawn:
    if command.effect:
        need_table_dice(game)
        _need_sound_effect(game, command.effect, actor)
        return CardDrawn(player.name, deck, None, command.effect, by_server=False)
    pile = game.piles[deck]
    if command.card is not None:
        need_table_dice(game)
    elif not pile.possible_tops:
        raise Forbidden.DECK_IS_EMPTY(deck=deck)
    card_id = randomness.pick(pile.possible_tops) if command.card is None else command.card
    card = game.edition.deck(deck).card(card_id)
    if card is None:
        raise Invalid.UNKNOWN_CARD(deck=deck, name=card_id)
    if card_id not in pile:
        raise Forbidden.CARD_IS_HELD()
    return CardDrawn(player.name, deck, card_id, card.effect, by_server=command.card is None)


def _need_sound_effect(game: Game, effect: Effect, actor: Actor) -> None:
    game.square(effect.square)
    if not game.edition.has_target(effect):
        raise Invalid.NO_SUCH_SQUARE_KIND()
    payers = len(game.active_players) - 1 if effect.kind == "collect_each" else 1
    largest = max(
        effect.amount * payers, effect.house, effect.hotel, effect.multiplier * HIGHEST_THROW
    )
    if actor.role == "seat" and largest > game.rules.starting_cash:
        raise NotYours.EFFECT_TOO_LARGE(amount=game.rules.starting_cash)


def apply_to_money(game: Game, player: Player, drawn: CardDrawn) -> Events:
    effect = drawn.effect
    reason = Reason("card", deck=drawn.deck, card=drawn.card)
    match effect.kind:
        case "collect":
            yield from pay(BANK, player.name, effect.amount, reason)
        case "pay":
            yield from charge(game, player, game.collector, effect.amount, reason)
        case "pay_or_draw":
            yield CardAwaited(player.name, OTHER_DECK[drawn.deck], or_pay=effect.amount)
        case "collect_each":
            for other in game.players_after(player.name):
                yield from charge(game, other, player.name, effect.amount, reason)
        case "pay_each":
            for other in game.players_after(player.name):
                yield from charge(game, player, other.name, effect.amount, reason)
        case "repairs":
            working = repairs(game, player, effect)
            reason = Reason("card", working=working, deck=drawn.deck, card=drawn.card)
            yield from charge(game, player, game.collector, reason.total, reason)
        case "release":
            yield ReleaseCardMoved(BANK, player.name, drawn.deck, drawn.card)


@decides(PayInstead)
def pay_instead(game: Game, player: Player) -> Events:
    need_no_debts(game)
    offer = game.step
    if not isinstance(offer, CardAwaited) or offer.player != player.name or not offer.or_pay:
        raise Forbidden.NO_FINE_ON_OFFER(player=player.name)
    yield DrawDeclined(player.name, offer.deck)
    reason = Reason("card", deck=OTHER_DECK[offer.deck])
    yield from charge(game, player, game.collector, offer.or_pay, reason)


def repairs(game: Game, player: Player, effect: Effect) -> tuple[Term, ...]:
    deeds = game.deeds_of(player)
    terms = (
        Term("house_repairs", effect.house, sum(deed.houses for deed in deeds)),
        Term("hotel_repairs", effect.hotel, sum(deed.buildings == HOTEL for deed in deeds)),
    )
    return tuple(term for term in terms if term.times)
