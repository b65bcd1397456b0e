"""Taking and lifting mortgages."""

from typing import Annotated

from domain.bank.cash import pay
from domain.bank.checks import need_spendable, need_unbuilt_group
from domain.commands import PlayerCommand, decides, declare_command
from domain.events import Event, Events, declare_event
from domain.fields import DeedNumber, Deeds, PlayerName
from domain.money import BANK, Reason, Term
from domain.refusals import Forbidden
from domain.shapes import Mark
from domain.state.game import Game
from domain.state.pieces import Deed, Player


@declare_command("mortgage")
class Mortgage(PlayerCommand):
    square: DeedNumber


@declare_command("unmortgage")
class Unmortgage(PlayerCommand):
    square: DeedNumber


@declare_event("deed_mortgaged")
class DeedMortgaged(Event):
    player: PlayerName
    square: DeedNumber

    def apply(self, game: Game) -> None:
        game.deeds[self.square].mortgaged = True


@declare_event("mortgage_lifted")
class MortgageLifted(Event):
    player: PlayerName
    square: DeedNumber

    def apply(self, game: Game) -> None:
        deed = game.deeds[self.square]
        deed.mortgaged = False
        deed.interest_paid = False


@declare_event("interest_resumed")
class InterestResumed(Event):
    """These deeds can no longer be lifted for the mortgage alone."""

    squares: Annotated[Deeds, Mark.NOT_SEARCHED]

    def apply(self, game: Game) -> None:
        for square in self.squares:
            game.deeds[square].interest_paid = False


@decides(Mortgage)
def mortgage(game: Game, player: Player, square: int) -> Events:
    deed = game.deed_of(player, square)
    if deed.mortgaged:
        raise Forbidden.ALREADY_MORTGAGED(square=square)
    need_unbuilt_group(game, deed)
    yield DeedMortgaged(player.name, square)
    yield from pay(BANK, player.name, deed.face.mortgage, Reason("mortgage", square))


@decides(Unmortgage)
def unmortgage(game: Game, player: Player, square: int) -> Events:
    deed = game.deed_of(player, square)
    if not deed.mortgaged:
        raise Forbidden.NOT_MORTGAGED(square=square)
    reason = lifting(deed)
    need_spendable(game, player, reason.total, deed.face.mortgage)
    yield MortgageLifted(player.name, square)
    yield from pay(player.name, BANK, reason.total, reason)


def lifting(deed: Deed) -> Reason:
    interest = () if deed.interest_paid else (Term("interest", deed.interest),)
    return Reason("lifting", deed.square, (Term("mortgage", deed.face.mortgage), *interest))


def resume_interest(game: Game) -> Events:
    """The next throw ends the chance to lift a received deed for the mortgage alone."""
    if squares := tuple(deed.square for deed in game.deeds.values() if deed.interest_paid):
        yield InterestResumed(squares)
