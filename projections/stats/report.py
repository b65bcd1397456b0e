"""The whole report. Its fields are the API's, and None means that something was not recorded.

It also stands for a figure that does not hold under the game's rules, which `does_not_hold` names.
"""

from dataclasses import dataclass
from datetime import datetime

from domain.bank.dice import DiceThrown
from domain.bank.ending import final_score
from domain.play.timeline import Timeline
from domain.state.game import Game
from projections.bookings import Books
from projections.stats.awards import Award, awards
from projections.stats.dice import DiceRecord, DiceTally
from projections.stats.fold import follow
from projections.stats.fortunes import Fortunes, Point, Turning, thinned
from projections.stats.investments import Deal, Investment, Investments
from projections.stats.landings import Landings, expected_shares
from projections.stats.luck import LuckPoint, LuckTally, PlayerLuck
from projections.stats.money import Flow, Money
from projections.stats.places import places


@dataclass
class PlayerReport:
    name: str
    place: int
    bankrupt: bool
    score: int
    net_worth: int
    cash: int
    rent_paid: int
    rent_received: int
    income: dict[str, int]
    spending: dict[str, int]
    times_jailed: int
    dice: DiceRecord | None
    luck: PlayerLuck | None


@dataclass
class SquareReport:
    square: int
    name: str
    landings: int | None
    expected_share: float | None


@dataclass
class Report:
    version: int
    status: str
    winners: tuple[str, ...]
    minutes: int
    throws: int | None
    leader: str | None
    led_since: int | None
    players: list[PlayerReport]
    squares: list[SquareReport]
    over_time: list[Point]
    turning_points: list[Turning]
    flows: list[Flow]
    deeds: list[Investment]
    groups: list[Investment]
    deals: list[Deal]
    luck_over_time: list[LuckPoint] | None
    awards: list[Award]
    does_not_hold: list[str]


def report_on(timeline: Timeline, game: Game) -> Report:
    """`game` is the timeline's state at the moment that the report is for."""
    story = timeline.story(game.version)
    throws = sum(isinstance(e, DiceThrown) and e.purpose != "rent" for a in story for e in a.events)
    has_dice = bool(throws) or game.mode == "full"

    investments, fortunes, landings = Investments(game), Fortunes(), Landings()
    books, dice = Books(), DiceTally()
    luck = LuckTally(books.bookings)
    # With the speed die, where a throw leads is a matter of choice, and no longer of chance.
    by_chance = not game.rules.speed_die
    tallies = [investments, fortunes, landings, books, dice]
    follow(story, [*tallies, luck] if by_chance else tallies)
    investments.count(books.bookings)
    money = Money(books.bookings)

    order, records = places(game, story), dice.records(list(game.players))
    players = [
        PlayerReport(
            name=name,
            place=order[name],
            bankrupt=player.bankrupt,
            score=final_score(game, player),
            net_worth=game.net_worth(player),
            cash=player.cash,
            rent_paid=money.rent_paid[name],
            rent_received=money.rent_received[name],
            income=money.income(name),
            spending=money.spending(name),
            times_jailed=dice.jailings[name],
            dice=records[name] if has_dice else None,
            luck=luck.of(name) if has_dice and by_chance else None,
        )
        for name, player in game.players.items()
    ]
    firsts = [name for name, place in order.items() if place == 1]
    leader = firsts[0] if len(firsts) == 1 and game.status != "lobby" else None
    turnings, shares = fortunes.turnings, expected_shares(game.edition)
    marked = {turning.action for turning in turnings}
    began = fortunes.points[0].action if fortunes.points else story[-1].number
    took = datetime.fromisoformat(story[-1].at) - datetime.fromisoformat(timeline.action(began).at)
    return Report(
        version=game.version,
        status=game.status,
        winners=game.winners,
        minutes=max(round(took.total_seconds() / 60), 0),
        throws=throws if has_dice else None,
        leader=leader,
        led_since=fortunes.led_since(leader) if leader else None,
        players=players,
        squares=[
            SquareReport(
                at,
                square.name,
                landings.counts[at] if has_dice else None,
                shares[at] if by_chance else None,
            )
            for at, square in enumerate(game.edition.squares)
        ],
        over_time=thinned(
            fortunes.points,
            keep={at for at, point in enumerate(fortunes.points) if point.action in marked},
        ),
        turning_points=turnings,
        flows=money.flows,
        deeds=list(investments.deeds.values()),
        groups=list(investments.groups.values()),
        deals=investments.deals,
        luck_over_time=thinned(luck.points) if has_dice and by_chance else None,
        awards=list(awards(books.bookings, fortunes, investments.deals, _counted(players))),
        does_not_hold=[] if by_chance else ["luck", "expected_share"],
    )


def _counted(players: list[PlayerReport]) -> dict[str, dict[str, int]]:
    return {
        "landlord": {player.name: player.rent_received for player in players},
        "builder": {player.name: player.spending.get("building", 0) for player in players},
        "jailbird": {player.name: player.times_jailed for player in players},
    }
