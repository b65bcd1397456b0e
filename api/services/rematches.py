"""The same people, seats, phones, box, rules and group, from the start."""

from api.refusals import Unknown
from api.services.site import Caller, Services
from domain.lobby.rematch import rematch_of
from domain.state.game import Game
from domain.tournaments.refusals import NotNow
from ledger.errors import Taken
from ledger.ledger import Opened


def rematch_once(site: Services, caller: Caller, game_id: str, game: Game) -> str:
    """The new game's id. It takes a banker's token, and so is not limited by address."""
    if made := site.ledger.rematches.of(game_id):
        return made
    if site.ledger.tournaments.of_game(game_id):
        raise NotNow.NO_REMATCH()
    if not site.is_open_to(caller):
        raise Unknown.HOST_KEY_NEEDED()
    return site.ledger.rematch(game_id, game, rematch_of(game))


def opened_for(site: Services, rematch_id: str, token: str) -> Opened:
    """Asking again does not bring back a bank that was handed on in the rematch."""
    grant = site.ledger.seats.grant(rematch_id, token)
    if grant is None or not grant.banker:
        raise Taken.REMATCH_HAS_OTHER_BANKER()
    return Opened(rematch_id, token, site.ledger.seats.invitation_of(rematch_id).join_code)
