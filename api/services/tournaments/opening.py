"""From what an organiser asks for to a tournament with its draw."""

import secrets
from dataclasses import fields

from api.schemas.tournaments import NewTournament
from api.services.new_games import load_new_game
from api.services.site import Services
from domain.commands import Actor
from domain.lobby.seating import new_title
from domain.plain import Json
from domain.tournaments.draw import table_sizes
from domain.tournaments.entrants import entrants_from
from domain.tournaments.plan import PRESET, Plan, revised
from ledger.access.seasons import belonging_to
from ledger.clock import now
from ledger.tournaments.aggregate import Tournament
from ledger.tournaments.tables import opening_actions

ORGANISER = Actor("organiser")
OF_THE_GAMES = ("edition", "rules", "mode", "dice")
OWN_SEEDS = 1_000_000


def drawn_up(site: Services, tournament_id: str, body: Json) -> Tournament:
    asked = NewTournament().load(body)
    names = entrants_from(list(enumerate(asked["players"], 1)))
    options = (PRESET if asked["preset"] else {}) | body.get("options", {})
    if "time_limit_minutes" in options:
        asked.setdefault("minutes", options.pop("time_limit_minutes"))
    asked.setdefault("final_minutes", asked.get("minutes", Plan().minutes))
    plan = revised(
        Plan(), {each.name: asked[each.name] for each in fields(Plan) if each.name in asked}
    )
    of_the_games = {name: body[name] for name in OF_THE_GAMES if name in body}
    game = load_new_game(of_the_games | {"options": options}, site.ledger.editions).created
    name, seed = new_title(asked["name"]), asked.get("seed", secrets.randbelow(OWN_SEEDS))
    # What the rules would refuse at the largest table is better heard now than on the day.
    largest = max(plan.final_size, *table_sizes(len(names), plan.table_size))
    opening_actions(game, plan.minutes, names[:largest], name, ORGANISER, now())
    tournament = Tournament.open(tournament_id, name, plan, seed, names, game)
    tournament.sign(None, ORGANISER, now(), None)
    return tournament


def open_once(
    site: Services, tournament: Tournament, token: str, season: tuple[str, str] | None = None
) -> None:
    """The token becomes the organiser's. `season` is a group's id and its season's."""
    also = [belonging_to(tournament.id, *season)] if season else []
    site.ledger.tournaments.add(tournament, token, also)
