"""What the host key opens."""

from api.schemas import queries
from api.services.hosting.host import Games, games_page, recover_bank
from api.v1.endpoint import GAME, Deleted, endpoint
from api.web.context import services
from domain.refusals import Invalid
from ledger.access.seats import new_token
from ledger.ledger import Opened


@endpoint("GET", "/games", "host", query=queries.GamesQuery)
def list_games(after: str | None, limit: int) -> Games:
    """Every game in the store, newest first."""
    return games_page(services(), after, limit)


@endpoint("POST", f"{GAME}/recover", "host", status=201)
def recover_game(game_id: str) -> Opened:
    """Another banker's token, for a game whose banker lost theirs."""
    return recover_bank(services().ledger, game_id, new_token())


@endpoint("DELETE", GAME, "host", query=queries.Confirmation)
def delete_game(game_id: str, confirm: str | None) -> Deleted:
    """Delete a game for good. `confirm` must repeat its id."""
    services().ledger.seats.invitation_of(game_id)
    if confirm != game_id:
        raise Invalid.CONFIRMATION_NEEDED()
    services().ledger.delete(game_id)
    return {"deleted": game_id}
