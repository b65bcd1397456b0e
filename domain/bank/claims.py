"""Rent that is due only if its owner claims it before the next throw."""

from collections.abc import Iterable, Sequence

from domain.bank.debts import charge, settle_debts
from domain.events import ClaimClosed, Events, RentClaimable
from domain.refusals import Forbidden
from domain.state.game import Game
from domain.state.pieces import Player


def claim_rent(game: Game, owner: Player, square: int | None) -> Events:
    """With no square, all that the owner can claim."""
    claims = [c for c in game.claims if c.owner == owner.name and square in (None, c.square)]
    if not claims:
        raise Forbidden.NO_CLAIM(player=owner.name)
    yield from collect(game, claims)


def collect(game: Game, claims: Iterable[RentClaimable]) -> Events:
    for claim in claims:
        yield ClaimClosed(claim.player, claim.square, claim.owner, claimed=True)
        visitor = game.players[claim.player]
        yield from charge(game, visitor, claim.owner, claim.reason.total, claim.reason)


def collect_unasked(game: Game, claims: Sequence[RentClaimable]) -> Events:
    """When no throw will come to end the chance of claiming."""
    if claims:
        yield from collect(game, claims)
        yield from settle_debts(game)


def let_lapse(claims: Iterable[RentClaimable]) -> Events:
    for claim in claims:
        yield ClaimClosed(claim.player, claim.square, claim.owner, claimed=False)
