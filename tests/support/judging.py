"""How good the chances are, and the bots. The tests and the benchmark both ask."""

import json
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy

from api.demo.playing import PLAYERS, Recording
from domain.bank.auctions import Bid
from domain.bank.ending import End
from domain.bank.exchange import Side
from domain.bank.trades import AcceptTrade, OfferTrade, RejectTrade, Trade
from domain.lobby.starting import Start
from domain.play.asking import refusal_of
from domain.state.pieces import Auction, Debt, Throw
from projections.analysis.chances import chances_of
from projections.analysis.estimates import SHARES
from projections.analysis.positions import Position
from projections.playouts.bots.buying import highest_price
from projections.playouts.bots.values import group_at_stake, usual_worth
from projections.playouts.laying_out import table_of
from projections.playouts.rules.deeds import hand_over
from projections.playouts.table import BANK
from projections.playouts.transcripts import transcript
from tests.support.simple_bots import BotGame

# Positions from another program's games, with how often each player won from there.
POSITIONS = Path(__file__).parents[3] / "shared" / "data" / "positions.jsonl"
POWERS = numpy.arange(1, 15, 0.25)
BANDS = (0, 0.05, 0.15, 0.25, 0.35, 0.5, 0.7, 0.9, 1.01)
MOST_ACTIONS = 800
BIDDING_STEP = 20


def started(seed, creation=None):
    table = Recording(seed, creation)
    table.enter(Start(next(iter(table.timeline.game.players))))
    return table


def chances_in(estimator, game):
    return numpy.array([each.chance for each in chances_of(estimator, Position(game)).players])


def errors_on(estimator, lines):
    """The mean of the summed squared errors: ours, and that of the best power of net worth."""
    ours, by_power = [], []
    for row in map(json.loads, lines):
        names = [player["name"] for player in row["setup"]["players"]]
        game = started(0, {"players": names, "setup": row["setup"]}).timeline.game
        truth = numpy.array(row["wins"]) / sum(row["wins"])
        ours.append(((chances_in(estimator, game) - truth) ** 2).sum())
        worths = numpy.array([game.net_worth(each) for each in game.players.values()], float)
        powers = worths ** POWERS[:, None]
        by_power.append(((powers / powers.sum(axis=1, keepdims=True) - truth) ** 2).sum(axis=1))
    return numpy.mean(ours), numpy.mean(by_power, axis=0).min()


class Band(NamedTuple):
    cases: int
    said: float
    won: float

    @property
    def errors_off(self):
        return abs(self.won - self.said) / (self.said * (1 - self.said) / self.cases) ** 0.5


def calibration(engine, estimator, games):
    """One position from each of the bots' games, against how that game went on to end."""
    opening = started(0).timeline.game
    start, said, won = table_of(opening), [], []
    for number, winners in enumerate(engine.play(start, 1, range(games))["winners"]):
        table = started(0)
        for command in islice(transcript(opening, start, 1, number), Random(number).randrange(400)):
            table.enter(command)
        game = table.timeline.game
        playing = [not each.bankrupt and not game.winners for each in game.players.values()]
        said.extend(chances_in(estimator, game)[playing])
        won.extend(SHARES[winners][: len(PLAYERS)][playing])
    said, won = numpy.array(said), numpy.array(won)
    bands = numpy.digitize(said, BANDS)
    return [
        Band((bands == each).sum(), said[bands == each].mean(), won[bands == each].mean())
        for each in numpy.unique(bands)
    ]


class MixedGame(BotGame):
    """One bot of the play-outs among simple ones. It makes its own moves, and keeps to their ways
    of haggling: bids go up in steps, and a street goes for twice its price. With `haggles` false,
    it turns every offer down, and makes only those that it would make to its own kind.
    """

    def __init__(self, seed, players, haggles):
        super().__init__(seed, {"players": PLAYERS[:players]})
        self.seed, self.seat, self.haggles = seed, seed % players, haggles
        self.name = PLAYERS[self.seat]

    def _next_command(self, game):
        if game.status == "lobby":
            return Start(PLAYERS[0])
        for command in self._own_ideas(game):
            if not refusal_of(game, command):
                return command
        while getattr(command := self.bots.choose(game), "player", None) == self.name:
            pass
        return command

    def _limit(self, game, square):
        return highest_price(table_of(game), self.seat, square)

    def _own_ideas(self, game):
        awaited = game.awaited
        if game.offers:
            yield from self._answers(game, game.offers[0])
        elif isinstance(awaited, Auction):
            bid = awaited.bid + BIDDING_STEP
            if awaited.bidder != self.name and bid <= self._limit(game, awaited.square):
                yield Bid(self.name, bid)
        elif (awaited.debtor if isinstance(awaited, Debt) else awaited.player) == self.name:
            if self.haggles and isinstance(awaited, Throw) and self._random.random() < 0.25:
                yield from self._offers(game)
            command = next(transcript(game, table_of(game), self.seed, game.version))
            if isinstance(command, Trade):
                command = OfferTrade(command.player, command.to, command.give, command.take)
            yield command

    def _answers(self, game, offer):
        if offer.to == self.name:
            [square] = offer.take.deeds
            if self.haggles and offer.give.cash > worth_to_keep(table_of(game), self.seat, square):
                yield AcceptTrade(self.name, offer.offer)
            yield RejectTrade(self.name, offer.offer)

    def _offers(self, game):
        """For a street of a group that it has begun, as often as a simple bot makes one."""
        streets = [x for x in game.deeds_of(game.players[self.name]) if x.face.kind == "street"]
        for wanted in game.group(self._random.choice(streets)) if streets else ():
            price = 2 * wanted.face.price
            if wanted.owner not in (None, self.name) and price <= self._limit(game, wanted.square):
                yield OfferTrade(self.name, wanted.owner, Side(price), Side(0, (wanted.square,)))


def worth_to_keep(table, seat, square):
    """What it would bid, with cash no object, if the street were the bank's again."""
    hand_over(table, square, BANK)
    deed = table.squares[square]
    return usual_worth(table, seat, deed) + group_at_stake(table, seat, deed)


def share_won_against_simple_bots(games, players=4, haggles=True):
    """With the seats rotated."""
    wins = 0
    for seed in range(games):
        table = MixedGame(seed, players, haggles)
        if not table.play(MOST_ACTIONS).game.winners:
            table.enter(End())
        wins += table.timeline.game.winners == (table.name,)
    return wins / games
