"""Letting somebody off a side deal."""

from domain.bank.checks import need_free_cash
from domain.bank.deals.loans import close_loan
from domain.bank.deals.rights import end_right
from domain.commands import Actor, Command, decides, declare_command
from domain.events import Events
from domain.fields import DealNumber
from domain.refusals import Forbidden, NotYours
from domain.state.deals import Loan, SideDeal
from domain.state.game import Game


@declare_command("release_deal")
class ReleaseDeal(Command):
    """Its holder gives it up, for nothing."""

    deal: DealNumber

    def need_seat_allowed(self, game: Game, seat: Actor) -> None:
        if any(each.id == self.deal and each.holder != seat.player for each in game.deals):
            raise NotYours.NOT_YOUR_DEAL()


def _open_deal(game: Game, number: int) -> SideDeal:
    for deal in game.deals:
        if deal.id == number:
            return deal
    raise Forbidden.DEAL_NOT_OPEN(number=number)


@decides(ReleaseDeal)
def release_deal(game: Game, command: ReleaseDeal) -> Events:
    deal = _open_deal(game, command.deal)
    if not isinstance(deal, Loan):
        yield end_right(deal, deal.squares, "released")
        return
    # The loan would pass to their creditor.
    if lender := game.players.get(deal.holder):
        need_free_cash(game, lender, 0)
    yield close_loan(deal, "released")
