"""A game in one line of a list, and its result. These are kept, so that lists replay nothing."""

from dataclasses import dataclass, field

from domain.play.timeline import Timeline
from domain.state.game import Game
from projections.stats.awards import Rents
from projections.stats.fold import watch
from projections.stats.places import places

# Raise it when a summary gains a field or a mended figure, and every kept one is made again.
SUMMARY_VERSION = 2


@dataclass
class Result:
    """Records compare sums as shares of the starting cash, since boards differ."""

    places: dict[str, int]
    net_worths: dict[str, int]
    largest_rent: tuple[str, int] | None
    starting_cash: int
    currency: str


@dataclass
class Summary:
    """`version` is also the number of actions."""

    id: str
    status: str = "unreadable"
    edition: str | None = None
    version: int = 0
    players: list[str] = field(default_factory=list)
    winners: list[str] = field(default_factory=list)
    created_at: str | None = None
    last_action_at: str | None = None
    result: Result | None = None


def summarise(game_id: str, timeline: Timeline, game: Game) -> Summary:
    return Summary(
        game_id,
        game.status,
        game.edition.name,
        game.version,
        list(game.players),
        list(game.winners),
        timeline.actions[0].at,
        next(timeline.standing(game.version)).at,
        _result(timeline, game) if game.status == "ended" else None,
    )


def _result(timeline: Timeline, game: Game) -> Result:
    rents = Rents()
    watch(timeline, game.version, [rents])
    return Result(
        places(game, timeline.story(game.version)),
        {name: game.net_worth(player) for name, player in game.players.items()},
        (rents.largest.player, rents.largest.amount) if rents.largest else None,
        game.rules.starting_cash,
        game.edition.currency,
    )
