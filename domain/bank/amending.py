"""Changing a deed's figures to those that are printed on the one in hand."""

from dataclasses import replace
from typing import Annotated

from domain.commands import IN_PLAY, BankerCommand, decides, declare_command
from domain.editions.edition import Square
from domain.editions.faults import faults_of_square
from domain.events import Event, Events, declare_event
from domain.fields import Cash, DeedNumber, Sum
from domain.limits import HOTEL
from domain.refusals import Invalid
from domain.shapes import Length, Opaque
from domain.state.game import Game
from domain.state.soundness import need_building_site


@declare_command("amend_deed")
class AmendDeed(BankerCommand):
    """None leaves a figure as it is. A utility's `rents` are its multipliers."""

    square: DeedNumber
    price: Sum | None = None
    mortgage: Cash | None = None
    house_cost: Sum | None = None
    rents: Annotated[tuple[Cash, ...], Length(1, HOTEL + 1)] | None = None


@declare_event("deed_amended")
class DeedAmended(Event):
    square: DeedNumber
    was: Annotated[Square, Opaque()]
    now: Annotated[Square, Opaque()]

    def apply(self, game: Game) -> None:
        game.deeds[self.square].face = self.now


@decides(AmendDeed, "lobby", *IN_PLAY)
def amend_deed(game: Game, command: AmendDeed) -> Events:
    was = game.deed(command.square).face
    if command.house_cost is not None:
        need_building_site(was)
    now = _amended(was, command)
    for fault, _ in faults_of_square(now, was.square):
        raise Invalid.BAD_AMENDMENT(square=was.square, cause=fault)
    if now == was:
        raise Invalid.NOTHING_AMENDED(square=was.square)
    yield DeedAmended(was.square, was, now)


def _amended(was: Square, command: AmendDeed) -> Square:
    """A mortgage that was half the price stays half of it, unless it is named."""
    price = command.price or was.price
    usual = price // 2 if was.mortgage == was.price // 2 else was.mortgage
    return replace(
        was.with_rates(command.rents or was.rates),
        price=price,
        mortgage=usual if command.mortgage is None else command.mortgage,
        house_cost=command.house_cost or was.house_cost,
    )
