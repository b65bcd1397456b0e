"""Whose choice an action was, and what the bots would have done in its place."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, takewhile
from typing import NamedTuple

from domain.bank.auctions import CloseAuction
from domain.bank.buildings import AuctionBuilding
from domain.bank.cards import DrawCard
from domain.bank.checks import may_deal
from domain.bank.deals.releasing import ReleaseDeal
from domain.bank.deeds import Buy, DeedBought
from domain.bank.mortgages import Mortgage
from domain.bank.payments import Transfer
from domain.bank.trades import Trade, TradeAgreed
from domain.commands import Command, PlayerCommand
from domain.play.action import Action
from domain.referee.throws import Roll
from domain.state.game import Game
from domain.state.pieces import Throw
from projections.analysis.answers import Better
from projections.analysis.estimates import Start
from projections.analysis.positions import Position, is_by_chance
from projections.playouts.bots.buying import highest_price
from projections.playouts.bots.turns import choose_business
from projections.playouts.table import Choice
from projections.playouts.transcripts import transcript


class Chosen(NamedTuple):
    """From one position to the next. With no players it was the banker's, or the whole table's."""

    kind: str
    players: list[str]
    before: Start
    after: Start


def choices_in(action: Action, was: Position, before: Start, after: Start) -> Iterator[Chosen]:
    """What they leave of the way from `before` to `after` is the dice's."""
    game = was.game
    if _is_owed(action.command, game):
        return
    if not is_by_chance(action.command, game.mode):
        yield Chosen(*_chosen_by(action, game, before), before, after)
    elif isinstance(action.command, Roll):
        yield from _left_undone(was, before)


def _is_owed(command: Command, game: Game) -> bool:
    """Nobody chooses to pay the bank or the pot, or to be paid: a card or a square said so."""
    sides = (command.payer, command.payee) if isinstance(command, Transfer) else ()
    return any(game.account(side) not in game.players for side in sides)


def _left_undone(was: Position, before: Start) -> Iterator[Chosen]:
    """A throw lets unclaimed rent lapse, and passes over whatever its player could have done."""
    game = was.game
    if game.claims:
        unclaimed = Start.of(was._replace(game=replace(game, claims=())))
        owners = list(dict.fromkeys(claim.owner for claim in game.claims))
        yield Chosen("wait", owners, before, unclaimed)
        before = unclaimed
    awaited, scratch = game.awaited, replace(before.table, choice=Choice(), is_bargaining=True)
    if isinstance(awaited, Throw) and choose_business(scratch):
        yield Chosen("wait", [awaited.player], before, before.throwing_at_once())


def _chosen_by(action: Action, game: Game, before: Start) -> tuple[str, list[str]]:
    command = action.command
    for event in action.events:
        if isinstance(event, TradeAgreed):
            return "trade", list(event.parties)
    match command:
        case CloseAuction():
            return _closed_by(action, game, before)
        case Buy(player=player) if game.mode == "bank":
            return "bid", [game.player(player).name]
        case AuctionBuilding(winner=player):
            return "build", [game.player(player).name]
        case PlayerCommand(player=player):
            return command.type_name, [game.player(player).name]
        case Transfer(payer=payer):
            named = [game.account(payer)]
        case ReleaseDeal(deal=number):
            named = [deal.holder for deal in game.deals if deal.id == number]
        case _:
            named = []
    return command.type_name, [name for name in named if name in game.players]


def _closed_by(action: Action, game: Game, before: Start) -> tuple[str, list[str]]:
    """Those who could well have bid more let it go. If nobody could, the price was the winner's."""
    sale = next((each for each in action.events if isinstance(each, DeedBought)), None)
    winner, price = (sale.player, sale.price) if sale else (None, 0)
    auction = game.auctions[0]
    keener = [
        name
        for seat, (name, player) in enumerate(game.players.items())
        if name != winner and not player.bankrupt and may_deal(game, player)
        if highest_price(before.table, seat, auction.square) > price
    ]
    was_shouted = (winner, price) != (auction.bidder, auction.bid)
    return ("bid", [winner]) if winner and was_shouted and not keener else ("pass", keener)


def bots_choice(chosen: Chosen, game: Game, name: str) -> Better | None:
    """Of any choice that is no trade, and no part of an auction."""
    if game.mode == "bank":
        return Better("nothing")
    own = [x for x in _up_to_the_dice(game, chosen.before) if getattr(x, "player", None) == name]
    # A mortgage is only a means, if anything follows it.
    ends = [each for each in own if not isinstance(each, Mortgage)] or own
    if not ends:
        return None if chosen.kind == "wait" else Better("nothing")
    alike = [each for each in ends if type(each) is type(ends[0])]
    squares = [square for each in alike for square in _squares_of(each)]
    return Better(ends[0].type_name, squares, must_be_raised=own[0] is not ends[0])


def _up_to_the_dice(game: Game, start: Start) -> list[Command]:
    """In a round without bargaining, since a trade is not one player's to make."""
    for number in count():
        played = transcript(game, start.table, start.seed, number)
        commands = list(takewhile(lambda each: not isinstance(each, Roll | DrawCard), played))
        if not any(isinstance(each, Trade) for each in commands):
            break
    return commands


def _squares_of(command: Command) -> tuple[int, ...]:
    square = getattr(command, "square", None)
    return getattr(command, "squares", () if square is None else (square,))
