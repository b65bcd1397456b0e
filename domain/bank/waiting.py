"""Refusing an action that is not the one awaited, by saying what is."""

from domain.events import Step
from domain.refusals import Forbidden, Refusal
from domain.state.game import Game
from domain.state.pieces import Auction, Debt


def out_of_order(game: Game) -> Refusal:
    match game.awaited:
        case Debt(debtor=debtor, amount=amount):
            return Forbidden.DEBT_OPEN(player=debtor, amount=amount)
        case Step() as step:
            return step.reminder()
        case Auction(square=square):
            return Forbidden.AWAITING_AUCTION(square=square)
        case _:
            return Forbidden.AWAITING_ROLL(player=game.turn)
