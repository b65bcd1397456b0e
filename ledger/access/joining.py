"""Getting a seat, or a place to watch from, with a join code."""

from domain.commands import Actor
from domain.lobby.seating import AddPlayer, clean_name, new_name
from domain.refusals import Forbidden, Refusal
from domain.state.pieces import Player
from ledger.access.seats import Invitation
from ledger.errors import Taken
from ledger.ledger import Ledger
from ledger.open_game import OpenGame
from ledger.randomness import ServerRandomness


def join(
    ledger: Ledger,
    invitation: Invitation,
    token: str,
    typed_name: str | None,
    colour: str | None = None,
) -> None:
    """A token that asks for what it already has gets it, even once joining is locked."""
    grant = ledger.seats.grant(invitation.game_id, token)
    if grant and typed_name is not None:
        player = ledger.open(invitation.game_id).timeline.game.namesake(typed_name)
        if player and grant.is_for(player):
            return
    if invitation.locked and not (grant and typed_name is None):
        raise Taken.JOINING_LOCKED()
    if typed_name is None:
        ledger.seats.watch(invitation.game_id, token, has_code=True)
        return
    # A restore can take a player out of the record and leave their grant. The grants are read
    # first, so whichever of them fits a player whom the record then lacks is such a leftover.
    earlier = ledger.seats.seated(invitation.game_id)
    open_game, name = ledger.open(invitation.game_id), clean_name(typed_name)
    if player := open_game.timeline.game.namesake(name):
        ledger.seats.sit(invitation.game_id, token, player)
    else:
        ledger.seats.sit(
            invitation.game_id, token, _new_player(open_game, name, colour), leftovers=earlier
        )


def _new_player(open_game: OpenGame, name: str, colour: str | None) -> Player:
    if open_game.timeline.game.status != "lobby":
        raise Taken.TOO_LATE_TO_JOIN(name=new_name(name))
    try:
        open_game.act(AddPlayer(name, colour), Actor("seat", name), ServerRandomness())
    except Refusal as refusal:
        # The first of two taps may have added the player a moment ago.
        if refusal.kind is not Forbidden.NAME_TAKEN:
            raise
    return open_game.timeline.game.player(name)
