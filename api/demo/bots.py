"""Seeded players. They are sensible enough to finish a game, and no cleverer."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from domain.bank.amending import AmendDeed
from domain.bank.auctions import Bid, CloseAuction
from domain.bank.bank_mode import ClaimSalary, GoToJail, LeaveJail, PayRent, TakePot
from domain.bank.buildings import AuctionBuilding, Build, SellBuildings, contested_streets
from domain.bank.cards import CardAwaited, DrawCard, PayInstead
from domain.bank.checks import may_deal
from domain.bank.claims import ClaimRent
from domain.bank.deeds import Buy
from domain.bank.dice import has_speed_die
from domain.bank.ending import CallTime
from domain.bank.insolvency import GoBankrupt, PayWithDeed, Resign
from domain.bank.jail import PayFine, UseReleaseCard
from domain.bank.mortgages import Unmortgage
from domain.bank.payments import Payment, Transfer
from domain.bank.raising import RaiseCash
from domain.bank.taxes import CHOICES, PayTax, TaxAwaited
from domain.bank.trades import AcceptTrade, OfferTrade, RejectTrade, Side
from domain.commands import Command
from domain.lobby.seating import AddPlayer
from domain.lobby.starting import Start
from domain.play.moves import player_moves, refusal_of
from domain.randomness import SPEED_FACES, Dice, T
from domain.referee.sales import Decline, PurchaseOffered
from domain.referee.speed_die import MoveAwaited, MoveTo
from domain.referee.throws import Roll
from domain.rulings.corrections import Correct, DeedFix, ForgivenDebt, PlayerFix
from domain.rulings.disputes import Dismiss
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
    """All the players of one table. `whim` is the share of actions that are chosen at random."""

    def __init__(self, seed: int, whim: float = 0.0) -> None:
        self.randomness = SeededRandomness(seed)
        # Apart from the dice, so that no choice can depend on a throw to come.
        self._random = Random(f"choices {seed}")
        self._whim = whim

    def choose(self, game: Game) -> Command:
        """Something that the banker may enter now."""
        if game.status == "lobby":
            return Start(self._random.choice(list(game.players)))
        return next(command for command in self._ideas(game) if not refusal_of(game, command))

    def _ideas(self, game: Game) -> Iterator[Command]:
        if self._random.random() < self._whim:
            yield from self._whims(game)
        for offer in game.offers:
            if self._random.random() < 0.7:
                yield AcceptTrade(offer.to, offer.offer)
            yield RejectTrade(offer.to, offer.offer)
        for claim in game.claims:
            if self._random.random() < 0.8:
                yield ClaimRent(claim.owner)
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
            case MoveAwaited(player=name) | TaxAwaited(player=name):
                commands = [move.command for move in player_moves(game, game.players[name])]
                yield self._random.choice([x for x in commands if type(x) in (MoveTo, PayTax)])
            case None:
                yield from self._reports(game)
            case awaited:
                player = game.players[awaited.player]
                yield from self._business(game, player)
                yield Roll(player.name, **self._dice(game, player))

    def _card(self, game: Game, awaited: CardAwaited) -> Command:
        if awaited.or_pay and self._random.random() < 0.5:
            return PayInstead(awaited.player)
        tops = game.piles[awaited.deck].possible_tops
        card = self.randomness.pick(tops) if game.dice == "table" else None
        return DrawCard(awaited.player, awaited.deck if game.mode == "bank" else None, card)

    def _dice(self, game: Game, player: Player) -> dict[str, Any]:
        if game.dice == "server":
            return {}
        speed = self.randomness.pick(SPEED_FACES) if has_speed_die(game, player) else None
        return {"dice": self.randomness.throw(), "speed": speed}

    def _whims(self, game: Game) -> Iterator[Command]:
        player, other = self._random.sample(game.active_players, 2)
        chance = self._random.random()
        if chance < 0.1:
            payer, payee = self._random.sample([player.name, other.name, "bank"], 2)
            yield Transfer(payer, payee, self._random.randint(1, game.rules.starting_cash // 4))
        elif chance < 0.3:
            yield OfferTrade(
                player.name, other.name, self._anything(game, player), self._anything(game, other)
            )
        elif chance < 0.36:
            yield from self._rulings(game, player, other)
        elif chance < 0.365:
            yield Resign(player.name)
        elif chance < 0.385:
            yield from self._bankers_whims(game)
        # A throw or a draw is left to the usual way, which keeps to the game's own dice.
        left_alone = (Resign, Roll, DrawCard)
        moves = [
            move.command
            for move in player_moves(game, player)
            if not move.needs and not isinstance(move.command, left_alone)
        ]
        if moves:
            yield self._random.choice(moves)

    def _bankers_whims(self, game: Game) -> Iterator[Command]:
        for street in contested_streets(game):
            yield AuctionBuilding(str(street.owner), street.square, street.face.house_cost + 1)
        if game.clock:
            yield CallTime()
        if self._random.random() < 0.3:
            yield AddPlayer(f"Latecomer {game.version}")
        face = self._random.choice(list(game.deeds.values())).face
        yield AmendDeed(face.square, face.price + 10, rents=tuple(r + 1 for r in face.rates))

    def _rulings(self, game: Game, player: Player, other: Player) -> Iterator[Command]:
        """Mostly refused, as a correction at random should be."""
        chance = self._random
        if game.disputes and chance.random() < 0.3:
            yield Dismiss(game.disputes[0].dispute)
        owed = [ForgivenDebt(debt.debtor, debt.creditor, debt.amount) for debt in game.debts]
        square = chance.choice([*game.deeds, *[player.position] * 9])
        changes: list[dict[str, Any]] = [
            {"payments": (Payment(player.name, other.name, game.rules.salary),)},
            {"forgive": tuple(owed[:1])},
            {"deeds": (DeedFix(square, chance.choice([player.name, "bank"])),)},
            {"deeds": (DeedFix(square, None, chance.randint(0, 5), chance.random() < 0.3),)},
            {"players": (PlayerFix(player.name, chance.choice(list(game.deeds)), False),)},
            {"players": (PlayerFix(player.name, in_jail=True, release_cards=1),)},
            {"turn": player.name},
        ]
        mends = game.disputes[0].challenged if game.disputes else None
        yield Correct("The board says so", mends, **chance.choice(changes))

    def _anything(self, game: Game, player: Player) -> Side:
        squares = [deed.square for deed in game.deeds_of(player)]
        return Side(
            self._random.choice([0, player.cash // 3]),
            tuple(self._random.sample(squares, min(len(squares), self._random.randint(0, 2)))),
            self._random.randint(0, len(player.release_cards)),
        )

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

    def _reports(self, game: Game) -> Iterator[Command]:
        """With no tokens to follow, a player lands anywhere."""
        player = self._random.choice(game.active_players)
        square = self._random.choice(game.edition.squares)
        yield from self._business(game, player)
        if player.in_jail:
            yield LeaveJail(player.name)
        if self._random.random() < 0.1:
            yield ClaimSalary(player.name)
        match square.kind:
            case "street" | "station" | "utility":
                yield Buy(player.name, square.square)
                dice = self._dice(game, player) if square.kind == "utility" else {}
                yield PayRent(player.name, square.square, **dice)
            case "chance" | "chest":
                yield DrawCard(player.name, square.kind)
            case "tax":
                yield PayTax(player.name, square.square)
                yield PayTax(player.name, square.square, self._random.choice(CHOICES))
            case "go_to_jail":
                yield GoToJail(player.name)
            case "free_parking":
                yield TakePot(player.name)
        yield from self._reports(game)


def _bargains(game: Game, player: Player, street: Deed, spare: int) -> Iterator[Command]:
    """Offer well over the price for a street of a group that the player has begun."""
    for wanted in game.group(street):
        price = wanted.face.price * 2
        if wanted.owner and wanted.owner != player.name and price < spare:
            yield OfferTrade(player.name, wanted.owner, Side(price), Side(0, (wanted.square,)))
