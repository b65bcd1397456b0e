"""Taking and lifting mortgages."""

from domain.bank.checks import need_spendable, need_unbuilt_group
from domain.bank.debts import pay
from domain.events import DeedMortgaged, Events, InterestResumed, MortgageLifted
from domain.money import BANK, Reason, Term
from domain.refusals import Forbidden
from domain.state.game import Game
from domain.state.pieces import Deed, Player


def mortgage(game: Game, player: Player, square: int) -> Events:
    deed = game.deed_of(player, square)
    if deed.mortgaged:
        raise Forbidden.ALREADY_MORTGAGED(square=square)
    need_unbuilt_group(game, deed)
    yield DeedMortgaged(player.name, square)
    yield from pay(BANK, player.name, deed.face.mortgage, Reason("mortgage", square))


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
