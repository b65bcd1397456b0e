"""What the host key opens."""

from typing import TypedDict

from api.schemas import queries
from api.services.hosting.host import (
    Games,
    Groups,
    SavedEditions,
    Tournaments,
    editions_page,
    games_page,
    groups_page,
    recover_bank,
    recover_maker,
    recover_organiser,
    tournaments_page,
)
from api.services.tournaments.access import add_organiser
from api.v1.endpoint import (
    EDITION,
    GAME,
    GROUP,
    TOURNAMENT,
    Deleted,
    NewGroup,
    OpenedTournament,
    endpoint,
    opened_tournament,
)
from api.web.context import services
from domain.refusals import Invalid
from ledger.access.seats import new_token
from ledger.ledger import Opened


class Maker(TypedDict):
    id: str
    token: str


@endpoint("GET", "/games", "host", query=queries.GamesQuery)
def list_games(after: str | None, limit: int) -> Games:
    """Every game in the store, newest first."""
    return games_page(services(), after, limit)


@endpoint("POST", f"{GAME}/recover", "host", status=201)
def recover_game(game_id: str) -> Opened:
    """Another banker's token, for a game whose banker lost theirs.

    It also organises the game's group, and may change the saved edition that it was made with.
    """
    return recover_bank(services(), game_id, new_token())


@endpoint("GET", "/groups", "host", query=queries.GamesQuery)
def list_groups(after: str | None, limit: int) -> Groups:
    """Every group in the store, newest first."""
    return groups_page(services().ledger, after, limit)


@endpoint("POST", f"{GROUP}/recover", "host", status=201)
def recover_group(group_id: str) -> NewGroup:
    """Another organiser's token, with the group's link token."""
    granted = new_token()
    group = recover_organiser(services().ledger, group_id, granted)
    return {"id": group.id, "link_token": group.link_token, "organiser_token": granted}


@endpoint("GET", "/saved-editions", "host", query=queries.GamesQuery)
def list_saved_editions(after: str | None, limit: int) -> SavedEditions:
    """Every saved edition in the store, the most recently saved first."""
    return editions_page(services().ledger, after, limit)


@endpoint("POST", f"{EDITION}/recover", "host", status=201)
def recover_edition(edition_id: str) -> Maker:
    """Another token that may change or delete a saved edition."""
    granted = new_token()
    recover_maker(services().ledger, edition_id, granted)
    return {"id": edition_id, "token": granted}


@endpoint("DELETE", GAME, "host", query=queries.Confirmation)
def delete_game(game_id: str, confirm: str | None) -> Deleted:
    """Delete a game for good. `confirm` must repeat its id."""
    services().ledger.seats.invitation_of(game_id)
    if confirm != game_id:
        raise Invalid.CONFIRMATION_NEEDED()
    services().ledger.delete(game_id)
    return {"deleted": game_id}


@endpoint("GET", "/tournaments", "host", query=queries.GamesQuery)
def list_tournaments(after: str | None, limit: int) -> Tournaments:
    """Every tournament in the store, newest first."""
    return tournaments_page(services().ledger, after, limit)


@endpoint("POST", f"{TOURNAMENT}/recover", "host", status=201)
def recover_tournament(tournament_id: str) -> OpenedTournament:
    """Another organiser's token, with the tournament's link token and code."""
    granted = new_token()
    return opened_tournament(add_organiser(services(), tournament_id, granted), granted)


@endpoint("DELETE", TOURNAMENT, "host", query=queries.Confirmation)
def delete_tournament(tournament_id: str, confirm: str | None) -> Deleted:
    """Delete a tournament and its games for good. `confirm` must repeat its id."""
    services().ledger.tournaments.name_of(tournament_id)
    if confirm != tournament_id:
        raise Invalid.CONFIRMATION_NEEDED()
    services().ledger.delete_tournament(tournament_id)
    return {"deleted": tournament_id}
