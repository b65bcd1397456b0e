"""Seeded players. They are sensible enough to finish a game, and no cleverer."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from domain import commands as c
from domain.bank.buildings import contested_streets
from domain.bank.checks import may_deal
from domain.bank.dice import has_speed_die
from domain.bank.taxes import CHOICES
from domain.events import CardAwaited, MoveAwaited, PurchaseOffered, TaxAwaited
from domain.play.moves import player_moves, refusal_of
from domain.randomness import SPEED_FACES, Dice, T
from domain.state.game import Game
from domain.state.pieces import Auction, Debt, Deed, Player

WAYS_OUT_OF_DEBT = (c.RaiseCash, c.PayWithDeed, c.SellBuildings, c.GoBankrupt)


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

    def choose(self, game: Game) -> c.Command:
        """Something that the banker may enter now."""
        if game.status == "lobby":
            return c.Start(self._random.choice(list(game.players)))
        return next(command for command in self._ideas(game) if not refusal_of(game, command))

    def _ideas(self, game: Game) -> Iterator[c.Command]:
        if self._random.random() < self._whim:
            yield from self._whims(game)
        for offer in game.offers:
            if self._random.random() < 0.7:
                yield c.AcceptTrade(offer.to, offer.offer)
            yield c.RejectTrade(offer.to, offer.offer)
        for claim in game.claims:
            if self._random.random() < 0.8:
                yield c.ClaimRent(claim.owner)
        yield from self._steps(game)

    def _steps(self, game: Game) -> Iterator[c.Command]:
        match game.awaited:
            case Debt(debtor=name):
                moves = player_moves(game, game.players[name])
                for way in WAYS_OUT_OF_DEBT:
                    yield from (move.command for move in moves if isinstance(move.command, way))
            case PurchaseOffered(player=name):
                if self._random.random() < 0.9:
                    yield c.Buy(name)
                yield c.Decline(name)
            case Auction() as auction:
                yield from self._bids(game, auction)
                yield c.CloseAuction()
            case CardAwaited() as awaited:
                yield self._card(game, awaited)
            case MoveAwaited(player=name) | TaxAwaited(player=name):
                commands = [move.command for move in player_moves(game, game.players[name])]
                yield self._random.choice([x for x in commands if type(x) in (c.MoveTo, c.PayTax)])
            case None:
                yield from self._reports(game)
            case awaited:
                player = game.players[awaited.player]
                yield from self._business(game, player)
                yield c.Roll(player.name, **self._dice(game, player))

    def _card(self, game: Game, awaited: CardAwaited) -> c.Command:
        if awaited.or_pay and self._random.random() < 0.5:
            return c.PayInstead(awaited.player)
        tops = game.piles[awaited.deck].possible_tops
        card = self.randomness.pick(tops) if game.dice == "table" else None
        return c.DrawCard(awaited.player, awaited.deck if game.mode == "bank" else None, card)

    def _dice(self, game: Game, player: Player) -> dict[str, Any]:
        if game.dice == "server":
            return {}
        speed = self.randomness.pick(SPEED_FACES) if has_speed_die(game, player) else None
        return {"dice": self.randomness.throw(), "speed": speed}

    def _whims(self, game: Game) -> Iterator[c.Command]:
        player, other = self._random.sample(game.active_players, 2)
        chance = self._random.random()
        if chance < 0.1:
            payer, payee = self._random.sample([player.name, other.name, "bank"], 2)
            yield c.Transfer(payer, payee, self._random.randint(1, game.rules.starting_cash // 4))
        elif chance < 0.3:
            yield c.OfferTrade(
                player.name, other.name, self._anything(game, player), self._anything(game, other)
            )
        elif chance < 0.36:
            yield from self._rulings(game, player, other)
        elif chance < 0.365:
            yield c.Resign(player.name)
        elif chance < 0.385:
            yield from self._bankers_whims(game)
        # A throw or a draw is left to the usual way, which keeps to the game's own dice.
        left_alone = (c.Resign, c.Roll, c.DrawCard)
        moves = [
            move.command
            for move in player_moves(game, player)
            if not move.needs and not isinstance(move.command, left_alone)
        ]
        if moves:
            yield self._random.choice(moves)

    def _bankers_whims(self, game: Game) -> Iterator[c.Command]:
        for street in contested_streets(game):
            yield c.AuctionBuilding(str(street.owner), street.square, street.face.house_cost + 1)
        if game.clock:
            yield c.CallTime()
        if self._random.random() < 0.3:
            yield c.AddPlayer(f"Latecomer {game.version}")
        face = self._random.choice(list(game.deeds.values())).face
        yield c.AmendDeed(face.square, face.price + 10, rents=tuple(r + 1 for r in face.rates))

    def _rulings(self, game: Game, player: Player, other: Player) -> Iterator[c.Command]:
        """Mostly refused, as a correction at random should be."""
        chance = self._random
        if game.disputes and chance.random() < 0.3:
            yield c.Dismiss(game.disputes[0].dispute)
        owed = [c.ForgivenDebt(debt.debtor, debt.creditor, debt.amount) for debt in game.debts]
        square = chance.choice([*game.deeds, *[player.position] * 9])
        changes: list[dict[str, Any]] = [
            {"payments": (c.Payment(player.name, other.name, game.rules.salary),)},
            {"forgive": tuple(owed[:1])},
            {"deeds": (c.DeedFix(square, chance.choice([player.name, "bank"])),)},
            {"deeds": (c.DeedFix(square, None, chance.randint(0, 5), chance.random() < 0.3),)},
            {"players": (c.PlayerFix(player.name, chance.choice(list(game.deeds)), False),)},
            {"players": (c.PlayerFix(player.name, in_jail=True, release_cards=1),)},
            {"turn": player.name},
        ]
        mends = game.disputes[0].challenged if game.disputes else None
        yield c.Correct("The board says so", mends, **chance.choice(changes))

    def _anything(self, game: Game, player: Player) -> c.Side:
        squares = [deed.square for deed in game.deeds_of(player)]
        return c.Side(
            self._random.choice([0, player.cash // 3]),
            tuple(self._random.sample(squares, min(len(squares), self._random.randint(0, 2)))),
            self._random.randint(0, len(player.release_cards)),
        )

    def _bids(self, game: Game, auction: Auction) -> Iterator[c.Command]:
        price = game.deeds[auction.square].face.price
        bidder = self._random.choice(game.active_players)
        amount = auction.bid + max(price * self._random.randint(2, 6) // 10, 1)
        if bidder.name != auction.bidder and amount <= price * 1.3:
            yield c.Bid(bidder.name, amount)

    def _business(self, game: Game, player: Player) -> Iterator[c.Command]:
        spare = player.cash - game.rules.starting_cash // 10
        if player.in_jail:
            yield c.UseReleaseCard(player.name)
            if self._random.random() < 0.4:
                yield c.PayFine(player.name)
        deeds = game.deeds_of(player)
        for deed in deeds:
            if deed.mortgaged and deed.face.price < spare:
                yield c.Unmortgage(player.name, deed.square)
        streets = [deed for deed in deeds if deed.face.kind == "street"]
        for street in streets:
            if street.face.house_cost < spare and game.has_whole_group(street):
                yield c.Build(player.name, (street.square,))
        if streets and may_deal(game, player) and self._random.random() < 0.25:
            yield from _bargains(game, player, self._random.choice(streets), spare)

    def _reports(self, game: Game) -> Iterator[c.Command]:
        """With no tokens to follow, a player lands anywhere."""
        player = self._random.choice(game.active_players)
        square = self._random.choice(game.edition.squares)
        yield from self._business(game, player)
        if player.in_jail:
            yield c.LeaveJail(player.name)
        if self._random.random() < 0.1:
            yield c.ClaimSalary(player.name)
        match square.kind:
            case "street" | "station" | "utility":
                yield c.Buy(player.name, square.square)
                dice = self._dice(game, player) if square.kind == "utility" else {}
                yield c.PayRent(player.name, square.square, **dice)
            case "chance" | "chest":
                yield c.DrawCard(player.name, square.kind)
            case "tax":
                yield c.PayTax(player.name, square.square)
                yield c.PayTax(player.name, square.square, self._random.choice(CHOICES))
            case "go_to_jail":
                yield c.GoToJail(player.name)
            case "free_parking":
                yield c.TakePot(player.name)
        yield from self._reports(game)


def _bargains(game: Game, player: Player, street: Deed, spare: int) -> Iterator[c.Command]:
    """Offer well over the price for a street of a group that the player has begun."""
    for wanted in game.group(street):
        price = wanted.face.price * 2
        if wanted.owner and wanted.owner != player.name and price < spare:
            yield c.OfferTrade(
                player.name, wanted.owner, c.Side(price), c.Side(0, (wanted.square,))
            )
