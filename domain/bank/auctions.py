"""Auctions of the bank's deeds. With just the bank they are shouted, and entered as a purchase."""

from typing import ClassVar, Literal

from domain.bank.checks import need_right_to_deal, need_spendable
from domain.bank.deeds import sell_deed
from domain.bank.waiting import out_of_order
from domain.commands import BankerCommand, Flaw, PlayerCommand, decides, declare_command
from domain.events import Event, Events, declare_event
from domain.fields import DeedNumber, Deeds, PlayerName, Reckoned, Sum
from domain.refusals import Forbidden
from domain.state.game import Game
from domain.state.pieces import Auction, Player

AuctionCause = Literal["declined", "bankruptcy", "closing"]


@declare_command("bid")
class Bid(PlayerCommand):
    amount: Sum


@declare_command("close_auction")
class CloseAuction(BankerCommand):
    is_play: ClassVar[bool] = True

    winner: PlayerName | None = None
    amount: Sum | None = None

    def flaw(self) -> Flaw | None:
        if (self.winner is None) != (self.amount is None):
            return Flaw("Give both winner and amount, or neither.")
        return None


@declare_event("auctions_called", found_as="auction")
class AuctionsCalled(Event):
    squares: Deeds
    cause: AuctionCause

    def apply(self, game: Game) -> None:
        game.drop_auctions(*self.squares)
        called, others = tuple(Auction(square) for square in self.squares), game.auctions
        game.auctions = called + others if self.cause == "declined" else others + called
        game.closing_auction_held |= self.cause == "closing"


@declare_event("bid_placed", found_as="auction")
class BidPlaced(Event):
    player: PlayerName
    square: DeedNumber
    bid: Reckoned

    def apply(self, game: Game) -> None:
        game.auctions = (Auction(self.square, self.player, self.bid), *game.auctions[1:])


@declare_event("bidding_restarted")
class BiddingRestarted(Event):
    square: DeedNumber

    def apply(self, game: Game) -> None:
        game.auctions = (Auction(self.square), *game.auctions[1:])


@declare_event("auction_passed", found_as="auction")
class AuctionPassed(Event):
    """Nobody bid, and the bank keeps the deed."""

    square: DeedNumber

    def apply(self, game: Game) -> None:
        game.drop_auctions(self.square)


@declare_event("auction_cancelled")
class AuctionCancelled(Event):
    square: DeedNumber

    def apply(self, game: Game) -> None:
        game.drop_auctions(self.square)


@decides(Bid, "full")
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


@decides(CloseAuction, "full")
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
    yield from call_closing_auction(game)


def call_closing_auction(game: Game) -> Events:
    if game.closing_auction_held or not game.rules.closing_auction:
        return
    unsold = tuple(deed.square for deed in game.deeds.values() if deed.owner is None)
    if len(unsold) <= game.rules.closing_auction:
        yield AuctionsCalled(unsold, "closing")
