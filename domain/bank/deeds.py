"""Deeds changing hands."""

from collections.abc import Iterable
from typing import Literal

from domain.bank.deals.rights import end_rights_over
from domain.bank.debts import charge
from domain.commands import PlayerCommand, declare_command
from domain.events import Event, Events, declare_event
from domain.fields import AccountName, Buildings, DeedNumber, PlayerName, Reckoned, Sum
from domain.money import BANK, Reason, Term
from domain.state.game import Game
from domain.state.pieces import Deed, Player

TransferCause = Literal["trade", "debt", "bankruptcy"]


@declare_command("buy")
class Buy(PlayerCommand):
    """With just the bank it names its deed, and after an auction the sum."""

    square: DeedNumber | None = None
    amount: Sum | None = None


@declare_event("deed_bought")
class DeedBought(Event):
    player: PlayerName
    square: DeedNumber
    price: Reckoned
    at_auction: bool

    def apply(self, game: Game) -> None:
        game.deeds[self.square].owner = self.player
        game.step = None
        game.drop_auctions(self.square)


@declare_event("deed_transferred")
class DeedTransferred(Event):
    """`mortgaged` is how the deed arrives."""

    square: DeedNumber
    giver: AccountName
    receiver: AccountName
    mortgaged: bool
    cause: TransferCause

    def apply(self, game: Game) -> None:
        deed = game.deeds[self.square]
        deed.owner = None if self.receiver == BANK else self.receiver
        deed.mortgaged = self.mortgaged
        deed.interest_paid = self.mortgaged


@declare_event("deed_placed")
class DeedPlaced(Event):
    """By the set-up or by a ruling, and not by play."""

    square: DeedNumber
    owner: PlayerName | None
    buildings: Buildings
    mortgaged: bool

    def apply(self, game: Game) -> None:
        deed = game.deeds[self.square]
        deed.owner = self.owner
        deed.buildings = self.buildings
        deed.mortgaged = self.mortgaged
        deed.interest_paid = False


def sell_deed(game: Game, buyer: Player, deed: Deed, bid: int | None = None) -> Events:
    at_auction = bid is not None
    price = deed.face.price if bid is None else bid
    yield DeedBought(buyer.name, deed.square, price, at_auction)
    reason = Reason("auction" if at_auction else "purchase", deed.square)
    yield from charge(game, buyer, BANK, price, reason)


def hand_over(game: Game, deed: Deed, giver: Player, receiver: str, cause: TransferCause) -> Events:
    mortgaged = deed.mortgaged and receiver != BANK
    yield DeedTransferred(deed.square, giver.name, receiver, mortgaged, cause)
    yield from end_rights_over(game, deed.square)


def charge_mortgage_fees(game: Game, received: Iterable[Deed]) -> Events:
    for deed in sorted(received, key=lambda deed: deed.square):
        if deed.mortgaged and deed.owner:
            reason = Reason("mortgage_fee", deed.square, (Term("interest", deed.interest),))
            yield from charge(game, game.players[deed.owner], BANK, deed.interest, reason)
