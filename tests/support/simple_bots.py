"""Seeded players that ask the rules for their moves. They finish a game, and are no cleverer."""

from collections.abc import Iterator, Sequence
from random import Random

from api.demo.playing import AN_EVENING, Recording
from domain.bank.auctions import Bid, CloseAuction
from domain.bank.buildings import Build, SellBuildings
from domain.bank.cards import CardAwaited, DrawCard
from domain.bank.checks import may_deal
from domain.bank.deeds import Buy
from domain.bank.exchange import Side
from domain.bank.insolvency import GoBankrupt, PayWithDeed
from domain.bank.jail import PayFine, UseReleaseCard
from domain.bank.mortgages import Unmortgage
from domain.bank.raising import RaiseCash
from domain.bank.trades import AcceptTrade, OfferTrade, RejectTrade
from domain.commands import Command
from domain.lobby.starting import Start
from domain.play.asking import refusal_of
from domain.play.moves import player_moves
from domain.randomness import Dice, T
from domain.referee.sales import Decline, PurchaseOffered
from domain.referee.throws import Roll
from domain.state.game import Game
from domain.state.pieces import Auction, Debt, Deed, Player

WAYS_OUT_OF_DEBT = (RaiseCash, PayWithDeed, SellBuildings, GoBankrupt)


class SeededRandomness:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)

    def throw(self) -> Dice:
        return (self.random.randint(1, 6), self.random.randint(1, 6))

    def pick(self, choices: Sequence[T]) -> T:
        return self.random.choice(choices)


class Bots:
    """All the players of one table, with real dice and no house rules."""

    def __init__(self, seed: int) -> None:
        self.randomness = SeededRandomness(seed)
        # Apart from the dice, so that no choice can depend on a throw to come.
        self._random = Random(f"choices {seed}")

    def choose(self, game: Game) -> Command:
        """Something that the banker may enter now."""
        if game.status == "lobby":
            return Start(self._random.choice(list(game.players)))
        return next(command for command in self._ideas(game) if not refusal_of(game, command))

    def _ideas(self, game: Game) -> Iterator[Command]:
        # The tests' seeds were picked for their games, which have this draw in them.
        self._random.random()
        yield from self._strategy(game)

    def _strategy(self, game: Game) -> Iterator[Command]:
        for offer in game.offers:
            if self._random.random() < 0.7:
                yield AcceptTrade(offer.undecided[0], offer.offer)
            yield RejectTrade(offer.to, offer.offer)
        yield from self._steps(game)

    def _steps(self, game: Game) -> Iterator[Command]:
        match game.awaited:
            case Debt(debtor=name):
                moves = player_moves(game, game.players[name])
                for way in WAYS_OUT_OF_DEBT:
                    yield from (move.command for move in moves if isinstance(move.command, way))
            case PurchaseOffered(player=name):
                if self._random.random() < 0.9:
                    yield Buy(name)
                yield Decline(name)
            case Auction() as auction:
                yield from self._bids(game, auction)
                yield CloseAuction()
            case CardAwaited() as awaited:
                yield self._card(game, awaited)
            case awaited if awaited is not None:
                player = game.players[awaited.player]
                yield from self._business(game, player)
                yield self._roll(game, player)

    def _card(self, game: Game, awaited: CardAwaited) -> Command:
        card = self.randomness.pick(game.piles[awaited.deck].possible_tops)
        return DrawCard(awaited.player, card=card)

    def _roll(self, game: Game, player: Player) -> Command:
        return Roll(player.name, self.randomness.throw())

    def _bids(self, game: Game, auction: Auction) -> Iterator[Command]:
        price = game.deeds[auction.square].face.price
        bidder = self._random.choice(game.active_players)
        amount = auction.bid + max(price * self._random.randint(2, 6) // 10, 1)
        if bidder.name != auction.bidder and amount <= price * 1.3:
            yield Bid(bidder.name, amount)

    def _business(self, game: Game, player: Player) -> Iterator[Command]:
        spare = player.cash - game.rules.starting_cash // 10
        if player.in_jail:
            yield UseReleaseCard(player.name)
            if self._random.random() < 0.4:
                yield PayFine(player.name)
        deeds = game.deeds_of(player)
        for deed in deeds:
            if deed.mortgaged and deed.face.price < spare:
                yield Unmortgage(player.name, deed.square)
        streets = [deed for deed in deeds if deed.face.kind == "street"]
        for street in streets:
            if street.face.house_cost < spare and game.has_whole_group(street):
                yield Build(player.name, (street.square,))
        if streets and may_deal(game, player) and self._random.random() < 0.25:
            yield from _bargains(game, player, self._random.choice(streets), spare)


def _bargains(game: Game, player: Player, street: Deed, spare: int) -> Iterator[Command]:
    """Offer well over the price for a street of a group that the player has begun."""
    for wanted in game.group(street):
        price = wanted.face.price * 2
        if wanted.owner and wanted.owner != player.name and price < spare:
            yield OfferTrade(player.name, wanted.owner, Side(price), Side(0, (wanted.square,)))


class BotGame(Recording):
    def __init__(self, seed, creation=None, *, begins=AN_EVENING):
        super().__init__(seed, creation, begins=begins)
        self.bots = Bots(seed)

    def enter(self, command):
        return super().enter(command, self.bots.randomness)

    def steps(self, cap):
        """Play until there is a winner, or the game has `cap` actions."""
        while (game := self.timeline.game).status != "ended" and game.version < cap:
            yield self.enter(self._next_command(game))

    def _next_command(self, game):
        return self.bots.choose(game)

    def play(self, cap):
        for _ in self.steps(cap):
            pass
        return self.timeline
