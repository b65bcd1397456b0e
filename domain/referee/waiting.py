"""Refusing an action that is not the one awaited, by saying what is."""

from domain.events import CardAwaited, MoveAwaited, PurchaseOffered, RentThrowAwaited, TaxAwaited
from domain.refusals import Forbidden, Refusal
from domain.state.game import Game
from domain.state.pieces import Auction, Debt


def out_of_order(game: Game) -> Refusal:
    match game.awaited:
        case Debt(debtor=debtor, amount=amount):
            return Forbidden.DEBT_OPEN(player=debtor, amount=amount)
        case PurchaseOffered(player=player, square=square):
            return Forbidden.AWAITING_BUY(player=player, square=square)
        case CardAwaited(player=player, deck=deck):
            return Forbidden.AWAITING_CARD(player=player, deck=deck)
        case RentThrowAwaited(player=player, square=square):
            return Forbidden.AWAITING_RENT_ROLL(player=player, square=square)
        case MoveAwaited(player=player):
            return Forbidden.AWAITING_MOVE(player=player)
        case TaxAwaited(player=player, square=square):
            return Forbidden.AWAITING_TAX(player=player, square=square)
        case Auction(square=square):
            return Forbidden.AWAITING_AUCTION(square=square)
        case _:
            return Forbidden.AWAITING_ROLL(player=game.turn)
