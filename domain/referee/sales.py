"""The deed under the token: buying it, or declining it."""

from domain.bank.auctions import (
    AuctionsCalled,
    call_closing_auction,
)
from domain.bank.checks import need_spendable
from domain.bank.deeds import Buy, sell_deed
from domain.bank.waiting import out_of_order
from domain.commands import PlayerCommand, decides, declare_command
from domain.events import Event, Events, Step, declare_event
from domain.fields import DeedNumber, PlayerName
from domain.refusals import Forbidden, Refusal
from domain.state.game import Game
from domain.state.pieces import Deed, Player


@declare_command("decline")
class Decline(PlayerCommand):
    pass


@declare_event("purchase_offered")
class PurchaseOffered(Step):
    """The player is to buy the deed, or decline it."""

    square: DeedNumber

    def reminder(self) -> Refusal:
        return Forbidden.AWAITING_BUY(player=self.player, square=self.square)


@declare_event("purchase_withheld")
class PurchaseWithheld(Event):
    """The player has not yet passed GO."""

    player: PlayerName
    square: DeedNumber

    def apply(self, game: Game) -> None:
        """It is only for the record."""


@declare_event("purchase_declined")
class PurchaseDeclined(Event):
    player: PlayerName
    square: DeedNumber

    def apply(self, game: Game) -> None:
        game.step = None


@decides(Buy, "full")
def buy(game: Game, player: Player, command: Buy) -> Events:
    deed = _deed_on_offer(game, player)
    if command.amount is not None or command.square not in (None, deed.square):
        raise out_of_order(game)
    need_spendable(game, player, deed.face.price, deed.face.mortgage)
    yield from sell_deed(game, player, deed)
    yield from call_closing_auction(game)


@decides(Decline, "full")
def decline(game: Game, player: Player) -> Events:
    deed = _deed_on_offer(game, player)
    yield PurchaseDeclined(player.name, deed.square)
    if not game.rules.no_auctions:
        yield AuctionsCalled((deed.square,), "declined")


def _deed_on_offer(game: Game, player: Player) -> Deed:
    awaited = game.awaited
    if not isinstance(awaited, PurchaseOffered) or awaited.player != player.name:
        raise out_of_order(game)
    return game.deeds[awaited.square]
