"""What dice and decisions did for one player, game by game."""

from collections.abc import Sequence

from api.services.analysis.analyst import Unready
from api.services.site import Services
from projections.analysis.answers import Way
from projections.career import Outing

# Each takes up to a minute, once.
GAMES_ANALYSED = 10


def ways_of(site: Services, outings: Sequence[Outing]) -> tuple[dict[int, Way], Unready | None]:
    """Those that are known, by the game's number. The latest that is missing gets under way.

    `outings` are newest first.
    """
    analysed = site.analyst.kept_ways([each.game_id for each in outings])
    wanted, unready = outings[:GAMES_ANALYSED], None
    for done, outing in enumerate(wanted):
        if outing.game_id not in analysed:
            game = site.ledger.open(outing.game_id)
            found = site.analyst.analysis(game, game.timeline.game.version)
            if isinstance(found, Unready):
                unready = Unready((done + found.progress) / len(wanted))
                break
            analysed[outing.game_id] = found.players
    ways = {
        outing.number: way
        for outing in reversed(outings)
        for way in analysed.get(outing.game_id, ())
        if way.name == outing.name
    }
    return ways, unready
