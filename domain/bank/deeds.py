"""Deeds changing hands."""

from collections.abc import Iterable

from domain.bank.debts import charge
from domain.events import DeedBought, DeedTransferred, Events, TransferCause
from domain.money import BANK, Reason, Term
from domain.state.game import Game
from domain.state.pieces import Deed, Player


def sell_deed(game: Game, buyer: Player, deed: Deed, bid: int | None = None) -> Events:
    at_auction = bid is not None
    price = deed.face.price if bid is None else bid
    yield DeedBought(buyer.name, deed.square, price, at_auction)
    reason = Reason("auction" if at_auction else "purchase", deed.square)
    yield from charge(game, buyer, BANK, price, reason)


def hand_over(deed: Deed, giver: Player, receiver: str, cause: TransferCause) -> Events:
    mortgaged = deed.mortgaged and receiver != BANK
    yield DeedTransferred(deed.square, giver.name, receiver, mortgaged, cause)


def charge_mortgage_fees(game: Game, received: Iterable[Deed]) -> Events:
    for deed in sorted(received, key=lambda deed: deed.square):
        if deed.mortgaged and deed.owner:
            reason = Reason("mortgage_fee", deed.square, (Term("interest", deed.interest),))
            yield from charge(game, game.players[deed.owner], BANK, deed.interest, reason)
