"""The whole report. Its fields are the API's, and None means that something was not recorded.

It also stands for a figure that does not hold under the game's rules, which `does_not_hold` names.
"""

from dataclasses import dataclass

from domain.bank.ending import final_score
from domain.lobby.creation import GameCreated
from domain.play.clock import time_played
from domain.play.timeline import Timeline
from domain.state.game import Game
from projections.bookings import Books
from projections.stats.awards import Award, awards
from projections.stats.causes import Causes
from projections.stats.dice import DiceRecord, DiceTally
from projections.stats.fortunes import Fortunes, Point, Turning, thinned
from projections.stats.investments import Deal, Dealings, Investment, Investments
from projections.stats.landings import Landings, expected_shares
from projections.stats.luck import LuckPoint, LuckTally, PlayerLuck
from projections.stats.money import Flow, Money
from projections.stats.places import Departures
from projections.stats.side_deals import SideDeals, SideDealStats
from projections.tallies import Tallies, Tally


@dataclass
class PlayerStats:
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
    # Caught up on. Their money counts, and their dice were not recorded.
    missed_throws: int


@dataclass
class SquareStats:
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
    players: list[PlayerStats]
    squares: list[SquareStats]
    over_time: list[Point]
    turning_points: list[Turning]
    flows: list[Flow]
    deeds: list[Investment]
    groups: list[Investment]
    deals: list[Deal]
    luck_over_time: list[LuckPoint] | None
    awards: list[Award]
    does_not_hold: list[str]
    side_deals: list[SideDealStats]


class Statistics(Tallies):
    def new_tallies(self, created: GameCreated) -> list[Tally]:
        """Each tally that is named here is shown the game."""
        self.books = Books()
        self.causes = Causes()
        self.dealings = Dealings()
        self.departures = Departures()
        self.dice = DiceTally()
        self.fortunes = Fortunes(self.causes)
        self.landings = Landings()
        self.side_deals = SideDeals()
        # With the speed die, where a throw leads is a matter of choice, and no longer of chance.
        self.luck = None if created.rules.speed_die else LuckTally(self.books.bookings)
        return [each for each in vars(self).values() if isinstance(each, Tally)]

    def report(self, timeline: Timeline, game: Game) -> Report:
        bookings, dice, fortunes = self.books.bookings, self.dice, self.fortunes
        has_dice = bool(dice.throws) or game.mode == "full"
        by_chance, luck = self.luck is not None, self.luck if has_dice else None
        investments, money = Investments(game, self.dealings, bookings), Money(bookings)
        order, records = self.departures.places(game), dice.records(timeline, list(game.players))
        players = [
            PlayerStats(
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
                luck=luck.of(name) if luck else None,
                missed_throws=dice.missed[name],
            )
            for name, player in game.players.items()
        ]
        firsts = [name for name, place in order.items() if place == 1]
        leader = firsts[0] if len(firsts) == 1 and game.status != "lobby" else None
        turnings, shares = fortunes.turnings, expected_shares(game.edition)
        marked = {turning.action for turning in turnings}
        newest = next(timeline.standing(game.version)).number
        began = fortunes.points[0].action if fortunes.points else newest
        return Report(
            version=game.version,
            status=game.status,
            winners=game.winners,
            minutes=round(time_played(timeline, began, newest).total_seconds() / 60),
            throws=dice.throws if has_dice else None,
            leader=leader,
            led_since=fortunes.lead.held_since(game, leader) if leader else None,
            players=players,
            squares=[
                SquareStats(
                    at,
                    square.name,
                    self.landings.counts[at] if has_dice else None,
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
            luck_over_time=thinned(luck.points) if luck else None,
            awards=list(awards(bookings, fortunes, investments.deals, _counted(players))),
            does_not_hold=[] if by_chance else ["luck", "expected_share"],
            side_deals=self.side_deals.all,
        )


def report_on(timeline: Timeline, game: Game) -> Report:
    """`game` is the timeline's state at the moment that the report is for."""
    with Statistics.of(timeline, game.version) as statistics:
        return statistics.report(timeline, game)


def _counted(players: list[PlayerStats]) -> dict[str, dict[str, int]]:
    return {
        "landlord": {player.name: player.rent_received for player in players},
        "builder": {player.name: player.spending.get("building", 0) for player in players},
        "jailbird": {player.name: player.times_jailed for player in players},
    }
