"""A turn that is under way, as a correction states it and puts it back."""

from dataclasses import replace

from domain import events as e
from domain.bank.taxes import leaves_a_choice
from domain.commands import MidTurn
from domain.editions.edition import DECKS
from domain.refusals import Forbidden
from domain.state.game import Game, Step
from domain.state.pieces import Player


def mid_turn_of(game: Game) -> MidTurn | None:
    if game.turn is None or game.status != "playing":
        return None
    total = game.last_total if game.step or game.tycoon_due else 0
    turn = MidTurn(game.turn, game.throw_due, game.doubles, total, game.tycoon_due)
    turn = replace(turn, auctions=tuple(auction.square for auction in game.auctions))
    match game.step:
        case e.PurchaseOffered():
            return replace(turn, awaiting="buy")
        case e.CardAwaited(deck=deck, or_pay=fine):
            return replace(turn, awaiting="card", deck=deck, amount=fine)
        case e.RentThrowAwaited(multiplier=multiplier):
            return replace(turn, awaiting="rent_roll", amount=multiplier)
        case e.TaxAwaited(worth=worth):
            return replace(turn, awaiting="tax", amount=worth)
        case e.MoveAwaited(choices=choices):
            return replace(turn, awaiting="move", choices=choices)
        case e.MoveHeld():
            return replace(turn, awaiting="fine")
    return turn


def resume(game: Game, turn: MidTurn) -> e.Events:
    """The auctions of a bankrupt's deeds are still part of their turn."""
    has_more_to_do = turn.throw_due or turn.awaiting
    player = (game.active_player if has_more_to_do else game.player)(turn.player)
    step = _step(game, player, turn) if turn.awaiting else None
    sold = any(game.deed(square).owner for square in turn.auctions)
    if sold or (turn.awaiting and not step) or (turn.tycoon and not game.rules.speed_die):
        raise Forbidden.TURN_CANNOT_RESUME(player=player.name, square=player.position)
    yield e.TurnPassed(player.name)
    yield e.TurnResumed(player.name, turn.throw_due, turn.doubles, turn.total, turn.tycoon)
    yield from _call_auctions(game, tuple(dict.fromkeys(turn.auctions)))
    if step:
        yield step


def _step(game: Game, player: Player, turn: MidTurn) -> Step | None:
    name, square = player.name, game.square(player.position)
    deed, lap = game.deeds.get(square.square), len(game.edition.squares)
    if player.in_jail:
        return e.MoveHeld(name, turn.total) if turn.awaiting == "fine" and turn.total else None
    match turn.awaiting:
        case "buy" if deed and deed.owner is None:
            return e.PurchaseOffered(name, square.square)
        case "card" if turn.deck and square.kind in DECKS:
            return e.CardAwaited(name, turn.deck, turn.amount)
        case "rent_roll" if square.kind == "utility" and turn.amount:
            return e.RentThrowAwaited(name, square.square, turn.amount)
        case "tax" if leaves_a_choice(game, square):
            return e.TaxAwaited(name, square.square, turn.amount)
        case "move" if game.rules.speed_die and turn.choices and max(turn.choices) <= lap:
            return e.MoveAwaited(name, turn.choices)
    return None


def _call_auctions(game: Game, squares: tuple[int, ...]) -> e.Events:
    """Bidding starts again, since a bid for one deed is no bid for another."""
    running = tuple(auction.square for auction in game.auctions)
    if running != squares:
        yield from (e.AuctionCancelled(square) for square in running if square not in squares)
        if squares:
            yield e.AuctionsCalled(squares, "declined")
