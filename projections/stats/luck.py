"""What the dice and the cards brought each player, against what could be expected of them.

Each throw and each card adds what came less what was expected just before it, so with fair dice
every step has a mean of zero, and the steps' variances add up.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from math import sqrt

from domain.bank.cards import CardDrawn
from domain.bank.claims import ClaimClosed, RentClaimable
from domain.bank.dice import DiceThrown
from domain.bank.rent import RentThrowAwaited
from domain.editions.edition import DeckName
from domain.events import Event
from domain.play.action import Action
from domain.play.subjects import correction_in
from domain.state.game import Game
from projections.bookings import Booking, totals
from projections.stats.odds import Branches, Charge, Odds, Possibility, Way
from projections.tallies import Tally

Worth = dict[tuple[str, str], float]

BY_CHANCE = ("salary", "rent", "rent_share", "tax", "card", "fine", "pot_payout", "bonus")
# Under which part of their luck a charge counts, for its payer and for its payee.
PARTS = {"rent": ("rent_paid", "rent_received"), "rent_share": ("rent_received", "rent_received")}


@dataclass
class PlayerLuck:
    """Above zero is good luck. `spread` is the standard deviation that chance alone gives."""

    total: float = 0.0
    spread: float = 0.0
    rent_paid: float = 0.0
    rent_received: float = 0.0
    other: float = 0.0

    @property
    def is_beyond_spread(self) -> bool:
        return abs(round(self.total)) > round(self.spread)


@dataclass
class LuckPoint:
    action: int
    luck: dict[str, int] = field(default_factory=dict)
    spread: dict[str, int] = field(default_factory=dict)


def worth_of(outcomes: list[Possibility]) -> Worth:
    worth: Worth = defaultdict(float)
    for chance, charges in outcomes:
        for payer, payee, kind, amount in charges:
            payers_part, payees_part = PARTS.get(kind, ("other", "other"))
            worth[payer, payers_part] -= chance * amount
            worth[payee, payees_part] += chance * amount
    return worth


class LuckTally(Tally):
    """`bookings` grow as the game is watched, and tell what a correction changed."""

    def __init__(self, bookings: Sequence[Booking] = ()) -> None:
        self.points: list[LuckPoint] = []
        self._bookings = bookings
        self._counted: set[int] = set()
        self._sums: Worth = defaultdict(float)
        self._variances: dict[str, float] = defaultdict(float)
        self._reshuffled: frozenset[DeckName] = frozenset()

    def before(self, game: Game, action: Action, event: Event) -> None:
        if isinstance(event, RentClaimable | ClaimClosed):
            self._follow_corrected_claim(game, action, event)
        if not isinstance(event, DiceThrown | CardDrawn) or game.mode != "full":
            return
        player, step = game.players[event.player], game.step
        if isinstance(event, CardDrawn):
            if event.card is None:
                return
            if event.card not in game.piles[event.deck].possible_tops:
                self._reshuffled |= {event.deck}
        odds, way = Odds(game, player, self._reshuffled), Way(game.last_total)
        if isinstance(event, CardDrawn):
            branches = odds.of_cards(event.deck, player.position, way)
            came = odds.of_card(event.effect, player.position, way)
        elif isinstance(step, RentThrowAwaited):
            branches = odds.of_rent_throws(step.square, step.multiplier, way)
            came = odds.of_rent(step.square, step.multiplier, Way(sum(event.dice)))
        else:
            branches, came = odds.of_throws(), odds.of_throw(event.dice)
        self._add(branches, came)
        self._add_point(game, action)

    def after(self, game: Game, action: Action) -> None:
        """Correcting a throw or a card changes what came of it."""
        corrected = correction_in(action)
        if corrected and corrected.mends in self._counted:
            own = takewhile(lambda each: each.number == action.number, reversed(self._bookings))
            charges = (
                Charge(item.payer, item.payee, item.kind, amount)
                for item, amount in totals(own, "cash", "owed").items()
                if item.kind in BY_CHANCE
            )
            self._add([], [Possibility(1.0, tuple(charges))])
            self._add_point(game, action)

    def _follow_corrected_claim(
        self, game: Game, action: Action, event: RentClaimable | ClaimClosed
    ) -> None:
        corrected = correction_in(action)
        if not corrected or corrected.mends not in self._counted:
            return
        if isinstance(event, RentClaimable):
            amount = event.reason.total
        else:
            same = (c for c in game.claims if (c.square, c.owner) == (event.square, event.owner))
            amount = -next(same).reason.total
        self._add([], [Possibility(1.0, (Charge(event.player, event.owner, "rent", amount),))])

    def _add_point(self, game: Game, action: Action) -> None:
        self._counted.add(action.number)
        point = LuckPoint(action.number)
        for name in game.players:
            luck = self.of(name)
            point.luck[name], point.spread[name] = round(luck.total), round(luck.spread)
        self.points.append(point)

    def _add(self, branches: Branches, came: list[Possibility]) -> None:
        means: dict[str, float] = defaultdict(float)
        for key, value in worth_of(came).items():
            self._sums[key] += value
        for chance, outcomes in branches:
            totals: dict[str, float] = defaultdict(float)
            for key, value in worth_of(outcomes).items():
                self._sums[key] -= chance * value
                totals[key[0]] += value
            for name, total in totals.items():
                means[name] += chance * total
                self._variances[name] += chance * total**2
        for name, mean in means.items():
            self._variances[name] -= mean**2

    def of(self, name: str) -> PlayerLuck:
        parts = [self._sums[name, part] for part in ("rent_paid", "rent_received", "other")]
        return PlayerLuck(sum(parts), sqrt(max(self._variances[name], 0)), *parts)
