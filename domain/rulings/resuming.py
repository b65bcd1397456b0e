"""A turn that is under way, as a correction states it and puts it back."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from domain.bank.auctions import AuctionCancelled, AuctionsCalled
from domain.bank.cards import CardAwaited
from domain.bank.rent import RentThrowAwaited
from domain.bank.taxes import TaxAwaited, leaves_a_choice
from domain.editions.edition import DECKS, DeckName
from domain.events import Event, Events, Step, declare_event
from domain.fields import Deeds, Distance, PlayerName, Reckoned
from domain.limits import MAX_DEBT, MAX_SQUARES
from domain.randomness import HIGHEST_WITH_SPEED_DIE
from domain.referee.flow import TurnPassed
from domain.referee.sales import PurchaseOffered
from domain.referee.speed_die import MoveAwaited
from domain.referee.throws import DOUBLES_ALLOWED, MoveHeld
from domain.refusals import Forbidden
from domain.shapes import Length, Whole
from domain.state.game import Game
from domain.state.pieces import Player

StepKind = Literal["buy", "card", "rent_roll", "tax", "move", "fine"]


@dataclass(frozen=True, slots=True)
class MidTurn:
    """A turn that is under way. What it is `awaiting` is about the square that the token is on.

    `amount` is a card's fine, a utility's multiplier, or the worth that is taxed.
    """

    player: PlayerName
    throw_due: bool = False
    doubles: Annotated[int, Whole(0, DOUBLES_ALLOWED)] = 0
    total: Annotated[int, Whole(0, HIGHEST_WITH_SPEED_DIE)] = 0
    tycoon: bool = False
    awaiting: StepKind | None = None
    deck: DeckName | None = None
    amount: Annotated[int, Whole(0, MAX_DEBT)] = 0
    choices: Annotated[tuple[Distance, ...], Length(0, MAX_SQUARES)] = ()
    auctions: Deeds = ()


@declare_event("turn_resumed")
class TurnResumed(Event):
    """A correction puts the turn where the right throw would have left it."""

    player: PlayerName
    throw_due: bool
    doubles: Reckoned
    total: Reckoned
    tycoon: bool

    def apply(self, game: Game) -> None:
        game.throw_due = self.throw_due
        game.doubles = self.doubles
        game.last_total = self.total
        game.tycoon_due = self.tycoon
        if self.doubles or not self.throw_due:
            game.last_thrower = self.player


def mid_turn_of(game: Game) -> MidTurn | None:
    if game.turn is None or game.status != "playing":
        return None
    total = game.last_total if game.step or game.tycoon_due else 0
    turn = MidTurn(game.turn, game.throw_due, game.doubles, total, game.tycoon_due)
    turn = replace(turn, auctions=tuple(auction.square for auction in game.auctions))
    match game.step:
        case PurchaseOffered():
            return replace(turn, awaiting="buy")
        case CardAwaited(deck=deck, or_pay=fine):
            return replace(turn, awaiting="card", deck=deck, amount=fine)
        case RentThrowAwaited(multiplier=multiplier):
            return replace(turn, awaiting="rent_roll", amount=multiplier)
        case TaxAwaited(worth=worth):
            return replace(turn, awaiting="tax", amount=worth)
        case MoveAwaited(choices=choices):
            return replace(turn, awaiting="move", choices=choices)
        case MoveHeld():
            return replace(turn, awaiting="fine")
    return turn


def resume(game: Game, turn: MidTurn) -> Events:
    """The auctions of a bankrupt's deeds are still part of their turn."""
    has_more_to_do = turn.throw_due or turn.awaiting
    player = (game.active_player if has_more_to_do else game.player)(turn.player)
    step = _step(game, player, turn) if turn.awaiting else None
    sold = any(game.deed(square).owner for square in turn.auctions)
    if sold or (turn.awaiting and not step) or (turn.tycoon and not game.rules.speed_die):
        raise Forbidden.TURN_CANNOT_RESUME(player=player.name, square=player.position)
    yield TurnPassed(player.name)
    yield TurnResumed(player.name, turn.throw_due, turn.doubles, turn.total, turn.tycoon)
    yield from _call_auctions(game, tuple(dict.fromkeys(turn.auctions)))
    if step:
        yield step


def _step(game: Game, player: Player, turn: MidTurn) -> Step | None:
    name, square = player.name, game.square(player.position)
    deed, lap = game.deeds.get(square.square), len(game.edition.squares)
    if player.in_jail:
        return MoveHeld(name, turn.total) if turn.awaiting == "fine" and turn.total else None
    match turn.awaiting:
        case "buy" if deed and deed.owner is None:
            return PurchaseOffered(name, square.square)
        case "card" if turn.deck and square.kind in DECKS:
            return CardAwaited(name, turn.deck, turn.amount)
        case "rent_roll" if square.kind == "utility" and turn.amount:
            return RentThrowAwaited(name, square.square, turn.amount)
        case "tax" if leaves_a_choice(game, square):
            return TaxAwaited(name, square.square, turn.amount)
        case "move" if game.rules.speed_die and turn.choices and max(turn.choices) <= lap:
            return MoveAwaited(name, turn.choices)
    return None


def _call_auctions(game: Game, squares: tuple[int, ...]) -> Events:
    """Bidding starts again, since a bid for one deed is no bid for another."""
    running = tuple(auction.square for auction in game.auctions)
    if running != squares:
        yield from (AuctionCancelled(square) for square in running if square not in squares)
        if squares:
            yield AuctionsCalled(squares, "declined")
