"""Rent that is due only if its owner claims it before the next throw."""

from collections.abc import Iterable, Sequence

from domain.bank.debts import charge, settle_debts
from domain.commands import PlayerCommand, decides, declare_command
from domain.events import Event, Events, declare_event
from domain.fields import DeedNumber, PlayerName
from domain.money import Reason
from domain.refusals import Forbidden
from domain.state.game import Game
from domain.state.pieces import Player


@declare_command("claim_rent")
class ClaimRent(PlayerCommand):
    """With no square, all that the player can claim."""

    square: DeedNumber | None = None


@declare_event("rent_claimable", found_as="rent")
class RentClaimable(Event):
    player: PlayerName
    square: DeedNumber
    owner: PlayerName
    reason: Reason

    def apply(self, game: Game) -> None:
        game.claims += (self,)


@declare_event("claim_closed", found_as="rent")
class ClaimClosed(Event):
    player: PlayerName
    square: DeedNumber
    owner: PlayerName
    claimed: bool

    def apply(self, game: Game) -> None:
        places = [(claim.player, claim.square, claim.owner) for claim in game.claims]
        place = places.index((self.player, self.square, self.owner))
        game.claims = game.claims[:place] + game.claims[place + 1 :]


@decides(ClaimRent, "full")
def claim_rent(game: Game, player: Player, square: int | None) -> Events:
    claims = [c for c in game.claims if c.owner == player.name and square in (None, c.square)]
    if not claims:
        raise Forbidden.NO_CLAIM(player=player.name)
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
