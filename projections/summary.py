"""A game in one line of a list, and its result. These are kept, so that lists replay nothing."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from domain.bank.ending import GameEnded, final_score
from domain.lobby.creation import GameCreated
from domain.play.action import Action
from domain.play.judging import only_its_clock_ran
from domain.play.timeline import Timeline
from domain.state.game import Game
from projections.bookings import Books
from projections.groups_held import GroupHeld, GroupsHeld
from projections.stats.awards import largest_rent
from projections.stats.places import Departures, ranked
from projections.tallies import Tallies, Tally

# Raise it when a summary gains a field or a mended figure, and every kept one is made again.
SUMMARY_VERSION = 7


@dataclass
class Result:
    """Records compare sums as shares of the starting cash, since boards differ.

    `scores` decided it among those still in the game. `actions` counts those that stand.
    A game that `ran_out_unplayed` had nothing entered but its clock.
    """

    places: dict[str, int]
    net_worths: dict[str, int]
    largest_rent: tuple[str, int] | None
    starting_cash: int
    currency: str
    scores: dict[str, int]
    actions: int
    decided_at: str
    groups: list[GroupHeld]
    open_challenges: int = 0
    ran_out_unplayed: bool = False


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
    edition_id: str | None = None
    name: str | None = None
    paused: bool = False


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
        edition_id=game.edition.id,
        name=game.name,
        paused=game.paused,
    )


class Results(Tallies):
    def new_tallies(self, created: GameCreated) -> list[Tally]:
        self.books, self.departures = Books(), Departures()
        self.groups = GroupsHeld()
        return [self.books, self.departures, self.groups]


def _result(timeline: Timeline, game: Game) -> Result:
    with Results.of(timeline, game.version) as results:
        places, rent = results.departures.places(game), largest_rent(results.books.bookings)
        groups = results.groups.with_sums(game, results.books.bookings)
    story = timeline.story(game.version)
    scores = {player.name: final_score(game, player) for player in game.active_players}
    return Result(
        places,
        {name: game.net_worth(player) for name, player in game.players.items()},
        (rent.player, rent.amount) if rent else None,
        game.rules.starting_cash,
        game.edition.currency,
        scores,
        len(story),
        next(_endings_like(timeline, game.version, scores), story[-1]).at,
        groups,
        len(game.disputes),
        only_its_clock_ran(story),
    )


def _endings_like(timeline: Timeline, version: int, scores: dict[str, int]) -> Iterator[Action]:
    """Undone ones too, so that ending a game again leaves it where it was in its season."""
    for action in timeline.actions[:version]:
        for event in action.events:
            if isinstance(event, GameEnded) and ranked(event.scores) == ranked(scores):
                yield action
