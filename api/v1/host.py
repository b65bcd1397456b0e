"""What the host key opens."""

from api.schemas import queries, replies
from api.services.hosting.host import games_page, recover_bank
from api.v1.endpoint import GAME, endpoint
from api.web.context import services
from domain.plain import Json
from domain.refusals import Invalid
from ledger.seats import new_token


@endpoint("GET", "/games", "host", query=queries.GamesQuery, reply=replies.Games)
def list_games(after: str | None, limit: int) -> Json:
    """Every game in the store, newest first."""
    return games_page(services(), after, limit)._asdict()


@endpoint("POST", f"{GAME}/recover", "host", reply=replies.Opened, status=201)
def recover_game(game_id: str) -> Json:
    """Another banker's token, for a game whose banker lost theirs."""
    return recover_bank(services().ledger, game_id, new_token())._asdict()


@endpoint("DELETE", GAME, "host", query=queries.Confirmation, reply=replies.Deleted)
def delete_game(game_id: str, confirm: str | None) -> Json:
    """Delete a game for good. `confirm` must repeat its id."""
    services().ledger.seats.invitation_of(game_id)
    if confirm != game_id:
        raise Invalid.CONFIRMATION_NEEDED()
    services().ledger.delete(game_id)
    return {"deleted": game_id}
