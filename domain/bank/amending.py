"""Changing a deed's figures to those that are printed on the one in hand."""

from dataclasses import replace

from domain.commands import AmendDeed
from domain.editions.edition import Square
from domain.editions.faults import faults_of_square
from domain.events import DeedAmended, Events
from domain.refusals import Invalid
from domain.state.game import Game


def amend_deed(game: Game, command: AmendDeed) -> Events:
    was = game.deed(command.square).face
    if command.house_cost is not None and was.kind != "street":
        raise Invalid.NOT_A_STREET(square=was.square)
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
