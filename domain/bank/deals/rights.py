"""Rights over somebody else's deeds: immunity from their rent, and a share of it."""

from typing import Literal

from domain.bank.cash import Paid, pay
from domain.events import Event, Events, declare_event
from domain.fields import DealNumber, Deeds, Percent, PlayerName, Times
from domain.money import Reason, Term
from domain.state.deals import Immunity, RentShare
from domain.state.game import Game

Right = Immunity | RentShare
RightEnd = Literal["changed_hands", "holder_left", "released"]


@declare_event("immunity_granted", found_as="deal")
class ImmunityGranted(Event):
    deal: DealNumber
    visitor: PlayerName
    squares: Deeds
    landings: Times | None

    def apply(self, game: Game) -> None:
        game.add_deal(Immunity(self.deal, self.visitor, self.squares, self.landings))


@declare_event("share_granted", found_as="deal")
class ShareGranted(Event):
    deal: DealNumber
    partner: PlayerName
    squares: Deeds
    percent: Percent

    def apply(self, game: Game) -> None:
        game.add_deal(RentShare(self.deal, self.partner, self.squares, self.percent))


@declare_event("right_ended", found_as="deal")
class RightEnded(Event):
    """For these squares. It goes on for any others."""

    deal: DealNumber
    kind: Literal["immunity", "share"]
    holder: PlayerName
    squares: Deeds
    cause: RightEnd

    def apply(self, game: Game) -> None:
        [right] = (each for each in open_rights(game) if each.id == self.deal)
        if left := tuple(square for square in right.squares if square not in self.squares):
            game.change_deal(self.deal, squares=left)
        else:
            game.drop_deal(self.deal)


def open_rights(game: Game) -> list[Right]:
    return [deal for deal in game.deals if isinstance(deal, Right)]


def immunity_of(game: Game, visitor: str, square: int) -> Immunity | None:
    """One for good spares those that are counted."""
    held = [i for i in game.open_deals(Immunity) if i.holder == visitor and square in i.squares]
    return min(held, key=lambda immunity: immunity.landings is not None, default=None)


def shares_of(game: Game, square: int) -> list[RentShare]:
    return [share for share in game.open_deals(RentShare) if square in share.squares]


def part_of(rent: int, share: RentShare) -> int:
    return rent * share.percent // 100


def share_out(game: Game, paid: Paid) -> Events:
    """The partners' part was never the owner's to spend, so no debt comes before it."""
    square = paid.reason.square
    if paid.reason.kind != "rent" or square is None or game.deeds[square].owner != paid.payee:
        return
    for share in shares_of(game, square):
        term = Term("share_of_rent", part_of(paid.amount, share), count=share.percent)
        reason = Reason("rent_share", square, (term,), deal=share.id)
        yield from pay(paid.payee, share.holder, reason.total, reason)


def end_right(right: Right, squares: tuple[int, ...], cause: RightEnd) -> RightEnded:
    if isinstance(right, Immunity):
        return RightEnded(right.id, "immunity", right.holder, squares, cause)
    return RightEnded(right.id, "share", right.holder, squares, cause)


def end_rights_over(game: Game, square: int) -> Events:
    for right in open_rights(game):
        if square in right.squares:
            yield end_right(right, (square,), "changed_hands")


def end_rights_of(game: Game, holder: str) -> Events:
    for right in open_rights(game):
        if right.holder == holder:
            yield end_right(right, right.squares, "holder_left")
