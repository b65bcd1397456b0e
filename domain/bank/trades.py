"""Offers and trades between two players."""

from collections import Counter
from dataclasses import replace

from domain.bank.checks import (
    claimable_from,
    need_free_cash,
    need_rent_covered,
    need_right_to_deal,
    need_unbuilt_group,
)
from domain.bank.debts import pay, raisable
from domain.bank.deeds import charge_mortgage_fees, hand_over
from domain.bank.jail import pass_release_cards
from domain.commands import OfferTrade, Side
from domain.events import Events, OfferClosed, OfferEnd, TradeAgreed, TradeOffered
from domain.money import Reason
from domain.refusals import Forbidden, Invalid, Refusal
from domain.state.game import Game
from domain.state.pieces import Player


def offer_trade(game: Game, player: Player, terms: OfferTrade) -> Events:
    other = game.active_player(terms.to)
    _need_possible(game, player, other, terms.give, terms.take)
    for offer in game.offers:
        if (offer.player, offer.to) == (player.name, other.name):
            yield close_offer(offer, "replaced")
    yield TradeOffered(game.version, player.name, other.name, terms.give, terms.take)


def trade_at_once(game: Game, player: Player, terms: OfferTrade) -> Events:
    other = game.active_player(terms.to)
    yield from _exchange(game, TradeAgreed(None, player.name, other.name, terms.give, terms.take))


def accept_trade(game: Game, player: Player, number: int) -> Events:
    offer = _open_offer(game, number)
    if player.name != offer.to:
        raise Forbidden.OFFER_FOR_ANOTHER(player=offer.to)
    yield from _exchange(game, TradeAgreed(number, offer.player, offer.to, offer.give, offer.take))


def reject_trade(game: Game, player: Player, number: int) -> Events:
    offer = _open_offer(game, number)
    if player.name not in (offer.player, offer.to):
        raise Forbidden.OFFER_FOR_ANOTHER(player=offer.to)
    yield close_offer(offer, "rejected" if player.name == offer.to else "withdrawn")


def close_offer(offer: TradeOffered, cause: OfferEnd) -> OfferClosed:
    return OfferClosed(offer.offer, offer.player, offer.to, cause)


def outdated(game: Game, offer: int) -> Refusal | None:
    """The rules let a deed change under an offer, but the pages bind nobody to that."""
    for was in game.offered_goods.get(offer, ()):
        if game.deeds[was.face.square].as_goods != was:
            return Forbidden.OFFER_OUTDATED(square=was.face.square)
    return None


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
