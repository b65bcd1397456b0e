"""What the host key opens."""

from api.schemas import queries, replies
from api.v1.endpoint import GAME, endpoint
from api.web.context import services
from domain.plain import Json
from domain.refusals import Invalid
from ledger.ledger import Opened
from ledger.seats import new_token


@endpoint("GET", "/games", "host", query=queries.GamesQuery, reply=replies.Games)
def list_games(after: str | None, limit: int) -> Json:
    """Every game in the store, newest first."""
    return games_page(after, limit)


def games_page(after: str | None, limit: int) -> Json:
    ids = services().ledger.newest_games(limit + 1, after)
    return {
        "games": services().summaries.of_games(ids[:limit]),
        "next": ids[limit - 1] if len(ids) > limit else None,
    }


@endpoint("POST", f"{GAME}/recover", "host", reply=replies.Opened, status=201)
def recover_game(game_id: str) -> Json:
    """Another banker's token, for a game whose banker lost theirs."""
    seats, token = services().ledger.seats, new_token()
    invitation = seats.invitation_of(game_id)
    seats.add_banker(game_id, token)
    return Opened(game_id, token, invitation.join_code)._asdict()


@endpoint("DELETE", GAME, "host", query=queries.Confirmation, reply=replies.Deleted)
def delete_game(game_id: str, confirm: str | None) -> Json:
    """Delete a game for good. `confirm` must repeat its id."""
    services().ledger.seats.invitation_of(game_id)
    if confirm != game_id:
        raise Invalid.CONFIRMATION_NEEDED()
    services().ledger.delete(game_id)
    return {"deleted": game_id}
