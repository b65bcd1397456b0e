"""What a deed earns."""

from dataclasses import replace
from typing import Literal

from domain.bank.claims import RentClaimable
from domain.bank.deals.rights import immunity_of
from domain.bank.debts import charge
from domain.events import Event, Events, Step, declare_event
from domain.fields import DealNumber, DeedNumber, PlayerName, Reckoned, Times
from domain.limits import HOTEL
from domain.money import Reason, Term
from domain.refusals import Forbidden, Refusal
from domain.state.game import Game
from domain.state.pieces import Deed, Player

WaiverCause = Literal["own", "mortgaged", "owner_in_jail", "unowned", "immunity"]


@declare_event("rent_throw_awaited")
class RentThrowAwaited(Step):
    """The player is to throw afresh for the rent of a utility."""

    square: DeedNumber
    multiplier: Reckoned

    def reminder(self) -> Refusal:
        return Forbidden.AWAITING_RENT_ROLL(player=self.player, square=self.square)


@declare_event("rent_waived", found_as="rent")
class RentWaived(Event):
    """Under an immunity, this is landing number `used` of its `landings`, if it counts them."""

    player: PlayerName
    square: DeedNumber
    owner: PlayerName | None
    cause: WaiverCause
    deal: DealNumber | None = None
    used: Reckoned = 0
    landings: Times | None = None

    def apply(self, game: Game) -> None:
        game.step = None
        if self.deal and self.used == self.landings:
            game.drop_deal(self.deal)
        elif self.deal:
            game.change_deal(self.deal, used=self.used)


def why_no_rent(game: Game, visitor: Player, deed: Deed) -> WaiverCause | None:
    if deed.owner is None:
        return "unowned"
    if deed.owner == visitor.name:
        return "own"
    if deed.mortgaged:
        return "mortgaged"
    if game.players[deed.owner].in_jail and not game.rules.jailed_collects_rent:
        return "owner_in_jail"
    return "immunity" if game.deals and immunity_of(game, visitor.name, deed.square) else None


def waiver(game: Game, visitor: Player, deed: Deed, cause: WaiverCause) -> RentWaived:
    waived = RentWaived(visitor.name, deed.square, deed.owner, cause)
    if cause == "immunity" and (right := immunity_of(game, visitor.name, deed.square)):
        return replace(waived, deal=right.id, used=right.used + 1, landings=right.landings)
    return waived


def rent_term(game: Game, deed: Deed, throw: int, raised_by: int | None = None) -> Term:
    """`raised_by` is a card's factor at a station, or its multiplier at a utility."""
    face = deed.face
    if face.kind == "street":
        return _street_rent(game, deed)
    held = sum(other.owner == deed.owner for other in game.group(deed))
    if face.kind == "station":
        rent = face.rents[min(held, len(face.rents)) - 1]
        return Term("station_rent", rent, raised_by or 1, "card" if raised_by else None, held)
    if raised_by:
        return Term("card_rate", raised_by, throw, "throw")
    rate = face.multipliers[min(held, len(face.multipliers)) - 1]
    return Term("utility_rate", rate, throw, "throw", held)


def _street_rent(game: Game, deed: Deed) -> Term:
    rent = deed.face.rents[deed.buildings]
    if deed.buildings == HOTEL:
        return Term("hotel_rent", rent)
    if deed.buildings:
        return Term("house_rent", rent, count=deed.buildings)
    if game.has_whole_group(deed):
        return Term("site_rent", rent, 2, "whole_group")
    return Term("site_rent", rent)


def charge_rent(
    game: Game, visitor: Player, deed: Deed, throw: int, raised_by: int | None = None
) -> Events:
    if cause := why_no_rent(game, visitor, deed):
        yield waiver(game, visitor, deed, cause)
    elif deed.owner:
        reason = Reason("rent", deed.square, (rent_term(game, deed, throw, raised_by),))
        if game.rules.rent_must_be_claimed and game.mode == "full" and reason.total:
            yield RentClaimable(visitor.name, deed.square, deed.owner, reason)
        else:
            yield from charge(game, visitor, deed.owner, reason.total, reason)
