"""Offers and trades between two players."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

from domain.bank.cash import pay
from domain.bank.checks import (
    claimable_from,
    need_free_cash,
    need_rent_covered,
    need_right_to_deal,
    need_unbuilt_group,
)
from domain.bank.debts import raisable
from domain.bank.deeds import charge_mortgage_fees, hand_over
from domain.bank.jail import pass_release_cards
from domain.commands import Actor, PlayerCommand, decides, declare_command
from domain.events import Event, Events, declare_event
from domain.fields import ActionNumber, Cash, Deeds, PlayerName, ReleaseCards
from domain.money import Reason
from domain.refusals import Forbidden, Invalid, NotYours
from domain.state.game import Game
from domain.state.pieces import Player

OfferEnd = Literal["rejected", "withdrawn", "replaced", "lapsed"]


@dataclass(frozen=True, slots=True)
class Side:
    """What one player gives in a trade."""

    cash: Cash = 0
    deeds: Deeds = ()
    release_cards: ReleaseCards = 0


NOTHING = Side()


@declare_command("offer_trade")
class OfferTrade(PlayerCommand):
    to: PlayerName
    give: Side = NOTHING
    take: Side = NOTHING


@declare_command("trade")
class Trade(OfferTrade):
    """A trade that both have agreed at the table, entered by the banker in one go."""

    def need_seat_allowed(self, game: Game, seat: Actor) -> None:
        raise NotYours.BANKER_ONLY()


@declare_command("accept_trade")
class AcceptTrade(PlayerCommand):
    offer: ActionNumber


@declare_command("reject_trade")
class RejectTrade(PlayerCommand):
    offer: ActionNumber


@declare_event("trade_offered", found_as="trade")
class TradeOffered(Event):
    offer: ActionNumber
    player: PlayerName
    to: PlayerName
    give: Side
    take: Side

    def apply(self, game: Game) -> None:
        game.offers += (self,)


@declare_event("trade_agreed", found_as="trade")
class TradeAgreed(Event):
    """`offer` is None for a trade that the banker entered in one go."""

    offer: ActionNumber | None
    player: PlayerName
    to: PlayerName
    give: Side
    take: Side

    def apply(self, game: Game) -> None:
        game.offers = tuple(each for each in game.offers if each.offer != self.offer)


@declare_event("offer_closed", found_as="trade")
class OfferClosed(Event):
    offer: ActionNumber
    player: PlayerName
    to: PlayerName
    cause: OfferEnd

    def apply(self, game: Game) -> None:
        game.offers = tuple(each for each in game.offers if each.offer != self.offer)


@decides(OfferTrade)
def offer_trade(game: Game, player: Player, to: str, give: Side, take: Side) -> Events:
    other = game.active_player(to)
    _need_possible(game, player, other, give, take)
    for offer in game.offers:
        if (offer.player, offer.to) == (player.name, other.name):
            yield close_offer(offer, "replaced")
    yield TradeOffered(game.version, player.name, other.name, give, take)


@decides(Trade)
def trade_at_once(game: Game, player: Player, to: str, give: Side, take: Side) -> Events:
    other = game.active_player(to)
    yield from _exchange(game, TradeAgreed(None, player.name, other.name, give, take))


@decides(AcceptTrade)
def accept_trade(game: Game, player: Player, command: AcceptTrade) -> Events:
    offer = _open_offer(game, command.offer)
    if player.name != offer.to:
        raise Forbidden.OFFER_FOR_ANOTHER(player=offer.to)
    agreed = TradeAgreed(offer.offer, offer.player, offer.to, offer.give, offer.take)
    yield from _exchange(game, agreed)


@decides(RejectTrade)
def reject_trade(game: Game, player: Player, command: RejectTrade) -> Events:
    offer = _open_offer(game, command.offer)
    if player.name not in (offer.player, offer.to):
        raise Forbidden.OFFER_FOR_ANOTHER(player=offer.to)
    yield close_offer(offer, "rejected" if player.name == offer.to else "withdrawn")


def close_offer(offer: TradeOffered, cause: OfferEnd) -> OfferClosed:
    return OfferClosed(offer.offer, offer.player, offer.to, cause)


def _open_offer(game: Game, number: int) -> TradeOffered:
    for offer in game.offers:
        if offer.offer == number:
            return offer
    if number >= game.version:
        raise Invalid.UNKNOWN_ACTION(number=number, limit=game.version - 1)
    raise Forbidden.OFFER_NOT_OPEN(number=number)


def _need_possible(game: Game, player: Player, other: Player, give: Side, take: Side) -> None:
    if player is other:
        raise Invalid.TRADING_WITH_ONESELF()
    if give == take == Side():
        raise Invalid.EMPTY_TRADE()
    for square, count in Counter(give.deeds + take.deeds).items():
        if count > 1:
            raise Invalid.REPEATED_SQUARE(square=game.deed(square).square)
    _need_able_to_give(game, player, give)
    _need_able_to_give(game, other, take)
    _need_fair_to_creditors(game, player, other, give, take)
    _need_fair_to_creditors(game, other, player, take, give)


def _need_able_to_give(game: Game, player: Player, side: Side) -> None:
    need_right_to_deal(game, player)
    for square in side.deeds:
        deed = game.deed_of(player, square)
        need_unbuilt_group(game, deed)
        if deed.mortgaged and not game.rules.trade_mortgaged:
            raise Forbidden.MORTGAGED_NOT_TRADED(square=square)
    if side.release_cards > len(player.release_cards):
        raise Forbidden.NOT_ENOUGH_RELEASE_CARDS(player=player.name)
    if side.cash:
        need_free_cash(game, player, side.cash)


def _need_fair_to_creditors(
    game: Game, player: Player, other: Player, give: Side, take: Side
) -> None:
    received = [game.deeds[square] for square in take.deeds]
    fees = sum(deed.interest for deed in received if deed.mortgaged)
    loss = _raises(game, give) - _raises(game, take) + fees
    need_rent_covered(game, player, loss)
    oldest = game.oldest_debt(player)
    if oldest and oldest.creditor != other.name:
        owed = sum(debt.amount for debt in game.debts if debt.debtor == player.name)
        owed += claimable_from(game, player)
        if raisable(game, player) - loss < owed:
            raise Forbidden.CHEATS_CREDITOR(player=player.name, amount=owed)


def _raises(game: Game, side: Side) -> int:
    deeds = [game.deeds[square] for square in side.deeds]
    return side.cash + sum(deed.face.mortgage for deed in deeds if not deed.mortgaged)


def terms_of(trade: TradeOffered | TradeAgreed) -> frozenset[tuple[str, Side]]:
    """Who gives what. It is equal for the same trade, whichever of the two proposed it."""
    sides = ((trade.player, trade.give), (trade.to, trade.take))
    return frozenset(
        (giver, replace(side, deeds=tuple(sorted(side.deeds)))) for giver, side in sides
    )


def _exchange(game: Game, trade: TradeAgreed) -> Events:
    player, other = game.players[trade.player], game.players[trade.to]
    _need_possible(game, player, other, trade.give, trade.take)
    yield trade
    for offer in game.offers:
        if terms_of(offer) == terms_of(trade):
            yield close_offer(offer, "lapsed")
    for giver, receiver, side in ((player, other, trade.give), (other, player, trade.take)):
        yield from pay(giver.name, receiver.name, side.cash, Reason("trade"))
        for square in sorted(side.deeds):
            yield from hand_over(game.deeds[square], giver, receiver.name, "trade")
        yield from pass_release_cards(giver, receiver.name, side.release_cards)
    traded = trade.give.deeds + trade.take.deeds
    yield from charge_mortgage_fees(game, [game.deeds[square] for square in traded])
