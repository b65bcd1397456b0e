"""The bank's deeds: buying, declining and auctions."""

from domain.bank.checks import need_right_to_deal, need_spendable
from domain.bank.deeds import sell_deed
from domain.commands import Buy, CloseAuction
from domain.events import (
    AuctionPassed,
    AuctionsCalled,
    BidPlaced,
    Events,
    PurchaseDeclined,
    PurchaseOffered,
)
from domain.referee.waiting import out_of_order
from domain.refusals import Forbidden
from domain.state.game import Game
from domain.state.pieces import Auction, Deed, Player


def buy(game: Game, player: Player, command: Buy) -> Events:
    deed = _deed_on_offer(game, player)
    if command.amount is not None or command.square not in (None, deed.square):
        raise out_of_order(game)
    need_spendable(game, player, deed.face.price, deed.face.mortgage)
    yield from sell_deed(game, player, deed)
    yield from _call_closing_auction(game)


def decline(game: Game, player: Player) -> Events:
    deed = _deed_on_offer(game, player)
    yield PurchaseDeclined(player.name, deed.square)
    if not game.rules.no_auctions:
        yield AuctionsCalled((deed.square,), "declined")


def _deed_on_offer(game: Game, player: Player) -> Deed:
    awaited = game.awaited
    if not isinstance(awaited, PurchaseOffered) or awaited.player != player.name:
        raise out_of_order(game)
    return game.deeds[awaited.square]


def bid(game: Game, player: Player, amount: int) -> Events:
    # Somebody else's debt stops the hammer, but not the bidding.
    if game.step or not game.auctions:
        raise out_of_order(game)
    auction = game.auctions[0]
    need_right_to_deal(game, player)
    if amount <= auction.bid:
        raise Forbidden.BID_TOO_LOW(amount=auction.bid)
    need_spendable(game, player, amount, game.deeds[auction.square].face.mortgage)
    yield BidPlaced(player.name, auction.square, amount)


def close_auction(game: Game, command: CloseAuction) -> Events:
    """A shouted auction names its winner and sum, which count as the last bid."""
    if not isinstance(game.awaited, Auction):
        raise out_of_order(game)
    auction = game.auctions[0]
    if command.winner is not None and command.amount:
        winner = game.active_player(command.winner)
        if (winner.name, command.amount) != (auction.bidder, auction.bid):
            yield from bid(game, winner, command.amount)
            auction = game.auctions[0]
    if auction.bidder is None:
        yield AuctionPassed(auction.square)
        return
    deed = game.deeds[auction.square]
    yield from sell_deed(game, game.players[auction.bidder], deed, auction.bid)
    yield from _call_closing_auction(game)


def _call_closing_auction(game: Game) -> Events:
    if game.closing_auction_held or not game.rules.closing_auction:
        return
    unsold = tuple(deed.square for deed in game.deeds.values() if deed.owner is None)
    if len(unsold) <= game.rules.closing_auction:
        yield AuctionsCalled(unsold, "closing")
