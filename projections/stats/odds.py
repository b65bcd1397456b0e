"""Every payment that a throw or a card can lead to, with its chance, in a given position.

A player takes the cheaper tax, and pays where a card lets them pay or draw. All rent is claimed.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from domain.bank.cards import repairs
from domain.bank.deals.loans import loans_of
from domain.bank.deals.rights import part_of, shares_of
from domain.bank.dice import has_speed_die
from domain.bank.rent import rent_term, why_no_rent
from domain.bank.taxes import CHOICES, leaves_a_choice, tax_due, taxable_worth
from domain.editions.edition import DECKS, DeckName, Effect
from domain.editions.switches import jail_throws_allowed
from domain.money import BANK, POT, Reason
from domain.randomness import MEAN_TOTAL, Dice
from domain.referee.throws import DOUBLES_ALLOWED
from domain.state.game import Game
from domain.state.pieces import Player, Throw
from projections.stats.draws import Draws, Stop

THROWS = [((a, b), (1 if a == b else 2) / 36) for a in range(1, 7) for b in range(a, 7)]
TOTALS = [(total, (6 - abs(total - 7)) / 36) for total in range(2, 13)]
CARDS_IN_A_ROW = 3


class Charge(NamedTuple):
    payer: str
    payee: str
    kind: str
    amount: int


class ThrownRent(Charge):
    """A rent that a fresh throw will decide, at its mean."""


class Possibility(NamedTuple):
    chance: float
    charges: tuple[Charge, ...]


Branches = list[tuple[float, list[Possibility]]]


class Way(NamedTuple):
    """What a token brings to a square: its throw, and the payments so far, which a pot may hold."""

    throw: int
    charges: tuple[Charge, ...] = ()
    cards_left: int = CARDS_IN_A_ROW

    def paying(self, charge: Charge) -> "Way":
        return self._replace(charges=(*self.charges, charge))

    def ending(self, *charges: Charge) -> list[Possibility]:
        return [Possibility(1.0, (*self.charges, *charges))]

    def gain_of(self, account: str) -> int:
        return sum(c.amount * ((c.payee == account) - (c.payer == account)) for c in self.charges)


def mixed(branches: Branches) -> list[Possibility]:
    return [Possibility(chance * p, charges) for chance, found in branches for p, charges in found]


@dataclass
class Odds:
    """`reshuffled` are the decks whose order the table has not kept."""

    game: Game
    player: Player
    reshuffled: frozenset[DeckName] = frozenset()

    def __post_init__(self) -> None:
        self._draws = Draws(self.game, self.player, self.reshuffled)
        self._endings: dict[tuple[Stop, Way], list[Possibility]] = {}

    def of_throws(self) -> Branches:
        return [(chance, self.of_throw(dice)) for dice, chance in THROWS]

    def of_throw(self, dice: Dice) -> list[Possibility]:
        game, player, is_double = self.game, self.player, dice[0] == dice[1]
        way = Way(sum(dice))
        if dice == (1, 1):
            way = way.paying(Charge(BANK, player.name, "bonus", game.rules.double_one_bonus))
        if not player.in_jail:
            if is_double and game.doubles == DOUBLES_ALLOWED:
                return way.ending()
        elif not (is_double and player.jail_throws < game.rules.jail_free_throws):
            if player.jail_throws + 1 < jail_throws_allowed(game.rules):
                return way.ending()
            way = way.paying(Charge(player.name, game.collector, "fine", game.rules.jail_fine))
        return self._move(player.position, sum(dice), way)

    def of_cards(self, deck: DeckName, square: int, way: Way) -> Branches:
        tops = self._draws.tops(deck)
        branches = [(chance, self.of_card(card.effect, square, way)) for chance, card in tops]
        return branches or [(1.0, way.ending())]

    def of_card(self, effect: Effect, square: int, way: Way) -> list[Possibility]:
        if steps := self.game.edition.steps_by(effect, square):
            way = way._replace(cards_left=way.cards_left - 1)
            return self._move(square, steps, way, effect.factor or effect.multiplier)
        return self._pay_card(effect, way)

    def _pay_card(self, effect: Effect, way: Way) -> list[Possibility]:
        game, name = self.game, self.player.name
        others = [other.name for other in game.players_after(name)]
        pairs = {
            "collect": [(BANK, name)],
            "pay": [(name, game.collector)],
            "pay_or_draw": [(name, game.collector)],
            "repairs": [(name, game.collector)],
            "collect_each": [(other, name) for other in others],
            "pay_each": [(name, other) for other in others],
        }.get(effect.kind, [])
        amount = effect.amount
        if effect.kind == "repairs":
            amount = Reason("card", working=repairs(game, self.player, effect)).total
        return way.ending(*(Charge(*pair, "card", amount) for pair in pairs))

    def of_rent_throws(self, square: int, multiplier: int, way: Way) -> Branches:
        return [
            (chance, self.of_rent(square, multiplier, way._replace(throw=total)))
            for total, chance in TOTALS
        ]

    def of_rent(self, square: int, raised_by: int, way: Way) -> list[Possibility]:
        deed = self.game.deeds[square]
        if deed.owner is None or why_no_rent(self.game, self.player, deed):
            return way.ending()
        term = rent_term(self.game, deed, way.throw, raised_by)
        rent = Charge(self.player.name, deed.owner, "rent", term.each * term.times)
        return self._with_shares(rent, square, way)

    def _with_shares(self, rent: Charge, square: int, way: Way) -> list[Possibility]:
        parts = (
            Charge(rent.payee, share.holder, "rent_share", part_of(rent.amount, share))
            for share in shares_of(self.game, square)
        )
        return way.ending(rent, *parts)

    def _move(self, start: int, steps: int, way: Way, raised_by: int = 0) -> list[Possibility]:
        square, salary = self._draws.moved(start, steps)
        branches = []
        for more, stops in self._draws.stops(Stop(square, raised_by), way.cards_left).items():
            earned = salary + more
            paid = way.paying(Charge(BANK, self.player.name, "salary", earned)) if earned else way
            branches += [(chance, self._stop(stop, paid)) for stop, chance in stops.items()]
        return mixed(branches)

    def _stop(self, stop: Stop, way: Way) -> list[Possibility]:
        if (stop, way) not in self._endings:
            if stop.square is not None:
                found = self._land(stop.square, way, stop.raised_by)
            elif stop.card and (card := self.game.edition.deck(stop.card[0]).card(stop.card[1])):
                found = self._pay_card(card.effect, way)
            else:
                found = way.ending()
            self._endings[stop, way] = found
        return self._endings[stop, way]

    def _land(self, number: int, way: Way, raised_by: int) -> list[Possibility]:
        game, name, square = self.game, self.player.name, self.game.edition.squares[number]
        match square.kind:
            case "utility" if raised_by:
                deed = game.deeds[number]
                if deed.owner and not why_no_rent(game, self.player, deed):
                    rent = ThrownRent(name, deed.owner, "rent", MEAN_TOTAL * raised_by)
                    return self._with_shares(rent, number, way)
            case "street" | "station" | "utility":
                return self.of_rent(number, raised_by, way)
            case "tax" if leaves_a_choice(game, square):
                worth = taxable_worth(game, self.player) + way.gain_of(name)
                cheaper = min(tax_due(square, choice, max(worth, 0)) for choice in CHOICES)
                return way.ending(Charge(name, game.collector, "tax", cheaper))
            case "tax":
                return way.ending(Charge(name, game.collector, "tax", square.amount))
            case "free_parking" if game.rules.free_parking_pot:
                return way.ending(Charge(POT, name, "pot_payout", game.pot + way.gain_of(POT)))
        return way.ending()


@dataclass
class Risk:
    """Of the next throw. `chance_short` is that of owing more than the cash in hand."""

    expected_cost: float
    chance_to_pay: float
    chance_short: float
    worst: int


def _costs_and_gains(
    outcomes: list[Possibility], name: str, due_with_salary: int
) -> Iterator[tuple[float, int, int]]:
    """Each with its chance, and with every total that a fresh throw can have."""
    chances: dict[tuple[int, int, int], float] = defaultdict(float)
    for chance, charges in outcomes:
        gain = rate = 0
        cost = due_with_salary * any(charge.kind == "salary" for charge in charges)
        for charge in charges:
            if isinstance(charge, ThrownRent):
                rate = charge.amount // MEAN_TOTAL
            else:
                cost += charge.amount * (charge.payer == name)
                gain += charge.amount * (charge.payee == name)
        chances[cost, gain, rate] += chance
    for (cost, gain, rate), chance in chances.items():
        for total, share in TOTALS if rate else [(0, 1.0)]:
            yield chance * share, cost + rate * total, gain


def risk_shown(game: Game) -> Risk | None:
    if not game.rules.show_risk or not isinstance(awaited := game.awaited, Throw):
        return None
    if has_speed_die(game, game.players[awaited.player]):
        return None
    player, risk = game.players[awaited.player], Risk(0, 0, 0, 0)
    # As if freshly shuffled, so that it gives no card away.
    odds = Odds(game, player, reshuffled=frozenset(DECKS))
    due = sum(loan.repay for loan in loans_of(game, player) if loan.laps == 1)
    for chance, cost, gain in _costs_and_gains(mixed(odds.of_throws()), player.name, due):
        risk.expected_cost += chance * cost
        risk.chance_to_pay += chance * (cost > 0)
        risk.chance_short += chance * (cost > player.cash + gain)
        risk.worst = max(risk.worst, cost)
    return risk
